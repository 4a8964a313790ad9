"""Enumerates the machine's AMD GPUs from sysfs. ROCm is not required."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

lazy from buildkit.catalog.target import Target

FILE_SYSTEM_ROOT = Path("/")
KFD_NODES_PATH = "sys/class/kfd/kfd/topology/nodes"
_AMD_VENDOR_ID = "0x1002"
_GPU_PCI_CLASSES = ("0x03", "0x12")  # display controllers and accelerators
_NO_ATOMICS_LINK_FLAGS = 0b1100  # 32-bit and 64-bit atomics


@dataclass(frozen=True)
class GpuDevice:
    # The gfx name; empty for a PCI id that is not in the target table.
    target: str
    name: str
    pci_id: str
    integrated: bool = False
    # The node index in KFD's topology; None when the compute driver does not list the GPU.
    node: int | None = None
    address: str = ""
    driver: str = ""
    render_node: str = ""
    link_lacks_atomics: bool = False
    # The gfx name that the runtime reported, if an override made it differ from `target`.
    override_target: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.target})" if self.target else self.name


def detect_gpus(targets: Mapping[str, Target], root: Path = FILE_SYSTEM_ROOT) -> list[GpuDevice]:
    """The GPUs whose target is known, discrete GPUs first."""
    return sort_discrete_first([gpu for gpu in list_gpus(targets, root) if gpu.target])


def sort_discrete_first(gpus: list[GpuDevice]) -> list[GpuDevice]:
    return sorted(gpus, key=lambda gpu: (not gpu.target, gpu.integrated))


def list_gpus(targets: Mapping[str, Target], root: Path = FILE_SYSTEM_ROOT) -> list[GpuDevice]:
    """KFD's GPUs in the runtime's device order, then the GPUs that appear only on the PCI bus."""
    kfd_gpus = list(_read_kfd_gpus(targets, root))
    kfd_addresses = {gpu.address for gpu in kfd_gpus}
    return kfd_gpus + [gpu for gpu in _read_pci_gpus(targets, root) if gpu.address not in kfd_addresses]


def identify_gpu(targets: Mapping[str, Target], pci_id: str, gfx_name: str = "") -> GpuDevice:
    """Looks up `gfx_name` if it is given, otherwise `pci_id`."""
    if gfx_name:
        target = targets.get(gfx_name)
    else:
        target = next((target for target in targets.values() if pci_id in target.pci_ids), None)
    if target is None:
        return GpuDevice(gfx_name, f"AMD GPU 1002:{pci_id}", pci_id)
    return GpuDevice(target.name, target.chip, pci_id, target.integrated)


def format_gfx_name(major: int, minor: int, stepping: int) -> str:
    return f"gfx{major}{minor:x}{stepping:x}"


def read_attribute(path: Path) -> str:
    """Empty if the file is absent or unreadable, as in a container without the device."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""


def _read_properties(directory: Path) -> dict[str, int]:
    entries = (line.partition(" ") for line in read_attribute(directory / "properties").splitlines())
    return {key: int(value) for key, _, value in entries if value.isdecimal()}


def _read_kfd_gpus(targets: Mapping[str, Target], root: Path) -> Iterator[GpuDevice]:
    for node in sorted((root / KFD_NODES_PATH).glob("[0-9]*"), key=lambda node: int(node.name)):
        properties = _read_properties(node)
        if not properties.get("simd_count"):
            continue
        version = properties.get("gfx_target_version", 0)
        gfx_name = format_gfx_name(version // 10000, version // 100 % 100, version % 100) if version else ""
        domain, location_id = properties.get("domain", 0), properties.get("location_id", 0)
        render_minor = properties.get("drm_render_minor")
        yield replace(
            identify_gpu(targets, f"{properties.get('device_id', 0):04x}", gfx_name),
            node=int(node.name),
            address=f"{domain:04x}:{location_id >> 8:02x}:{location_id >> 3 & 31:02x}.{location_id & 7}",
            driver="amdgpu",
            render_node=f"/dev/dri/renderD{render_minor}" if render_minor else "",
            link_lacks_atomics=bool(
                _read_properties(node / "io_links/0").get("flags", 0) & _NO_ATOMICS_LINK_FLAGS
            ),
        )


def _read_pci_gpus(targets: Mapping[str, Target], root: Path) -> Iterator[GpuDevice]:
    for device in sorted(root.glob("sys/bus/pci/devices/*")):
        if read_attribute(device / "vendor") != _AMD_VENDOR_ID:
            continue
        if read_attribute(device / "class").startswith(_GPU_PCI_CLASSES):
            driver_link = device / "driver"
            yield replace(
                identify_gpu(targets, read_attribute(device / "device").removeprefix("0x")),
                address=device.name,
                driver=driver_link.readlink().name if driver_link.is_symlink() else "",
                render_node=next((f"/dev/dri/{node.name}" for node in device.glob("drm/renderD*")), ""),
            )
