"""The real librocblas, before and after rocblas_repack.py."""

import os
import shutil
import sys

import pytest

from tests.support.commands import REPOSITORY_ROOT, run_checked
from tests.support.gemm_trace import trace_gemm_kernels
from tests.support.inspection import check_paths


@pytest.mark.slow
def test_repacked_rocblas_selects_only_source_kernels(get_toolchain_rootfs, tmp_path):
    rootfs = get_toolchain_rootfs("debian-rocm-6.4")
    library_directory = rootfs / "usr/lib/x86_64-linux-gnu"
    library, (original_directory,) = (
        library_directory / "librocblas.so.4",
        library_directory.glob("rocblas/*/library"),
    )
    assert "assembly GEMM kernels" in check_paths("gfx803", library).problems[0].message
    traces = trace_gemm_kernels(rootfs, library_directory, None, "gfx803", tmp_path)
    assert any(trace.uses_assembly_kernel for trace in traces)

    symlink_directory = shutil.copytree(original_directory, tmp_path / "links", copy_function=os.symlink)
    run_checked(
        sys.executable,
        REPOSITORY_ROOT / "recipes/helpers/rocblas_repack.py",
        symlink_directory,
        "--targets",
        "gfx803",
        "--prune",
        "gfx803",
    )
    repacked_directory = shutil.copytree(symlink_directory, tmp_path / "repacked")
    assert check_paths("gfx803", library, repacked_directory).is_compatible
    assert [
        trace
        for trace in trace_gemm_kernels(rootfs, library_directory, repacked_directory, "gfx803", tmp_path)
        if not trace.uses_source_kernel
    ] == []

    # rocBLAS and inspect must agree on the missing file.
    (deleted_file,) = repacked_directory.glob("*_SS_*_Ailk_Bljk_*_fallback_gfx803.hsaco")
    deleted_file.unlink()
    assert [problem.path for problem in check_paths("gfx803", library, repacked_directory).problems] == [
        str(deleted_file)
    ]
    failed_traces = [
        trace
        for trace in trace_gemm_kernels(rootfs, library_directory, repacked_directory, "gfx803", tmp_path)
        if not trace.uses_source_kernel
    ]
    assert {(trace.data_type, trace.layout) for trace in failed_traces} == {("fp32", "NN")}
