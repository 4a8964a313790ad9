"""PyTorch's neural network layers, forward and backward."""

from __future__ import annotations

from functools import partial

import numpy as np
import torch
from cases import Context
from convolution import Convolution
from reference import LOOSE_FP32, TOLERANCES, sample_normal
from torch.nn import functional
from torch_device import Tensor, compare_with_cpu


def check_convolution(context: Context) -> None:
    for shape in ((3, 16, 3, 1), (32, 32, 3, 1), (16, 24, 1, 1), (8, 8, 5, 1), (3, 16, 7, 2), (16, 32, 3, 2)):
        _check_problem(context, Convolution(*shape))


def check_grouped_convolution(context: Context) -> None:
    for shape in ((16, 32, 3, 1, 2), (32, 32, 3, 2, 8), (24, 24, 3, 1, 24), (12, 24, 5, 1, 12)):
        _check_problem(context, Convolution(*shape))


def _check_problem(context: Context, problem: Convolution) -> None:
    problem = problem._replace(image_shape=context.select_size((4, 28, 31), simulated=(2, 8, 11)))
    layer = partial(functional.conv2d, stride=problem.stride, padding=problem.padding, groups=problem.groups)
    tensors = problem.sample_tensors()
    arrays = [tensors["x"], tensors["w"], sample_normal(problem.output_channels)]
    compare_with_cpu(context, str(problem), layer, arrays, LOOSE_FP32, backward=True)


def check_batch_norm(context: Context) -> None:
    def apply_layer(training: bool, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        mean, variance = torch.full_like(bias, 0.5), torch.full_like(bias, 2)
        return functional.batch_norm(x, mean, variance, weight, bias, training)

    for shape in ((8, 16, 28, 31), (32, 5, 7, 7), (64, 33)):
        for mode in ("training", "inference"):
            arrays = [sample_normal(*shape) + 1, sample_normal(shape[1]), sample_normal(shape[1])]
            compare_with_cpu(
                context,
                f"{shape} {mode}",
                partial(apply_layer, mode == "training"),
                arrays,
                LOOSE_FP32,
                backward=True,
            )


def check_attention(context: Context) -> None:
    def compute_attention(causal: bool, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        if query.dtype != torch.float64 and hasattr(functional, "scaled_dot_product_attention"):
            return functional.scaled_dot_product_attention(query, key, value, is_causal=causal)
        scores = query @ key.transpose(-1, -2) / query.shape[-1] ** 0.5
        if causal:
            scores = scores + torch.full_like(scores, -np.inf).triu(1)
        return scores.softmax(-1) @ value

    for dtype, tolerance in (("float32", TOLERANCES["float32"]), ("float16", 2e-2))[
        : 2 if context.gpu else 1
    ]:
        for length, causal in ((33, False), (context.select_size(197, simulated=70), True)):
            arrays = [sample_normal(2, 4, length, 64, dtype=dtype) for _ in range(3)]
            compare_with_cpu(
                context,
                f"{dtype}, {length} tokens",
                partial(compute_attention, causal),
                arrays,
                tolerance,
                backward=True,
            )


def check_lstm(context: Context) -> None:
    input_size, hidden_size = 12, 20

    def apply_layer(x: Tensor, *weights: Tensor) -> Tensor:
        state = x.new_zeros(1, x.shape[1], hidden_size)
        # With biases, one layer, no dropout, training, unidirectional, sequence first.
        return torch.lstm(x, (state, state), weights, True, 1, 0.0, True, False, False)[0]

    shapes = [(input_size,), (hidden_size,), (), ()]
    arrays = [
        sample_normal(5, 3, input_size),
        *(sample_normal(4 * hidden_size, *shape) / 4 for shape in shapes),
    ]
    compare_with_cpu(context, "5 steps", apply_layer, arrays, LOOSE_FP32, backward=True)
