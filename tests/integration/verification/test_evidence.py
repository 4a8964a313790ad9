"""Evidence is found by the key of its check, and a recorded failure stands until that check passes."""

import os
import sys

import pytest

from tests.support.commands import BUILDKIT_COMMAND
from tests.support.projects import REQUEST, write_files

TARGET_TABLE = "format: 1\ntargets: [{name: gfx803, chip: Polaris, wave-size: 64, variables: {BROKEN: %d}}]\n"
# The simulator does not cover this target, so these builds do not compile it.
GPU_REQUEST = ("--arch", "gfx1100", "--stack", "debian-13", "app")
SUITE = """
from cases import Case, CaseFailedError, GpuDevice
from thresholds import FAILING_DEVICE

def list_gpus():
    return [GpuDevice(0, "Stub", "gfx1100")]

def check_result(context):
    if FAILING_DEVICE == ("gpu" if context.gpu else "cpu"):
        raise CaseFailedError("wrong numbers", "planted")

CASES = [Case("custom case", check_result)]
"""
# Makes buildkit read its GPUs from the sysfs tree below the first argument.
MAIN_WITH_SYSFS = """
import pathlib, sys
from buildkit.cli import main
from buildkit.host import gpus
gpus.detect_gpus.__defaults__ = gpus.list_gpus.__defaults__ = (pathlib.Path(sys.argv.pop(1)),)
main()
"""


def write_recipe(project, **checks):
    project.write_recipe("app", package=['touch "$OUT/app.bin"'], checks={"device-code": False, **checks})


@pytest.fixture
def set_failing_device(project):
    """Gives the recipe a smoke suite from the user's recipe directory."""
    write_recipe(project, smoke="custom")
    project.write_files({"recipes/smoke/suite_custom.py": SUITE})
    return lambda device: project.write_files(
        {"recipes/smoke/thresholds.py": f"FAILING_DEVICE = {device!r}\n"}
    )


def test_a_change_to_the_targets_variables_repeats_the_load_check(project):
    write_recipe(project, load=[{"run": 'test "$BROKEN" = 0'}])
    project.write_files({"recipes/targets.yaml": TARGET_TABLE % 0})
    assert "loaded     passed" in project.build_components("app").stdout
    project.write_files({"recipes/targets.yaml": TARGET_TABLE % 1})
    assert "failed a check" in project.run_buildkit("run", *REQUEST, "app", "--", "true", status=1).stderr
    assert "loaded     failed" in project.build_components("app", status=1).stdout


def test_the_modification_time_of_evidence_does_not_select_it(project):
    for script, status in (("true", 0), ("false", 1)):
        write_recipe(project, load=[{"run": script}])
        project.build_components("app", status=status)
    evidence_paths = list(project.workspace.cache_directory.glob("store/*/evidence/loaded-*.json"))
    assert len(evidence_paths) == 2
    for script, status in (("false", 1), ("true", 0)):
        write_recipe(project, load=[{"run": script}])
        for path in evidence_paths:
            is_current = ('"failed"' in path.read_text()) == bool(status)
            os.utime(path, (1, 1) if is_current else None)
        project.run_buildkit("run", *REQUEST, "app", "--", "true", status=status)


def test_a_recipe_can_bring_its_own_smoke_suite(project, set_failing_device):
    set_failing_device(None)
    assert "loaded     passed   2 passed" in project.run_buildkit("build", *GPU_REQUEST).stdout
    assert "custom case" in project.run_buildkit("smoke", *GPU_REQUEST, "--device", "cpu").stdout
    set_failing_device("cpu")
    assert (
        "custom case: wrong numbers: planted" in project.run_buildkit("build", *GPU_REQUEST, status=1).stdout
    )


def test_a_gpu_failure_stands_without_the_gpu_until_the_check_passes(project, set_failing_device, tmp_path):
    write_files(
        tmp_path, {"sys/class/kfd/kfd/topology/nodes/1/properties": "simd_count 4\ngfx_target_version 110000"}
    )

    def build_app(has_gpu, status):
        project.workspace.program = (
            [sys.executable, "-c", MAIN_WITH_SYSFS, tmp_path] if has_gpu else BUILDKIT_COMMAND
        )
        return project.run_buildkit("build", *GPU_REQUEST, status=status).stdout

    set_failing_device("gpu")
    assert "gpu        not run" in build_app(has_gpu=False, status=0)
    assert "gpu        failed" in build_app(has_gpu=True, status=1)
    assert "gpu        failed" in build_app(has_gpu=False, status=1)
    assert not list(project.directory.glob("dist/**/app.bin"))
    assert "failed a check" in project.run_buildkit("run", *GPU_REQUEST, "--", "true", status=1).stderr
    set_failing_device(None)
    assert "gpu        failed" in build_app(has_gpu=False, status=1)
    assert "gpu        passed" in build_app(has_gpu=True, status=0)
    build_app(has_gpu=False, status=0)
