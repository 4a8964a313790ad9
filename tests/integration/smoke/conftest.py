import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.commands import REPOSITORY_ROOT, run_checked

DRIVER_PATH = REPOSITORY_ROOT / "recipes/smoke/run.py"


@pytest.fixture
def run_driver(smoke_python, tmp_path):
    """Returns the report and its cases by name. Python runs `injected_code` at start-up."""

    def run_suite(suite, *arguments, device="cpu", injected_code="", env=None):
        (tmp_path / "sitecustomize.py").write_text(injected_code)
        result = subprocess.run(
            [smoke_python, "-B", DRIVER_PATH, suite, f"--device={device}", *arguments],
            env=os.environ | {"PYTHONPATH": str(tmp_path)} | (env or {}),
            capture_output=True,
            text=True,
        )
        assert result.stdout, result.stderr
        report = json.loads(result.stdout.splitlines()[-1])
        assert result.returncode == (report["status"] == "failed")
        return report, {case["name"]: case for case in report["cases"]}

    return run_suite


@pytest.fixture(scope="session")
def get_stub_gpu_variables(tmp_path_factory):
    """Maps targets to the variables of a machine that has a stub GPU of each."""
    directory = tmp_path_factory.mktemp("stub-gpu")
    source_path = Path(__file__).with_name("stub_gpu.c")
    run_checked("gcc", "-O3", "-shared", "-fPIC", source_path, "-o", directory / "librocblas.so.4")
    (directory / "libamdhip64.so.6").symlink_to("librocblas.so.4")
    return lambda *targets: {
        "LD_LIBRARY_PATH": str(directory),
        **{f"STUB_GPU_{index}": target for index, target in enumerate(targets)},
    }
