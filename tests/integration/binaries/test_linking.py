"""Library resolution, compared with the host's dynamic loader."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from buildkit.binaries.linking import find_tensile_directory, resolve_linked_libraries
from tests.support.binary_factory import (
    write_file,
)


def link_library(path, *flags):
    path.parent.mkdir(parents=True, exist_ok=True)
    command = ["gcc", "-shared", "-nostdlib", "-xc", "/dev/null", "-xnone", "-Wl,--no-as-needed", *flags]
    subprocess.run([*command, f"-Wl,-soname,{path.name}", "-o", path], check=True, capture_output=True)
    return path


@pytest.mark.parametrize("dtags_option", ["--enable-new-dtags", "--disable-new-dtags"])
@pytest.mark.parametrize("has_library_path", [False, True])
def test_resolution_matches_ldd(tmp_path, dtags_option, has_library_path):
    for directory in ("rpath", "library_path"):
        link_library(
            tmp_path / directory / "libmiddle.so", link_library(tmp_path / directory / "libleaf.so", "-lm")
        )
    top_library = link_library(
        tmp_path / "bin/libtop.so",
        tmp_path / "rpath/libmiddle.so",
        f"-Wl,{dtags_option},-rpath,$ORIGIN/../rpath",
    )
    environment = {"LD_LIBRARY_PATH": str(tmp_path / "library_path")} if has_library_path else {}
    ldd = subprocess.run(
        ["ldd", top_library], env={"PATH": os.environ["PATH"], **environment}, capture_output=True, text=True
    )
    ldd_entries = re.findall(r"(\S+) => (\S+)", ldd.stdout)
    expected = {name: None if path == "not" else Path(path).resolve() for name, path in ldd_entries}
    libraries = resolve_linked_libraries(top_library, environment=environment)
    assert len(expected) >= 2
    assert {
        name: library.path for name, library in libraries.items() if not name.startswith("ld-")
    } == expected


def test_resolves_libraries_inside_a_sysroot(tmp_path):
    rocblas = link_library(tmp_path / "opt/rocm-6.4/lib/librocblas.so.4")
    top_library = link_library(tmp_path / "usr/lib/libtop.so", rocblas, "-lm")
    (tmp_path / "opt/rocm").symlink_to("/opt/rocm-6.4")
    write_file(tmp_path / "etc/ld.so.conf", b"include ld.so.conf.d/*.conf\ninclude /etc/ld.so.conf\n")
    write_file(tmp_path / "etc/ld.so.conf.d/rocm.conf", b"/lib32\n/opt/rocm/lib  # ROCm\n")
    write_file(tmp_path / "lib32/librocblas.so.4", b"\x7fELF\1\1" + bytes(60))
    libraries = resolve_linked_libraries(top_library, root=tmp_path, environment={})
    assert (libraries["librocblas.so.4"].path, libraries["librocblas.so.4"].needed_by) == (
        rocblas,
        top_library,
    )
    assert libraries["libm.so.6"].path is None


def test_tensile_directory_search_order(tmp_path):
    library = write_file(tmp_path / "lib/librocblas.so.4.4", b"")

    def find_directory(**environment):
        return find_tensile_directory(library, root=tmp_path, environment=environment)

    assert find_directory() is None
    for name in ("lib/rocblas/library", "lib/rocblas/4.4.1/library"):
        (tmp_path / name).mkdir(parents=True)
        assert find_directory() == tmp_path / name
    (tmp_path / "lib/rocblas/5.1.0/library").mkdir(parents=True)
    assert find_directory() == tmp_path / "lib/rocblas/4.4.1/library"
    assert find_directory(ROCBLAS_TENSILE_LIBPATH="/lib/rocblas/library") == tmp_path / "lib/rocblas/library"
    assert find_directory(ROCBLAS_TENSILE_LIBPATH="/missing") is None
