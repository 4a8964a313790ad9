"""Runs the smoke driver in an environment, and reads its report."""

from collections.abc import Callable, Mapping, Sequence
lazy import subprocess

import pydantic

from buildkit.locations import RECIPES_DIRECTORY
from buildkit.store.records import Device, SmokeCase, SmokeReport, Status

DRIVER_PATH = RECIPES_DIRECTORY / "smoke" / "run.py"
_REPORT_PREFIX = '{"format":'

# Runs a command in the environment under test, and returns its exit status and its output.
type Launcher = Callable[[list[str]], tuple[int, str]]


def capture_output(argv: Sequence[str], stderr: int | None) -> tuple[int, str]:
    completed_process = subprocess.run(
        argv, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr, errors="replace"
    )
    return completed_process.returncode, completed_process.stdout


def run_suite(
    launch_driver: Launcher,
    suite: str,
    *,
    device: Device,
    driver_path: str,
    suite_directory: str,
    python: str = "python3",
    archs: Sequence[str] = (),
    unsupported_libraries: Mapping[str, str] = {},
    case_filters: Sequence[str] = (),
    timeout: float | None = None,
) -> SmokeReport:
    """Both paths are as the environment sees them.

    `archs` are the targets that the component was built for. `unsupported_libraries` maps a library that
    cannot work on them to the reason. `case_filters` keeps the cases whose name contains one of them.
    """
    argv = [python, "-B", driver_path, suite, f"--device={device}", f"--suite-directory={suite_directory}"]
    argv += [f"--arch={arch}" for arch in archs]
    argv += [f"--unsupported={library}={reason}" for library, reason in unsupported_libraries.items()]
    argv += [f"--case={text}" for text in case_filters]
    if timeout is not None:
        argv.append(f"--time-limit={timeout}")
    status, output = launch_driver(argv)

    lines = output.strip().splitlines()
    if report_lines := [line for line in lines if line.startswith(_REPORT_PREFIX)]:
        try:
            return SmokeReport.model_validate_json(report_lines[-1])
        except pydantic.ValidationError as validation_error:
            error = validation_error.errors()[0]
            reason = f"the report cannot be read: {' '.join(map(str, (*error['loc'], error['msg'])))}"
    else:
        reason = f"{python} exited with status {status} and no report: {lines[-1] if lines else 'no output'}"
    case = SmokeCase(name="driver", status=Status.FAILED, fault="error", reason=reason, output=output[-4000:])
    return SmokeReport(suite=suite, device=device, status=Status.FAILED, reason=reason, cases=(case,))


def combine_statuses(reports: Sequence[SmokeReport]) -> Status:
    statuses = {report.status for report in reports}
    if Status.FAILED in statuses:
        return Status.FAILED
    return Status.PASSED if statuses == {Status.PASSED} else Status.NOT_RUN
