"""Which GPUs a program sees. HIP fails at the first device that a library has no code for."""

from collections.abc import Collection, Sequence

DEVICE_SELECTION_VARIABLES = ("HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES")


def select_visible_devices(gpu_targets: Sequence[str], requested_targets: Collection[str]) -> dict[str, str]:
    """The variable that hides the GPUs of other targets. `gpu_targets` is in the runtime's order."""
    indexes = [str(index) for index, target in enumerate(gpu_targets) if target in requested_targets]
    return {"ROCR_VISIBLE_DEVICES": ",".join(indexes)} if 0 < len(indexes) < len(gpu_targets) else {}
