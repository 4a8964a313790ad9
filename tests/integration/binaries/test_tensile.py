"""Each kind of defect in a Tensile directory is detected, on disk and in a wheel."""

from pathlib import Path

import pytest

from tests.support.binary_factory import (
    ASSEMBLY_KERNEL,
    SOURCE_KERNEL,
    build_bundle,
    build_hardware_table,
    build_logic,
    build_matching_table,
    build_solution,
    build_wheel,
    compress_bundle,
    read_files,
    write_file,
    write_tensile_files,
)
from tests.support.inspection import check_paths

FALLBACK_STEM = "TensileLibrary_Type_SS_fallback"
INDEX_NAME = "TensileLibrary_lazy_gfx803.dat"


@pytest.fixture
def tensile_directory(code_objects, tmp_path):
    path = tmp_path / "torch/lib/rocblas/library"
    write_tensile_files(path, "gfx900", code_objects, tuned=True)
    return write_tensile_files(path, "gfx803", code_objects)


@pytest.fixture(params=["directory", "wheel"])
def list_defects(request, tmp_path):
    def list_messages(arch="gfx803"):
        path = tmp_path / "torch"
        if request.param == "wheel":
            path = write_file(tmp_path / "torch.whl", build_wheel(read_files(path)))
        return [
            f"{Path(problem.path).name}: {problem.message}" for problem in check_paths(arch, path).problems
        ]

    return list_messages


def test_complete_directory_is_compatible(tensile_directory, list_defects):
    assert list_defects("gfx803") == list_defects("gfx900") == []


def test_detects_a_missing_index(tensile_directory, list_defects):
    (tensile_directory / INDEX_NAME).unlink()
    assert list_defects() == ["library: has no Tensile index for gfx803 (it has gfx900)"]


@pytest.mark.parametrize(
    "name", [f"{FALLBACK_STEM}.dat", f"{FALLBACK_STEM}_gfx803.hsaco", "Kernels.so-000-gfx803.hsaco"]
)
def test_detects_a_missing_file(tensile_directory, list_defects, name):
    (tensile_directory / name).unlink()
    (defect,) = list_defects()
    assert defect.startswith(f"{name}: is missing")


@pytest.mark.parametrize("name", [INDEX_NAME, f"{FALLBACK_STEM}_gfx803.hsaco"])
def test_truncated_file_affects_only_its_target(tensile_directory, list_defects, name):
    write_file(tensile_directory / name, (tensile_directory / name).read_bytes()[:-20])
    assert list_defects()[0].startswith(f"{name}: is truncated or corrupt")
    assert list_defects("gfx900") == []


def test_detects_a_file_renamed_from_another_target(code_objects, tensile_directory, list_defects):
    write_file(tensile_directory / f"{FALLBACK_STEM}_gfx803.hsaco", code_objects["gfx900"])
    assert list_defects() == [f"{FALLBACK_STEM}_gfx803.hsaco: has no code for gfx803 (it has gfx900)"]


def test_detects_a_missing_kernel(code_objects, tensile_directory, list_defects):
    write_file(tensile_directory / f"{FALLBACK_STEM}_gfx803.hsaco", code_objects["gfx803", "other"])
    assert list_defects() == [
        f"{FALLBACK_STEM}.dat: 1 of the 1 kernels that it refers to have no code for gfx803"
    ]


def test_detects_unpruned_assembly_logic(code_objects, tensile_directory, list_defects):
    write_tensile_files(tensile_directory, "gfx803", code_objects, tuned=True)
    assert list_defects() == [
        f"{INDEX_NAME}: selects 1 assembly GEMM kernels, known to give wrong results on gfx803"
    ]


def test_detects_missing_fallback_kernels(code_objects, tensile_directory, list_defects):
    write_tensile_files(tensile_directory, "gfx900", code_objects, tuned=True, fallback=False)
    assert list_defects("gfx900") == ["TensileLibrary_lazy_gfx900.dat: has no fallback kernels for gfx900"]


def test_index_copied_from_another_target_uses_only_its_catch_all_row(
    code_objects, tensile_directory, list_defects
):
    (tensile_directory / "TensileLibrary_lazy_gfx900.dat").rename(
        tensile_directory / "TensileLibrary_lazy_gfx1030.dat"
    )
    write_file(tensile_directory / "Kernels.so-000-gfx1030.hsaco", code_objects["gfx1030", "helper"])
    assert list_defects("gfx1030") == [
        f"{FALLBACK_STEM}_gfx1030.hsaco: is missing, and is needed for gfx1030"
    ]


def test_reads_kernels_in_a_compressed_bundle(code_objects, tensile_directory, list_defects):
    large_bundle = build_bundle(
        {"gfx803": code_objects["gfx803"], "gfx900": code_objects["gfx900"] + bytes(2 << 20)}
    )
    write_file(tensile_directory / "TensileLibrary_Type_SS_gfx900.co", compress_bundle(large_bundle))
    assert list_defects("gfx900") == []


def test_file_for_one_xnack_mode_does_not_satisfy_the_other(code_objects, tensile_directory, list_defects):
    (tensile_directory / f"{FALLBACK_STEM}_gfx900.hsaco").unlink()
    write_file(tensile_directory / f"{FALLBACK_STEM}_gfx900-xnack-.hsaco", code_objects["gfx900:xnack-"])
    assert list_defects("gfx900:xnack-") == []
    assert "is missing" in list_defects("gfx900:xnack+")[0]


def test_target_subdirectory_takes_precedence(code_objects, tensile_directory, list_defects):
    write_tensile_files(tensile_directory / "gfx803", "gfx803", code_objects, tuned=True)
    assert "assembly" in list_defects()[0]
    assert list_defects("gfx900") == []


@pytest.mark.parametrize(("tuned_target", "defect"), [("gfx900", None), ("gfx803", "assembly")])
def test_checks_an_index_shared_by_all_targets(code_objects, list_defects, tmp_path, tuned_target, defect):
    rows = build_hardware_table(tuned_target, build_matching_table(1), {"type": "Single", "index": 2})
    index = build_logic(rows, build_solution(1, ASSEMBLY_KERNEL), build_solution(2, SOURCE_KERNEL))
    write_file(tmp_path / "torch/library/TensileLibrary.dat", index)
    write_file(tmp_path / "torch/library/Kernels.so-000-gfx803.hsaco", code_objects["gfx803"])
    assert [defect in message for message in list_defects()] == ([True] if defect else [])
    assert "is missing" in list_defects("gfx1030")[0]


def test_yaml_index_is_rejected_as_unchecked(tensile_directory, list_defects):
    (tensile_directory / INDEX_NAME).rename(tensile_directory / "TensileLibrary.yaml")
    assert list_defects() == ["TensileLibrary.yaml: is a YAML index, which cannot be checked"]


def test_directory_must_be_on_the_rocblas_search_path(code_objects, tensile_directory, list_defects):
    library = write_file(
        tensile_directory.parents[1] / "librocblas.so.4", code_objects.build_library("gfx803")
    )
    assert list_defects() == []
    library.rename(tensile_directory.parents[2] / library.name)
    assert list_defects()[0].startswith("librocblas.so.4: finds no Tensile directory")


def test_rocblas_is_checked_with_its_adjacent_directory(code_objects, tensile_directory):
    library = write_file(
        tensile_directory.parents[1] / "librocblas.so.4", code_objects.build_library("gfx803")
    )
    assert check_paths("gfx803", library).is_compatible
    write_tensile_files(tensile_directory, "gfx803", code_objects, tuned=True)
    assert "assembly" in check_paths("gfx803", library).problems[0].message
