"""ROCm's C libraries, through ctypes."""

from __future__ import annotations

import ctypes
import os
import re
from pathlib import Path
from typing import Any

from cases import CaseFailedError, GpuDevice

_SONAME_VERSIONS = range(9, -1, -1)
_HIP_ERROR_NO_DEVICE = 100
# More than any release's hipDeviceProp_t, which always starts with the name.
_PROPERTIES_BYTES, _NAME_BYTES = 8192, 256


def find_library(stem: str) -> ctypes.CDLL | None:
    """Load the library that a program would get here, with every symbol resolved."""
    rocm_directory = Path(os.environ.get("ROCM_PATH") or "/opt/rocm")
    sonames = [f"lib{stem}.so.{version}" for version in _SONAME_VERSIONS]
    # The loader tries its whole path for one name before the next, so LD_LIBRARY_PATH goes first here.
    directories = [Path(entry) for entry in os.environ.get("LD_LIBRARY_PATH", "").split(":") if entry]
    candidates = [
        *list_mapped_paths(stem),
        *(str(directory / soname) for directory in directories for soname in sonames),
        *sonames,
        *(str(rocm_directory / "lib" / soname) for soname in sonames),
    ]
    for candidate in candidates:
        try:
            return ctypes.CDLL(candidate, mode=os.RTLD_NOW)
        except OSError as error:
            if not str(error).startswith(f"{candidate}: cannot open shared object file"):
                raise CaseFailedError("does not load", str(error)) from None
    return None


def list_mapped_paths(stem: str) -> list[str]:
    """Return the files of the library `stem` that this process has loaded."""
    return re.findall(rf" (/.*/lib{stem}\.so[.\d]*)$", Path("/proc/self/maps").read_text(), re.MULTILINE)


class Library:
    """A library whose functions return 0 for success."""

    def __init__(self, stem: str) -> None:
        handle = find_library(stem)
        if not handle:
            raise CaseFailedError("missing", f"lib{stem}.so is not installed")
        self.handle = handle

    def call_function(self, name: str, *arguments: Any) -> None:
        status = getattr(self.handle, name)(*arguments)
        if status:
            raise CaseFailedError("error", f"{name} returned status {status}")

    def create_object(self, name: str, *arguments: Any) -> ctypes.c_void_p:
        """Call a function that returns a pointer through its first parameter."""
        pointer = ctypes.c_void_p()
        self.call_function(name, ctypes.byref(pointer), *arguments)
        return pointer


def list_hip_gpus() -> list[GpuDevice]:
    hip = Library("amdhip64")
    device_count = ctypes.c_int()
    status = hip.handle.hipGetDeviceCount(ctypes.byref(device_count))
    if status == _HIP_ERROR_NO_DEVICE or (status and not os.access("/dev/kfd", os.R_OK | os.W_OK)):
        return []
    if status:
        raise CaseFailedError("error", f"hipGetDeviceCount returned status {status}")
    gpus = []
    for index in range(device_count.value):
        properties = ctypes.create_string_buffer(_PROPERTIES_BYTES)
        hip.call_function("hipGetDeviceProperties", properties, index)
        # The offset of gcnArchName differs between releases.
        target = re.search(rb"gfx[0-9a-f]+(:\w+[+-])*", properties.raw[_NAME_BYTES:])
        name = properties.value.decode(errors="replace")
        gpus.append(GpuDevice(index, name, target[0].decode() if target else ""))
    return gpus
