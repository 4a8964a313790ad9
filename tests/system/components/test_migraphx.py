"""The checks of the MIGraphX recipe, on Debian's binaries. Debian's archive does not serve its source."""

import json
import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


def test_the_device_library_is_inspected_and_argmax_is_correct_on_the_reference_target(
    get_toolchain_rootfs, create_workspace
):
    get_toolchain_rootfs("debian-rocm-6.4")
    workspace = create_workspace()
    shutil.copy(Path(__file__).parent / "debians-migraphx.yaml", workspace.recipe_path.parent)
    request = ["build", "debians-migraphx", "--stack", "debian-rocm-6.4", "--arch"]

    failure_report = workspace.run_buildkit(*request, "gfx1103", status=1).stdout
    assert "libmigraphx_device.so" in failure_report
    assert "has no code for gfx1103" in failure_report

    assert workspace.run_buildkit(*request, "gfx1030").stdout.count("  passed  ") == 2
    record = json.loads(next(workspace.directory.glob("dist/*/gfx1030/*.manifest.json")).read_text())
    cases = {case["name"]: case["status"] for case in record["evidence"][1]["smoke"]["cases"]}
    assert cases["argmax"] == "passed"
