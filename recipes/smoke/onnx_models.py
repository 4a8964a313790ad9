"""The models that MIGraphX and ONNX Runtime run, with their references.

Neither brings the onnx package, so the few messages of onnx.proto that they take are encoded here.
"""

from __future__ import annotations

from functools import partial
from typing import Callable, Sequence

import numpy as np
from cases import COMPILATION_TIMEOUT, Case, Context
from reference import EXACT, LOOSE_FP32, Array, compare_arrays, generator, sample_normal

INPUT_NAME, OUTPUT_NAME = "x", "y"
_IR_VERSION, _OPSET = 7, 13
_ELEMENT_TYPES = {"float32": 1, "int64": 7}
_ATTRIBUTE_INT, _ATTRIBUTE_INTS = 2, 7

# Runs a model on its input. The last argument is the output's NumPy type.
InferenceFunction = Callable[[Context, bytes, Array, str], Array]


def build_cases(run_model: InferenceFunction) -> list[Case]:
    return [
        Case("argmax", partial(_check_argmax, run_model), ("migraphx",), COMPILATION_TIMEOUT),
        Case(
            "convolution network",
            partial(_check_network, run_model),
            ("migraphx", "miopen", "rocblas"),
            COMPILATION_TIMEOUT,
        ),
    ]


def _check_argmax(run_model: InferenceFunction, context: Context) -> None:
    """The last layer of a segmentation network. MIGraphX's kernel for it is compiled ahead of time."""
    shape = context.select_size((1, 6, 540, 960), simulated=(1, 6, 54, 96))
    # No two values are equal, so there is one right answer.
    x = generator.permutation(np.prod(shape)).reshape(shape).astype("float32")
    expected = x.argmax(axis=1)[:, None]
    model = _encode_model(
        [_encode_node("ArgMax", [INPUT_NAME], OUTPUT_NAME, axis=1, keepdims=1)],
        {},
        x,
        expected.shape,
        "int64",
    )
    compare_arrays(context, "ArgMax over C", run_model(context, model, x, "int64"), expected, EXACT)


def _check_network(run_model: InferenceFunction, context: Context) -> None:
    x = sample_normal(2, 3, 16, 16)
    weights = {
        "w1": sample_normal(8, 3, 3, 3) / 5,
        "b1": sample_normal(8),
        "w2": sample_normal(16, 8, 3, 3) / 8,
        "b2": sample_normal(16),
        "w3": sample_normal(16 * 6 * 6, 10) / 24,
        "b3": sample_normal(10),
    }
    nodes = [
        _encode_node("Conv", [INPUT_NAME, "w1", "b1"], "conv1", pads=[1, 1, 1, 1]),
        _encode_node("Relu", ["conv1"], "relu1"),
        _encode_node("MaxPool", ["relu1"], "pool", kernel_shape=[2, 2], strides=[2, 2]),
        _encode_node("Conv", ["pool", "w2", "b2"], "conv2"),
        _encode_node("Relu", ["conv2"], "relu2"),
        _encode_node("Flatten", ["relu2"], "flat"),
        _encode_node("Gemm", ["flat", "w3", "b3"], OUTPUT_NAME),
    ]
    padded = np.pad(x.astype("float64"), [(0, 0), (0, 0), (1, 1), (1, 1)])
    hidden = (
        _compute_conv_relu(padded, weights["w1"], weights["b1"]).reshape(2, 8, 8, 2, 8, 2).max(axis=(3, 5))
    )
    expected = (
        _compute_conv_relu(hidden, weights["w2"], weights["b2"]).reshape(2, -1) @ weights["w3"]
        + weights["b3"]
    )
    model = _encode_model(nodes, weights, x, expected.shape, "float32")
    compare_arrays(context, "logits", run_model(context, model, x, "float32"), expected, LOOSE_FP32)


def _compute_conv_relu(x: Array, weight: Array, bias: Array) -> Array:
    height, width = x.shape[2] - 2, x.shape[3] - 2
    taps = [
        np.einsum("nchw,oc->nohw", x[:, :, i : i + height, j : j + width], weight[:, :, i, j])
        for i, j in np.ndindex(3, 3)
    ]
    return np.maximum(sum(taps) + bias[:, None, None], 0)


def _encode_model(
    nodes: list[bytes], weights: dict[str, Array], x: Array, shape: Sequence[int], dtype: str
) -> bytes:
    initializers = [
        _encode_field(1, *array.shape)
        + _encode_field(2, _ELEMENT_TYPES["float32"])
        + _encode_field(8, name)
        + _encode_field(9, array.tobytes())
        for name, array in weights.items()
    ]
    graph = _encode_field(1, *nodes) + _encode_field(2, "smoke") + _encode_field(5, *initializers)
    graph += _encode_field(11, _encode_value_info(INPUT_NAME, x.shape, "float32")) + _encode_field(
        12, _encode_value_info(OUTPUT_NAME, shape, dtype)
    )
    return (
        _encode_field(1, _IR_VERSION) + _encode_field(7, graph) + _encode_field(8, _encode_field(2, _OPSET))
    )


def _encode_node(operator: str, inputs: list[str], output: str, **attributes: int | list[int]) -> bytes:
    node = _encode_field(1, *inputs) + _encode_field(2, output) + _encode_field(4, operator)
    for name, value in attributes.items():
        if isinstance(value, int):
            node += _encode_field(
                5, _encode_field(1, name) + _encode_field(3, value) + _encode_field(20, _ATTRIBUTE_INT)
            )
        else:
            node += _encode_field(
                5, _encode_field(1, name) + _encode_field(8, *value) + _encode_field(20, _ATTRIBUTE_INTS)
            )
    return node


def _encode_value_info(name: str, shape: Sequence[int], dtype: str) -> bytes:
    dimensions = _encode_field(1, *(_encode_field(1, size) for size in shape))
    return _encode_field(1, name) + _encode_field(
        2, _encode_field(1, _encode_field(1, _ELEMENT_TYPES[dtype]) + _encode_field(2, dimensions))
    )


def _encode_field(number: int, *values: int | str | bytes) -> bytes:
    """A protobuf field, repeated for each value."""
    encoded = b""
    for value in values:
        if isinstance(value, int):
            encoded += _encode_varint(number << 3) + _encode_varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            encoded += _encode_varint(number << 3 | 2) + _encode_varint(len(data)) + data
    return encoded


def _encode_varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _encode_varint(value >> 7)
