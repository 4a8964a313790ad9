import os
import shutil
import subprocess
import sys

import pytest

from tests.support.binary_factory import (
    read_files,
    write_tensile_files,
)
from tests.support.commands import REPOSITORY_ROOT
from tests.support.inspection import check_paths


def run_repack(tensile_directory, *args, status=0):
    command = [
        sys.executable,
        REPOSITORY_ROOT / "recipes/helpers/rocblas_repack.py",
        tensile_directory,
        *args,
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False), result.stderr
    return result.stdout + result.stderr


@pytest.fixture
def tensile_directory(code_objects, tmp_path):
    for target in ("gfx803", "gfx900", "gfx1030"):
        write_tensile_files(tmp_path / "original", target, code_objects, tuned=True)
    return shutil.copytree(tmp_path / "original", tmp_path / "copy", copy_function=os.link)


def test_result_equals_a_directory_built_without_tuned_logic(code_objects, tensile_directory, tmp_path):
    original_files = read_files(tmp_path / "original")
    output = run_repack(tensile_directory, "--targets", "gfx803", "gfx900:xnack-", "--prune", "gfx803")
    write_tensile_files(tmp_path / "expected", "gfx803", code_objects)
    write_tensile_files(tmp_path / "expected", "gfx900", code_objects, tuned=True)
    assert read_files(tensile_directory) == read_files(tmp_path / "expected")
    assert "removed TensileLibrary_Type_SS_gfx803.co" in output
    assert "gfx1030: removed all 5 files" in output
    assert read_files(tmp_path / "original") == original_files


def test_other_targets_are_retained_and_a_second_prune_fails(tensile_directory):
    run_repack(tensile_directory, "--prune", "gfx803")
    assert all(check_paths(arch, tensile_directory).is_compatible for arch in ("gfx803", "gfx900", "gfx1030"))
    assert "matches nothing" in run_repack(tensile_directory, "--prune", "gfx803", status=1)


@pytest.mark.parametrize(
    ("args", "expected_message"),
    [
        ("--prune gfx803 gfx1032", "no lazy index for gfx1032"),
        ("--prune gfx803 --targets gfx803 gfx1032", "no lazy index for gfx1032"),
        ("--prune gfx803 --targets gfx900", "excludes"),
        ("--prune gfx803 gfx1100", "no fallback logic"),
    ],
)
def test_invalid_arguments_modify_nothing(code_objects, tensile_directory, args, expected_message):
    original_files = read_files(
        write_tensile_files(tensile_directory, "gfx1100", code_objects, tuned=True, fallback=False)
    )
    assert expected_message in run_repack(tensile_directory, *args.split(), status=1)
    assert read_files(tensile_directory) == original_files
