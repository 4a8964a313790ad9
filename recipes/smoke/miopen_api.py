"""MIOpen's convolution calls, through ctypes."""

from __future__ import annotations

import ctypes
from ctypes import byref, c_float, c_size_t
from functools import lru_cache
from typing import Any, NamedTuple

import native
import numpy as np
from cases import Context
from convolution import Convolution
from hip_memory import DeviceArray, open_hip
from reference import Array

ONE, ZERO = byref(c_float(1)), byref(c_float(0))
_DATATYPES = {"float16": 0, "float32": 1}
_CROSS_CORRELATION = 0
_MAX_ALGORITHM_COUNT = 8

miopen = native.Library("MIOpen")


class Direction(NamedTuple):
    # As in the names of MIOpen's functions.
    name: str
    # The operands in the order of the Find call, and in the order of the workspace queries.
    operands: str
    query_operands: str
    result: str


DIRECTIONS = (
    Direction("Forward", "xw", "wx", "y"),
    Direction("BackwardData", "yw", "yw", "x"),
    Direction("BackwardWeights", "yx", "yx", "w"),
)


class AlgorithmPerformance(ctypes.Structure):
    _fields_ = (("algorithm", ctypes.c_int), ("time", c_float), ("workspace_size", c_size_t))


@lru_cache(maxsize=None)
def _create_handle(device_index: int) -> ctypes.c_void_p:
    open_hip(device_index)
    return miopen.create_object("miopenCreate")


def get_handle(context: Context) -> ctypes.c_void_p:
    return _create_handle(context.require_gpu().index)


class Tensor(NamedTuple):
    descriptor: ctypes.c_void_p
    data: DeviceArray


def create_tensor(context: Context, array: Array) -> Tensor:
    descriptor = miopen.create_object("miopenCreateTensorDescriptor")
    miopen.call_function(
        "miopenSet4dTensorDescriptor", descriptor, _DATATYPES[array.dtype.name], *array.shape
    )
    return Tensor(descriptor, DeviceArray(context, array, at_page_end=context.is_simulated))


def create_output(context: Context, like: Array) -> Tensor:
    """An element that is not written stays NaN."""
    return create_tensor(context, np.full_like(like, np.nan))


class ConvolutionCall:
    """One direction of a problem, with its operands on the GPU."""

    def __init__(
        self, context: Context, problem: Convolution, arrays: dict[str, Array], direction: Direction
    ) -> None:
        self._context, self._arrays, self.direction = context, arrays, direction
        self.handle = get_handle(context)
        self.tensors = {name: create_tensor(context, array) for name, array in arrays.items()}
        self.descriptor = miopen.create_object("miopenCreateConvolutionDescriptor")
        geometry = [value for value in (problem.padding, problem.stride, problem.dilation) for _ in "hw"]
        miopen.call_function(
            "miopenInitConvolutionDescriptor", self.descriptor, _CROSS_CORRELATION, *geometry
        )
        miopen.call_function("miopenSetConvolutionGroupCount", self.descriptor, problem.groups)

    def list_operands(self, names: str) -> list[Any]:
        """Return each operand's descriptor and data, and then the convolution's descriptor."""
        return [*(part for name in names for part in self.tensors[name]), self.descriptor]

    def list_descriptors(self) -> list[ctypes.c_void_p]:
        """Return the leading arguments of a workspace query."""
        operands = [self.tensors[name].descriptor for name in self.direction.query_operands]
        return [self.handle, *operands, self.descriptor, self.tensors[self.direction.result].descriptor]

    def create_result(self) -> Tensor:
        return create_output(self._context, self._arrays[self.direction.result])

    def create_workspace(self, size: int) -> tuple[DeviceArray | None, c_size_t]:
        if not size:
            return None, c_size_t(0)
        nan_bytes = np.full(size, 0xFF, "uint8")
        return DeviceArray(self._context, nan_bytes, self._context.is_simulated), c_size_t(size)

    def find_algorithms(self) -> list[AlgorithmPerformance]:
        """Compile and time the solvers, as PyTorch does. A real GPU may rank them in any order."""
        name, size, count = self.direction.name, c_size_t(), ctypes.c_int()
        miopen.call_function(
            f"miopenConvolution{name}GetWorkSpaceSize", *self.list_descriptors(), byref(size)
        )
        results = (AlgorithmPerformance * _MAX_ALGORITHM_COUNT)()
        miopen.call_function(
            f"miopenFindConvolution{name}Algorithm",
            *(self.handle, *self.list_operands(self.direction.operands), *self.create_result()),
            *(len(results), byref(count), results, *self.create_workspace(size.value), False),
        )
        return list(results[: count.value])

    def run_algorithm(self, performance: AlgorithmPerformance) -> Array:
        result = self.create_result()
        miopen.call_function(
            f"miopenConvolution{self.direction.name}",
            *(self.handle, ONE, *self.list_operands(self.direction.operands), performance.algorithm),
            *(ZERO, *result, *self.create_workspace(performance.workspace_size)),
        )
        return result.data.copy_to_host()
