"""Small networks whose loss must fall."""

from __future__ import annotations

import copy
import math
from typing import Any, Callable

import torch
from cases import CaseFailedError, Context
from reference import LOOSE_FP32, Array, generator, sample_normal
from torch import nn
from torch_device import Tensor, compare_tensor, copy_to_device, copy_to_host, get_device

CLASS_COUNT = 4
# Of the first loss. Both networks end far below it.
MAX_LOSS_RATIO = 0.5


def train_embedding_classifier(context: Context) -> None:
    torch.manual_seed(0)
    labels = generator.integers(0, CLASS_COUNT, 128)
    tokens = generator.integers(0, 50, (128, 12)) * CLASS_COUNT + labels[:, None]
    model = nn.Sequential(
        nn.Embedding(50 * CLASS_COUNT, 32),
        nn.Flatten(),
        nn.Linear(12 * 32, 64),
        nn.ReLU(),
        nn.Linear(64, CLASS_COUNT),
    )
    model.to(get_device(context))
    _train_model(context, model, tokens, labels, torch.optim.Adam(model.parameters(), lr=0.01).step)


def train_residual_network(context: Context) -> None:
    def create_convolution(input_channels: int, output_channels: int, stride: int = 1) -> Any:
        return nn.Sequential(
            nn.Conv2d(input_channels, output_channels, 3, stride, 1, bias=False),
            nn.BatchNorm2d(output_channels),
        )

    class ResidualBlock(nn.Module):  # type: ignore[misc]
        def __init__(self, channels: int) -> None:
            super().__init__()
            self.body = nn.Sequential(
                create_convolution(channels, channels), nn.ReLU(), create_convolution(channels, channels)
            )

        def forward(self, x: Tensor) -> Tensor:
            return torch.relu(x + self.body(x))

    torch.manual_seed(0)
    batch_size, *image_shape = context.select_size((16, 3, 16, 16), simulated=(4, 3, 8, 8))
    labels = generator.integers(0, CLASS_COUNT, batch_size)
    images = sample_normal(CLASS_COUNT, *image_shape)[labels] + sample_normal(batch_size, *image_shape) / 2
    model = nn.Sequential(
        *(create_convolution(3, 16), nn.ReLU(), nn.MaxPool2d(2), ResidualBlock(16)),
        *(create_convolution(16, 32, stride=2), nn.ReLU(), ResidualBlock(32)),
        *(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(32, CLASS_COUNT)),
    )
    model.to(get_device(context))

    # torch.optim takes seconds to load, and the other network covers it.
    def update_weights() -> None:
        for weight in model.parameters():
            weight.data -= 0.2 * weight.grad

    _train_model(context, model, images, labels, update_weights)


def _train_model(
    context: Context, model: Any, inputs: Array, labels: Array, update_weights: Callable[[], Any]
) -> None:
    reference_inputs = torch.tensor(inputs.astype("float64") if inputs.dtype.kind == "f" else inputs)
    expected = copy.deepcopy(model).cpu().double()(reference_inputs).detach().numpy()

    x, y = copy_to_device(context, inputs), copy_to_device(context, labels)
    compare_tensor(context, "first logits", model(x), expected, LOOSE_FP32)
    losses, step_count = [], context.select_size(25, simulated=10)
    for step in range(step_count):
        model.zero_grad()
        loss = nn.functional.cross_entropy(model(x), y)
        losses.append(float(copy_to_host(context, loss)))
        if not math.isfinite(losses[-1]):
            raise CaseFailedError("NaN", f"the loss is {losses[-1]} at step {step}")
        loss.backward()
        update_weights()
    if losses[-1] > losses[0] * MAX_LOSS_RATIO:
        raise CaseFailedError(
            "wrong numbers", f"the loss went from {losses[0]:.3f} to {losses[-1]:.3f} in {step_count} steps"
        )
