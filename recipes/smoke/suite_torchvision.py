"""torchvision: its compiled operators, its image codecs, and a real network."""

from __future__ import annotations

import copy

import numpy as np
import suite_pytorch
import torch
import torchvision
from cases import COMPILATION_TIMEOUT, Case, CaseFailedError, Context
from reference import EXACT, LOOSE_FP32, Array, compare_arrays, generator, sample_normal
from torch_device import compare_tensor, compare_with_cpu, copy_to_device, copy_to_host, get_device
from torchvision import io, ops

list_gpus = suite_pytorch.list_gpus


def get_versions() -> dict[str, str]:
    return {"torchvision": torchvision.__version__, **suite_pytorch.get_versions()}


def _generate_boxes(box_count: int, extent: int) -> Array:
    """With whole corners, so that no overlap lies within rounding of a threshold."""
    corners = generator.integers(0, extent // 2, (box_count, 2))
    return np.hstack([corners, corners + generator.integers(2, extent // 2, (box_count, 2))]).astype(
        "float32"
    )


def _compute_reference_nms(boxes: Array, scores: Array, threshold: float) -> list[int]:
    areas = np.prod(boxes[:, 2:] - boxes[:, :2], axis=1)
    kept_indices: list[int] = []
    for index in np.argsort(-scores):
        box, kept_boxes = boxes[index], boxes[kept_indices]
        sides = np.minimum(box[2:], kept_boxes[:, 2:]) - np.maximum(box[:2], kept_boxes[:, :2])
        intersections = np.prod(sides.clip(0), axis=1)
        if np.all(intersections / (areas[index] + areas[kept_indices] - intersections) <= threshold):
            kept_indices.append(index)
    return kept_indices


def _check_nms(context: Context) -> None:
    # The kernel works in blocks of 64 boxes.
    for box_count in (5, 64, 700):
        boxes, scores = _generate_boxes(box_count, 60), generator.permutation(box_count).astype("float32")
        kept_indices = copy_to_host(
            context, ops.nms(copy_to_device(context, boxes), copy_to_device(context, scores), 0.4321)
        )
        compare_arrays(
            context,
            f"{box_count} boxes",
            kept_indices,
            _compute_reference_nms(boxes.astype("float64"), scores, 0.4321),
            EXACT,
        )


def _check_roi_align(context: Context) -> None:
    boxes = torch.tensor(_generate_boxes(20, 32))
    compare_with_cpu(
        context,
        "roi_align",
        lambda x: ops.roi_align(x, [boxes.to(x)], 5),
        [sample_normal(1, 8, 32, 32)],
        backward=True,
    )


def _check_deformable_convolution(context: Context) -> None:
    inputs = [sample_normal(2, 4, 12, 12), sample_normal(2, 18, 10, 10), sample_normal(6, 4, 3, 3)]
    compare_with_cpu(context, "deform_conv2d", ops.deform_conv2d, inputs, backward=True)


def _check_codecs(context: Context) -> None:
    ramp = np.add.outer(np.arange(64), np.arange(96)).astype("uint8")
    image = np.stack([ramp, 255 - ramp, ramp // 2])
    compare_arrays(context, "PNG", io.decode_png(io.encode_png(torch.tensor(image))).numpy(), image, EXACT)
    compare_arrays(
        context, "JPEG", io.decode_jpeg(io.encode_jpeg(torch.tensor(image), 95)).numpy(), image, 0.03
    )


def _check_training_step(context: Context) -> None:
    torch.manual_seed(0)
    model = torchvision.models.resnet18(num_classes=10)
    image_size = context.select_size(64, simulated=32)
    images, labels = sample_normal(4, 3, image_size, image_size), generator.integers(0, 10, 4)
    expected = copy.deepcopy(model).double()(torch.tensor(images).double()).detach().numpy()

    model.to(get_device(context))
    x, y = copy_to_device(context, images), copy_to_device(context, labels)
    logits = model(x)
    compare_tensor(context, "logits", logits, expected, LOOSE_FP32)
    initial_loss = torch.nn.functional.cross_entropy(logits, y)
    initial_loss.backward()
    for weight in model.parameters():
        weight.data -= 0.001 * weight.grad
    loss_before, loss_after = (
        float(loss.detach()) for loss in (initial_loss, torch.nn.functional.cross_entropy(model(x), y))
    )
    if not loss_after < loss_before:
        raise CaseFailedError(
            "wrong numbers", f"one step took the loss from {loss_before:.3f} to {loss_after:.3f}"
        )


CASES = [
    Case("nms", _check_nms),
    Case("roi_align", _check_roi_align),
    Case("deformable convolution", _check_deformable_convolution, ("rocblas",)),
    Case("image codecs", _check_codecs, devices=("cpu",)),
    Case("ResNet-18 training step", _check_training_step, ("miopen", "rocblas"), COMPILATION_TIMEOUT),
]
