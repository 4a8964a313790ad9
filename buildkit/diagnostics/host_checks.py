"""Checks of the driver, the device files, the PCIe slot and the kernel."""

import grp
import os
from collections.abc import Iterator
from pathlib import Path

from buildkit.catalog.target import Target
from buildkit.diagnostics.advice import has_kernel_regression
from buildkit.diagnostics.finding import Finding, Severity
from buildkit.host.gpus import KFD_NODES_PATH, GpuDevice, read_attribute

_CONTAINER_DEVICES_FIX = "In a container, pass --device=/dev/kfd --device=/dev/dri."
_PCIE_SLOT_FIX = "Move the GPU to a PCIe 3.0 slot that is wired to the CPU, or to another platform."


def create_no_gpu_finding(root: Path | None) -> Finding:
    """`root` is None when the GPU list came from rocminfo output."""
    fix = "If there is one, check that `lspci -d 1002:` lists it."
    if root is None:
        fix = "If the machine has one, the runtime skips it: run `buildkit doctor` there, without --rocminfo."
    elif (root / "dev/dxg").exists():
        fix = "This is WSL, which has no KFD. Save `rocminfo` output, and pass it with --rocminfo."
    return Finding(
        "no-card", Severity.ERROR, "No AMD GPU was found.", f"{fix} Building with --arch needs no GPU."
    )


def find_driver_error(gpu: GpuDevice, target: Target | None, root: Path) -> Finding | None:
    """The reason that the compute driver (KFD) does not list `gpu`, if it does not."""
    if gpu.node is not None:
        return None
    if gpu.driver != "amdgpu":
        cause = f"{gpu.label} is bound to {gpu.driver or 'no driver'}, and ROCm needs amdgpu."
        fix = "Run `sudo modprobe amdgpu`. Check for nomodeset, a blacklist, vfio-pci or missing firmware."
        return Finding("wrong-driver", Severity.ERROR, cause, fix)
    # A container without the device cannot read its KFD node. check_device_access reports that case.
    if any(not read_attribute(node / "properties") for node in (root / KFD_NODES_PATH).glob("[0-9]*")):
        return None
    cause = f"The compute driver (KFD) does not list {gpu.label}."
    confirmation = "Confirm with `sudo dmesg | buildkit explain -`."
    if (root / KFD_NODES_PATH).is_dir() and target and target.atomics != "unneeded":
        firmware_note = (
            " Newer firmware may remove the requirement." if target.atomics == "old-firmware" else ""
        )
        cause += " Most likely its slot has no PCIe atomics, which the GPU needs."
        fix = f"{confirmation} {_PCIE_SLOT_FIX}{firmware_note} No rebuild helps."
        return Finding("pcie-atomics", Severity.ERROR, cause, fix)
    fix = f"Boot a newer kernel, built with CONFIG_HSA_AMD. {confirmation}"
    return Finding("not-in-kfd", Severity.ERROR, cause, fix)


def check_device_access(gpus: list[GpuDevice], root: Path) -> Iterator[Finding]:
    for name in ("/dev/kfd", *(gpu.render_node for gpu in gpus if gpu.render_node)):
        device_path = root / name.lstrip("/")
        if not device_path.exists():
            fix = f"{_CONTAINER_DEVICES_FIX} On the host, run `sudo modprobe amdgpu`."
            yield Finding("device-missing", Severity.ERROR, f"{name} does not exist.", fix)
        elif not os.access(device_path, os.R_OK | os.W_OK):
            cause = f"This user has no permission to open {name}."
            yield Finding("device-permission", Severity.ERROR, cause, _suggest_group_membership(device_path))


def _suggest_group_membership(device_path: Path) -> str:
    group_id = device_path.stat().st_gid
    if group_id == 0:
        return 'Add a udev rule for it (GROUP="render", MODE="0660"), and join the group render.'
    try:
        group_name = grp.getgrgid(group_id).gr_name
    except KeyError:
        return f"Start the container with --group-add {group_id}."
    command = f"sudo usermod -aG {group_name} $USER"
    return f"Run `{command}`, and log in again. A container needs --group-add {group_id}."


def check_platform(gpu: GpuDevice, target: Target, root: Path) -> Iterator[Finding]:
    """Checks the Linux version and the PCIe link."""
    kernel_version = read_attribute(root / "proc/sys/kernel/osrelease")
    if has_kernel_regression(target, kernel_version):
        cause = (
            f"Linux {kernel_version} has a regression in the GPU compute driver that crashes {target.name}."
        )
        fix = f"Boot another kernel. Reported to work are {target.good_kernels}."
        yield Finding("bad-kernel", Severity.ERROR, cause, fix)
    if gpu.link_lacks_atomics and not gpu.integrated:
        cause = f"The slot of {gpu.label} has no PCIe atomics, which kernels with printf or assert need."
        fix = f'Act only on "the operation cannot be performed in the present state". {_PCIE_SLOT_FIX}'
        yield Finding("link-without-atomics", Severity.WARNING, cause, fix)
