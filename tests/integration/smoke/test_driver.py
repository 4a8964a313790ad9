"""Users' own suites, and how the driver reports the simulator. tests/system/smoke runs the real simulator."""

import subprocess
import sys

import pytest

from tests.support.commands import REPOSITORY_ROOT

SIMULATOR_VARIABLES = {"BUILDKIT_SIMULATOR_TOPOLOGY": "topology"}
STOP_LOCATION = f"in kernel {'long_name_' * 50} at +0x10: v_nop"
USER_SUITE = f"""
import os
from cases import Case, CaseFailedError, GpuDevice
from reference import EXACT, compare_arrays
from user_module import EXPECTED_SIZE

def list_gpus():
    return [GpuDevice(0, "Stub", "gfx803")]

def check_size(context):
    compare_arrays(context, "size", context.select_size(100, simulated=10), EXPECTED_SIZE, EXACT)

def stop_program(kind, exit_status):
    os.write(2, f"buildkit simulator: {{kind}}: cause, {STOP_LOCATION}\\nlater output\\n".encode())
    os._exit(exit_status)

def fail_call(context):
    os.write(2, b"harmless error\\nsh: 1: clang: not found\\n" + b"later output\\n" * 1000)
    raise CaseFailedError("error", "compile returned status 7")

CASES = [
    Case("size", check_size),
    Case("defect", lambda context: stop_program("error", 70)),
    Case("limit", lambda context: stop_program("unsupported", 69)),
    Case("other exit", lambda context: os._exit(69)),
    Case("call", fail_call),
]
"""


@pytest.fixture
def run_user_suite(run_driver, tmp_path):
    directory = tmp_path / "user's suites"
    directory.mkdir()
    (directory / "user_module.py").write_text("EXPECTED_SIZE = 10")

    def run_cases(*case_names, suite="my-library", device="simulated", env=SIMULATOR_VARIABLES):
        (directory / f"suite_{suite}.py").write_text(USER_SUITE)
        arguments = [f"--suite-directory={directory}", *(f"--case={name}" for name in case_names)]
        return run_driver(suite, *arguments, device=device, env=env)

    return run_cases


@pytest.mark.parametrize("suite", ["my-library", "rocblas"])
def test_the_suite_directory_is_searched_first(run_user_suite, suite):
    report, cases = run_user_suite("size", suite=suite)
    assert (report["status"], report["device"]) == ("passed", "simulated")
    assert list(cases) == ["load", "card", "size"]


def test_a_real_gpu_gets_the_default_size(run_user_suite):
    report, _ = run_user_suite("size", device="gpu", env={})
    assert report["device"] == "gpu"
    assert report["reason"].startswith("size: wrong numbers: size: 1 of 1 values are wrong")


def test_the_simulator_is_never_reported_as_a_real_gpu(run_user_suite):
    assert run_user_suite("size", device="gpu")[0]["device"] == "simulated"


def test_a_real_gpu_is_never_reported_as_the_simulator(run_user_suite):
    report, _ = run_user_suite("size", env={})
    assert report["status"] == "not run"
    assert "the simulator is not loaded" in report["reason"]


def test_a_defect_fails_with_the_simulators_whole_message(run_user_suite):
    report, cases = run_user_suite("limit", "defect")
    assert (report["status"], cases["defect"]["fault"]) == ("failed", "GPU fault")
    assert cases["defect"]["reason"] == f"buildkit simulator: error: cause, {STOP_LOCATION}"


def test_a_limit_of_the_simulator_is_not_run_although_other_cases_pass(run_user_suite):
    report, cases = run_user_suite("size", "limit")
    assert (report["status"], cases["size"]["status"]) == ("not run", "passed")
    assert report["reason"].startswith(f"limit: buildkit simulator: unsupported: cause, {STOP_LOCATION}")


def test_the_simulators_exit_status_without_its_message_is_a_failure(run_user_suite):
    assert run_user_suite("other exit")[1]["other exit"]["fault"] == "exit"


def test_a_failed_call_names_the_error_that_the_library_printed(run_user_suite):
    _, cases = run_user_suite("call")
    assert cases["call"]["reason"] == "compile returned status 7 after: sh: 1: clang: not found"


def test_an_unknown_suite_is_a_usage_error(tmp_path):
    driver_path = REPOSITORY_ROOT / "recipes/smoke/run.py"
    command = [sys.executable, "-B", driver_path, "absent", f"--suite-directory={tmp_path}"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert f"no suite_absent.py in {tmp_path}" in result.stderr
