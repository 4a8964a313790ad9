"""MIGraphX through its C API, which every packaging has; Debian's has no Python module."""

from __future__ import annotations

import ctypes
from pathlib import Path

import native
import numpy as np
import onnx_models
from cases import CaseFailedError, Context, GpuDevice
from reference import Array

migraphx = native.Library("migraphx_c")


def get_versions() -> dict[str, str]:
    # The C API does not tell the version; the core library's file name does.
    core_paths = native.list_mapped_paths("migraphx") or native.list_mapped_paths("migraphx_c")
    return {
        "migraphx": Path(core_paths[0]).name,
        "library": native.list_mapped_paths("migraphx_c")[0],
        "numpy": np.__version__,
    }


def list_gpus() -> list[GpuDevice]:
    _create_gpu_target()
    return native.list_hip_gpus()


def _create_gpu_target() -> ctypes.c_void_p:
    """This also loads the HIP runtime that MIGraphX was linked with."""
    try:
        return migraphx.create_object("migraphx_target_create", b"gpu")
    except CaseFailedError:
        raise CaseFailedError("CPU only", "this MIGraphX cannot load its gpu target") from None


def _run_model(context: Context, model: bytes, x: Array, dtype: str) -> Array:
    if context.gpu:
        target = _create_gpu_target()
        native.Library("amdhip64").call_function("hipSetDevice", context.gpu.index)
    else:
        target = migraphx.create_object("migraphx_target_create", b"ref")
    onnx_options = migraphx.create_object("migraphx_onnx_options_create")
    program = migraphx.create_object(
        "migraphx_parse_onnx_buffer", model, ctypes.c_size_t(len(model)), onnx_options
    )
    options = migraphx.create_object("migraphx_compile_options_create")
    migraphx.call_function("migraphx_compile_options_set_offload_copy", options, ctypes.c_bool(True))
    migraphx.call_function("migraphx_program_compile", program, target, options)

    name = onnx_models.INPUT_NAME.encode()
    shapes = migraphx.create_object("migraphx_program_get_parameter_shapes", program)
    shape = migraphx.create_object("migraphx_program_parameter_shapes_get", shapes, name)
    parameters = migraphx.create_object("migraphx_program_parameters_create")
    argument = migraphx.create_object("migraphx_argument_create", shape, x.ctypes)
    migraphx.call_function("migraphx_program_parameters_add", parameters, name, argument)
    outputs = migraphx.create_object("migraphx_program_run", program, parameters)
    return _convert_to_numpy(
        migraphx.create_object("migraphx_arguments_get", outputs, ctypes.c_size_t(0)), np.dtype(dtype)
    )


def _convert_to_numpy(argument: ctypes.c_void_p, dtype: Array) -> Array:
    shape = migraphx.create_object("migraphx_argument_shape", argument)
    lengths, strides = (_read_sizes(f"migraphx_shape_{part}", shape) for part in ("lengths", "strides"))
    byte_count = int((lengths - 1) @ strides + 1) * dtype.itemsize
    data = ctypes.string_at(migraphx.create_object("migraphx_argument_buffer", argument), byte_count)
    return np.ndarray(tuple(lengths), dtype, data, strides=tuple(strides * dtype.itemsize))


def _read_sizes(function: str, shape: ctypes.c_void_p) -> Array:
    count = ctypes.c_size_t()
    sizes = migraphx.create_object(function, ctypes.byref(count), shape)
    return np.array(ctypes.cast(sizes, ctypes.POINTER(ctypes.c_size_t))[: count.value])


CASES = onnx_models.build_cases(_run_model)
