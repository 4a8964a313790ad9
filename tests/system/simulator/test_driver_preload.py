"""The library does not affect programs that inherit it, and loads on hosts older than the stack."""

import json
import re

import pytest

# Ubuntu 22.04's.
OLDEST_GLIBC_VERSION = (2, 35)

LIST_DEVICES = """
import json, os
paths = ["/dev/kfd", "/dev/dri/renderD129", "/dev/dri/renderD130", "/dev/dri/card0", "/sys/class/drm"]
print(json.dumps({
    "existing": [path for path in paths if os.path.exists(path) or os.access(path, os.R_OK)],
    "render_nodes": sorted(os.listdir("/dev/dri")),
    "nodes": sorted(os.listdir("/sys/class/kfd/kfd/topology/nodes")),
    "state": open("/sys/module/amdgpu/initstate").read(),
}))
"""

USE_OTHER_FILES = """
import ctypes, errno, fcntl, os, stat, termios
os.umask(0)
os.close(os.open("created", os.O_CREAT | os.O_WRONLY, 0o604))
assert stat.S_IMODE(os.stat("created").st_mode) == 0o604
libc = ctypes.CDLL(None, use_errno=True)
assert (libc.open(None, 0), ctypes.get_errno()) == (-1, errno.EFAULT)
assert len(os.listdir("/proc/self/task")) == 1
assert "gpu-memory" not in open("/proc/self/maps").read()

os.open("/dev/kfd", os.O_RDWR)
reader, writer = os.pipe()
os.write(writer, b"abc")
assert fcntl.ioctl(reader, termios.FIONREAD, bytes(4))[0] == 3
AMDKFD_IOC_GET_VERSION = 0x80084B01
assert (libc.ioctl(reader, AMDKFD_IOC_GET_VERSION, bytes(8)), ctypes.get_errno()) == (-1, errno.ENOTTY)
"""


@pytest.fixture(scope="module")
def library_headers(toolchain):
    result = toolchain.run("sh", "-c", 'objdump --private-headers --dynamic-syms "$LD_PRELOAD"')
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_only_the_topology_is_visible(toolchain):
    result = toolchain.run("python3", "-c", LIST_DEVICES, target_names=("gfx1036", "gfx803"))
    assert json.loads(result.stdout) == {
        "existing": ["/dev/kfd", "/dev/dri/renderD129"],
        "render_nodes": ["renderD128", "renderD129"],
        "nodes": ["0", "1", "2"],
        "state": "live\n",
    }


def test_other_files_and_ioctls_are_unaffected(toolchain):
    result = toolchain.run("python3", "-c", USE_OTHER_FILES)
    assert (result.returncode, result.stderr) == (0, "")


def test_library_needs_only_an_old_glibc(library_headers):
    needed_libraries = set(re.findall(r"NEEDED +(\S+)", library_headers))
    assert needed_libraries <= {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"}
    assert "GLIBC_ABI" not in library_headers
    imports = re.findall(r"\(GLIBC_(\d+)\.(\d+)[.\d]*\) +(\S+)", library_headers)
    assert imports
    assert [name for major, minor, name in imports if (int(major), int(minor)) > OLDEST_GLIBC_VERSION] == []


def test_library_exports_no_cxx_symbol(library_headers):
    assert " ioctl\n" in library_headers
    assert re.findall(r" (?:_Z|__cxa_throw|_Unwind|__isoc23)\S*", library_headers) == []
