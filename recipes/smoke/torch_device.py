"""Copying tensors to and from the device under test, and comparing its results with the CPU's."""

from __future__ import annotations

from typing import Any, Callable, Sequence

import torch
from cases import CaseFailedError, Context, NotRunError, label_errors
from reference import TOLERANCES, Array, compare_arrays, sample_normal

Tensor = Any


def get_device(context: Context) -> Any:
    return torch.device("cuda", context.gpu.index) if context.gpu else torch.device("cpu")


def copy_to_device(context: Context, array: Array) -> Tensor:
    return torch.tensor(array).to(get_device(context))


def copy_to_host(context: Context, tensor: Tensor) -> Array:
    if tensor.device != get_device(context):
        raise CaseFailedError("CPU fallback", f"a result is on {tensor.device}, not on {get_device(context)}")
    return tensor.detach().cpu().numpy()


def compare_tensor(context: Context, label: str, actual: Tensor, expected: Array, tolerance: float) -> None:
    compare_arrays(context, label, copy_to_host(context, actual), expected, tolerance)


def is_torch_before(major: int, minor: int) -> bool:
    return tuple(map(int, torch.__version__.split(".")[:2])) < (major, minor)


def require_half(context: Context) -> None:
    if not context.gpu and is_torch_before(2, 2):
        raise NotRunError("before 2.2, PyTorch lacks these fp16 operators on the CPU")


def compare_with_cpu(
    context: Context,
    label: str,
    function: Callable[..., Any],
    inputs: Sequence[Array],
    tolerance: float | None = None,
    backward: bool = False,
) -> None:
    """Compare a function on the device with the same function in float64 on the CPU."""
    if tolerance is None:
        tolerance = TOLERANCES[inputs[0].dtype.name]
    device_inputs = [copy_to_device(context, array).requires_grad_(backward) for array in inputs]
    reference_inputs = [torch.tensor(array, dtype=torch.float64, requires_grad=backward) for array in inputs]
    with label_errors(label):
        actual = function(*device_inputs)
    expected = function(*reference_inputs)
    compare_tensor(context, label, actual, expected.detach().numpy(), tolerance)
    if backward:
        output_gradient = sample_normal(*expected.shape, dtype=inputs[0].dtype.name)
        with label_errors(f"{label}, backward"):
            # Passing it to backward() would import SymPy, which takes a second.
            (actual * copy_to_device(context, output_gradient)).sum().backward()
        (expected * torch.tensor(output_gradient)).sum().backward()
        for index, (tensor, reference) in enumerate(zip(device_inputs, reference_inputs)):
            compare_tensor(
                context, f"{label}, gradient {index}", tensor.grad, reference.grad.numpy(), tolerance
            )
