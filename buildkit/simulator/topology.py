"""The files by which ROCm finds GPUs. The preload library redirects paths under /sys and /dev to them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from buildkit.catalog.target import Arch, Target
from buildkit.errors import InvalidInputError

AMD_VENDOR_ID = 0x1002
FIRST_GPU_ID = 4096
FIRST_RENDER_MINOR = 128
FIRST_SIMD_ID = 1 << 31
VRAM_BYTES = 8 << 30

HEAP_TYPE_SYSTEM, HEAP_TYPE_PUBLIC_VRAM, HEAP_TYPE_PRIVATE_VRAM = 0, 1, 2
LINK_TYPE_PCIE = 2
CACHE_TYPE_GPU_DATA = 0b1001
# Reported for every generation, because only this doorbell type can wake the library's command processor.
CAPABILITY_LEGACY_AQL_DOORBELL = 1 << 12


@dataclass(frozen=True)
class Generation:
    family_id: int  # AMDGPU_FAMILY_* in amdgpu_drm.h
    shader_engine_count: int
    arrays_per_engine: int
    compute_units_per_array: int
    simds_per_compute_unit: int
    waves_per_simd: int
    firmware_version: int


# By major version. gfx8 is an RX 580, whose 36 compute units also select MIOpen's database.
GENERATIONS = {
    8: Generation(130, 4, 1, 9, 4, 10, 730),
    9: Generation(141, 4, 1, 16, 4, 10, 469),
    10: Generation(143, 2, 2, 10, 2, 16, 151),
    11: Generation(145, 2, 2, 8, 2, 16, 2280),
    12: Generation(152, 2, 2, 8, 2, 16, 2280),
}
# Where the first PCI id of the target table is not that of the first card.
DEVICE_IDS = {"gfx803": 0x67DF}


def write_topology(directory: Path, archs: Sequence[Arch]) -> None:
    """Describes the CPU and one GPU for each of `archs`, in order, in a new or empty `directory`.

    Feature settings such as `xnack+` are not modelled.
    """
    targets = [arch.target for arch in archs]
    topology_directory = directory / "sys/devices/virtual/kfd/kfd/topology"
    _write_file(topology_directory / "generation_id", "1")
    _write_properties(topology_directory / "system_properties", platform_oem=0, platform_id=0, platform_rev=0)
    _write_cpu_node(topology_directory / "nodes/0", targets)
    for index, target in enumerate(targets):
        _write_gpu_node(topology_directory / f"nodes/{index + 1}", index, target)
        _write_file(directory / f"dev/dri/renderD{FIRST_RENDER_MINOR + index}", "")
    _write_file(directory / "dev/kfd", "")
    _write_file(directory / "sys/module/amdgpu/initstate", "live")
    class_link = directory / "sys/class/kfd"
    class_link.parent.mkdir()
    class_link.symlink_to("../devices/virtual/kfd")
    _write_file(directory / "gpus", "\n".join(_format_gpu_record(*item) for item in enumerate(targets)))


def _format_gpu_record(index: int, target: Target) -> str:
    """One line for `load_gpus` in native/driver/gpus.cpp."""
    fields = (
        target.name,
        FIRST_GPU_ID + index,
        FIRST_RENDER_MINOR + index,
        _get_device_id(target),
        _get_generation(target).family_id,
        int(target.integrated),
        VRAM_BYTES,
        f"Simulated {target.cards[0] if target.cards else target.name}",
    )
    return " ".join(map(str, fields))


def _write_cpu_node(node_directory: Path, targets: Sequence[Target]) -> None:
    # ROCr treats a link from the CPU as a large BAR, and then loads code with memcpy instead of a kernel.
    linked_nodes = [index + 1 for index, target in enumerate(targets) if target.integrated]
    _write_file(node_directory / "gpu_id", "0")
    _write_properties(
        node_directory / "properties",
        cpu_cores_count=os.cpu_count() or 1,
        mem_banks_count=1,
        io_links_count=len(linked_nodes),
    )
    _write_properties(
        node_directory / "mem_banks/0/properties",
        heap_type=HEAP_TYPE_SYSTEM,
        size_in_bytes=os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
    )
    for link_index, node in enumerate(linked_nodes):
        _write_link(node_directory / f"io_links/{link_index}", node_from=0, node_to=node)


def _write_gpu_node(node_directory: Path, index: int, target: Target) -> None:
    generation = _get_generation(target)
    major, minor, stepping = map(int, target.version.split("."))
    array_count = generation.shader_engine_count * generation.arrays_per_engine
    simd_id_base = FIRST_SIMD_ID + index * 4096
    _write_file(node_directory / "gpu_id", str(FIRST_GPU_ID + index))
    _write_properties(
        node_directory / "properties",
        cpu_cores_count=0,
        simd_count=array_count * generation.compute_units_per_array * generation.simds_per_compute_unit,
        mem_banks_count=1,
        caches_count=1,
        io_links_count=1,
        simd_id_base=simd_id_base,
        max_waves_per_simd=generation.waves_per_simd,
        lds_size_in_kb=64,
        wave_front_size=target.wave_size,
        array_count=array_count,
        simd_arrays_per_engine=generation.arrays_per_engine,
        cu_per_simd_array=generation.compute_units_per_array,
        simd_per_cu=generation.simds_per_compute_unit,
        max_slots_scratch_cu=32,
        gfx_target_version=major * 10000 + minor * 100 + stepping,
        vendor_id=AMD_VENDOR_ID,
        device_id=_get_device_id(target),
        location_id=(index + 1) << 8,
        drm_render_minor=FIRST_RENDER_MINOR + index,
        num_sdma_engines=2,
        num_sdma_queues_per_engine=2,
        num_cp_queues=24,
        max_engine_clk_fcompute=1340,
        fw_version=generation.firmware_version,
        sdma_fw_version=58,
        capability=CAPABILITY_LEGACY_AQL_DOORBELL,
        num_xcc=1,
    )
    _write_properties(
        node_directory / "mem_banks/0/properties",
        heap_type=HEAP_TYPE_PUBLIC_VRAM if target.integrated else HEAP_TYPE_PRIVATE_VRAM,
        size_in_bytes=VRAM_BYTES,
        width=256,
        mem_clk_max=2000,
    )
    # ROCr asserts that a GPU has a cache.
    _write_properties(
        node_directory / "caches/0/properties",
        processor_id_low=simd_id_base,
        level=1,
        size=16,
        cache_line_size=64,
        type=CACHE_TYPE_GPU_DATA,
    )
    _write_link(node_directory / "io_links/0", node_from=index + 1, node_to=0)


def _get_generation(target: Target) -> Generation:
    major = int(target.version.partition(".")[0])
    if major not in GENERATIONS:
        known_names = ", ".join(f"gfx{version}" for version in GENERATIONS)
        raise InvalidInputError(
            f"the simulator cannot describe {target.name}", f"It describes {known_names}."
        )
    return GENERATIONS[major]


def _get_device_id(target: Target) -> int:
    return DEVICE_IDS.get(target.name) or int(target.pci_ids[0] if target.pci_ids else "0", 16)


def _write_link(link_directory: Path, node_from: int, node_to: int) -> None:
    _write_properties(
        link_directory / "properties",
        type=LINK_TYPE_PCIE,
        node_from=node_from,
        node_to=node_to,
        weight=20,
        flags=1,
    )


def _write_properties(path: Path, **properties: int) -> None:
    _write_file(path, "\n".join(f"{name} {value}" for name, value in properties.items()))


def _write_file(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n")
