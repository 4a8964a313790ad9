"""Parses saved `rocminfo` output. Indentation and line breaks are optional, since forums remove them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import batched

from buildkit.catalog.target import GFX, Target
from buildkit.host.gpus import GpuDevice, identify_gpu

_GPU_NAME_FIELD = re.compile(rf"\bName:\s*({GFX})\b")
_AGENT_HEADER = re.compile(r"\bAgent \d")
_AGENT_LIST_MARKER = re.compile(r"\bDevice Type:\s*CPU|\bHSA Agents\b")


def has_agent_list(text: str) -> bool:
    return bool(_GPU_NAME_FIELD.search(text) or _AGENT_LIST_MARKER.search(text))


def parse_gpus(text: str, targets: Mapping[str, Target]) -> list[GpuDevice]:
    return [
        _parse_agent(gfx_name, _AGENT_HEADER.split(following_text)[0], targets)
        for gfx_name, following_text in batched(_GPU_NAME_FIELD.split(text)[1:], 2, strict=True)
    ]


def _parse_agent(gfx_name: str, agent_text: str, targets: Mapping[str, Target]) -> GpuDevice:
    def find_field(pattern: str) -> str:
        match = re.search(pattern, agent_text, re.MULTILINE)
        return match[1].strip() if match else ""

    pci_id = find_field(r"Chip ID:\s*\d+\s*\(0x(\w+)\)").lower()
    # An override changes the gfx name, but not the chip id.
    gpu = identify_gpu(targets, pci_id)
    if not gpu.target:
        gpu = identify_gpu(targets, pci_id, gfx_name)
    node = find_field(r"\bNode:\s*(\d{1,4})")
    return replace(
        gpu,
        name=find_field(r"Marketing Name:(.*?)(?:Vendor Name:|$)") or gpu.name,
        node=int(node) if node else None,
        override_target="" if gfx_name == gpu.target else gfx_name,
    )
