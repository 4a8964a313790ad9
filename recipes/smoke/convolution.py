"""A two-dimensional convolution problem, with seeded inputs and a float64 reference."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from reference import Array, sample_normal


class Convolution(NamedTuple):
    input_channels: int
    output_channels: int
    kernel_size: int
    stride: int = 1
    groups: int = 1
    dilation: int = 1
    # Batch size, height and width.
    image_shape: tuple[int, int, int] = (2, 12, 15)
    dtype: str = "float32"

    @property
    def padding(self) -> int:
        return self.kernel_size // 2 * self.dilation

    def __str__(self) -> str:
        return (
            f"{self.dtype} {'x'.join(map(str, self.image_shape))}, "
            f"{self.input_channels} to {self.output_channels} channels, "
            f"{self.kernel_size}x{self.kernel_size}, stride {self.stride}, "
            f"dilation {self.dilation}, groups {self.groups}"
        )

    def sample_tensors(self) -> dict[str, Array]:
        """Return the input x, the weights w and the output's gradient y."""
        batch_size, *image_size = self.image_shape
        extent = (self.kernel_size - 1) * self.dilation + 1
        output_size = [(size + 2 * self.padding - extent) // self.stride + 1 for size in image_size]
        shapes = {
            "x": (batch_size, self.input_channels, *image_size),
            "w": (self.output_channels, self.input_channels // self.groups, *[self.kernel_size] * 2),
            "y": (batch_size, self.output_channels, *output_size),
        }
        return {name: sample_normal(*shape, dtype=self.dtype) for name, shape in shapes.items()}

    def compute_reference(self, tensors: dict[str, Array]) -> dict[str, Array]:
        """Compute each tensor from the other two: the output y, and the gradients of x and w."""
        margins = [(0, 0), (0, 0), *[(self.padding, self.padding)] * 2]
        x, y = (
            array.astype("float64").reshape(len(array), self.groups, -1, *array.shape[2:])
            for array in (np.pad(tensors["x"], margins), tensors["y"])
        )
        w = tensors["w"].astype("float64").reshape(self.groups, -1, *tensors["w"].shape[1:])
        output, x_gradient, w_gradient = np.zeros_like(y), np.zeros_like(x), np.zeros_like(w)
        for row, column in np.ndindex(self.kernel_size, self.kernel_size):
            rows, columns = (
                slice(tap * self.dilation, tap * self.dilation + (size - 1) * self.stride + 1, self.stride)
                for tap, size in zip((row, column), y.shape[-2:])
            )
            output += np.einsum("ngchw,gkc->ngkhw", x[..., rows, columns], w[..., row, column])
            x_gradient[..., rows, columns] += np.einsum("ngkhw,gkc->ngchw", y, w[..., row, column])
            w_gradient[..., row, column] = np.einsum("ngchw,ngkhw->gkc", x[..., rows, columns], y)
        rows, columns = (slice(self.padding, self.padding + size) for size in self.image_shape[1:])
        results = {"x": x_gradient[..., rows, columns], "w": w_gradient, "y": output}
        return {name: result.reshape(tensors[name].shape) for name, result in results.items()}
