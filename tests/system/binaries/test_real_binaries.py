"""Debian's ROCm libraries and clang 21's bundles, compared with the toolchain's listings."""

from collections import defaultdict

import pytest

from buildkit.binaries.scan import inspect_paths
from tests.support.commands import run_buildkit
from tests.support.gemm_trace import trace_gemm_kernels
from tests.support.inspection import check_paths, run_inspect
from tests.support.rootfs import run_in_rootfs
from tests.support.toolchains import download_debian_package

pytestmark = pytest.mark.slow


@pytest.fixture
def rootfs(get_toolchain_rootfs):
    return get_toolchain_rootfs("debian-rocm-6.4")


@pytest.mark.parametrize("name", ["rocblas", "rocfft", "rocrand", "rocsolver", "rocsparse"])
def test_bundles_match_roc_obj_ls(rootfs, get_toolchain_rootfs, tmp_path, name):
    library = min(rootfs.glob(f"usr/lib/x86_64-linux-gnu/lib{name}.so.*")).resolve()
    listing = run_in_rootfs(
        get_toolchain_rootfs("debian-13"),
        "roc-obj-ls /library",
        tmp_path,
        read_only_mounts={library: "/library"},
    )
    bundles = defaultdict(set)
    for bundle_index, label, _ in (line.split() for line in listing.splitlines() if "amdhsa" in line):
        bundles[bundle_index].add(label.partition("--")[2])
    assert bundles
    assert inspect_paths([library]).files[0].bundles == tuple(bundles.values())


@pytest.mark.parametrize("version", [2, 3])
def test_compressed_bundles_match_the_offload_bundler(rootfs, tmp_path, version):
    (tmp_path / "k.hip").write_text("#include <hip/hip_runtime.h>\n__global__ void k() {}\n")
    flags = "--offload-compress -mcode-object-version=6 --offload-arch=gfx803,gfx906:xnack-,gfx10-3-generic"
    script = f"""
        export COMPRESSED_BUNDLE_FORMAT_VERSION={version}
        hipcc {flags} -fPIC -shared k.hip -o libk.so
        llvm-objcopy-21 -O binary --only-section=.hip_fatbin libk.so k.hipfb
        clang-offload-bundler-21 --list --type=o --input=k.hipfb
    """
    expected_targets = {
        line.partition("--")[2]
        for line in run_in_rootfs(rootfs, script, tmp_path).split()
        if "amdhsa" in line
    }
    assert (tmp_path / "k.hipfb").read_bytes()[:5] == b"CCOB" + bytes([version])
    files = run_inspect(tmp_path / "libk.so", tmp_path / "k.hipfb")["files"]
    assert [set(file["targets"]) for file in files] == [expected_targets, expected_targets]
    compatibility = {
        arch: check_paths(arch, tmp_path / "libk.so").is_compatible
        for arch in ("gfx803", "gfx1035", "gfx1010")
    }
    assert compatibility == {"gfx803": True, "gfx1035": True, "gfx1010": False}


def test_debian_rocblas_5_selects_assembly_kernels_and_is_rejected(get_toolchain_rootfs, tmp_path):
    rootfs = get_toolchain_rootfs("debian-13")
    download_debian_package("debian-13", "librocblas0", tmp_path)
    members = "'*/librocblas.so*' '*/TensileLibrary.dat' '*gfx803*'"
    run_in_rootfs(
        rootfs, f"dpkg-deb --fsys-tarfile *.deb | tar -x --no-same-owner --wildcards {members}", tmp_path
    )
    library_directory = tmp_path / "usr/lib/x86_64-linux-gnu"
    assert any(
        trace.uses_assembly_kernel
        for trace in trace_gemm_kernels(rootfs, library_directory, None, "gfx803", tmp_path)
    )
    (problem,) = check_paths("gfx803", library_directory).problems
    assert "assembly GEMM kernels" in problem.message


def test_debian_migraphx_has_no_code_for_gfx1103(rootfs, tmp_path):
    deb = download_debian_package("debian-rocm-6.4", "migraphx-tools", tmp_path)
    output = run_buildkit("inspect", deb, "--arch", "gfx1103", status=1).stdout
    assert [
        line
        for line in output.splitlines()
        if "libmigraphx_device.so" in line and "no code for gfx1103" in line
    ]
    assert run_inspect(deb, "--arch", "gfx1102")["runs"] is True


def test_inspects_a_complete_rocm_installation(rootfs):
    library_directory = rootfs / "usr/lib/x86_64-linux-gnu"
    result = check_paths("gfx1030", library_directory)
    assert result.is_compatible
    assert [note.path for note in result.notes] == [str(library_directory / "hipblaslt/library")]
    assert check_paths("gfx1032", library_directory).override == "10.3.0"
