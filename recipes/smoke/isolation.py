"""Calling a function in a forked process, so that a hang or a crash is a result."""

from __future__ import annotations

import ctypes
import faulthandler
import json
import os
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
from typing import IO, Any, Callable, Dict, NoReturn

from cases import CaseFailedError, NotRunError

Result = Dict[str, Any]

SIMULATOR_ERROR = "buildkit simulator: error: "
SIMULATOR_UNSUPPORTED = "buildkit simulator: unsupported: "
# The exit status of each way in which the simulator stops a program, and the prefix of its message.
_SIMULATOR_PREFIXES = {70: SIMULATOR_ERROR, 69: SIMULATOR_UNSUPPORTED}
_FAULTHANDLER_HEADER = "Fatal Python error"
_PR_SET_PDEATHSIG = 1
_SIGNAL_FAILURE_KINDS = {signal.SIGABRT.value: "abort", signal.SIGSEGV.value: "segfault"}
_MAX_OUTPUT_BYTES = 1 << 20
_MAX_REPORTED_OUTPUT_LENGTH = 4000
_MAX_REASON_LENGTH = 400
# A process that is blocked in the GPU driver outlives SIGKILL.
_KILL_TIMEOUT = 5


def run_isolated(function: Callable[[], Result | None], timeout: float) -> Result:
    """Return the function's result, with `status`, `seconds` and, unless it passed, `reason`."""
    return ChildProcess(function).wait_for_result(timeout)


def build_failure(kind: str, reason: str) -> Result:
    return {"status": "failed", "fault": kind, "reason": " ".join(reason.split())[:_MAX_REASON_LENGTH]}


class ChildProcess:
    def __init__(self, function: Callable[[], Result | None]) -> None:
        self._result_file = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._output_file = tempfile.TemporaryFile()  # noqa: SIM115
        self._start_time = time.monotonic()
        sys.stdout.flush()
        sys.stderr.flush()
        parent_pid = os.getpid()
        self.pid = os.fork()
        if not self.pid:
            _run_child(parent_pid, function, self._result_file, self._output_file)

    def wait_for_result(self, timeout: float) -> Result:
        with self._result_file, self._output_file:
            wait_status = self._wait_for_exit(timeout)
            if wait_status is None:
                os.kill(self.pid, signal.SIGKILL)
                self._wait_for_exit(_KILL_TIMEOUT)
            self._output_file.seek(max(0, self._output_file.seek(0, os.SEEK_END) - _MAX_OUTPUT_BYTES))
            output = self._output_file.read().decode(errors="replace")
            self._result_file.seek(0)
            result_json = self._result_file.read()

        result: Result
        if wait_status is None:
            result = build_failure("hang", f"no result in {timeout:g} s")
        elif wait_status or not result_json:
            result = _describe_termination(wait_status, output)
        else:
            result = json.loads(result_json)
            if result.get("fault") == "error" and (message := _find_library_error(output)):
                result.update(build_failure("error", f"{result['reason']} after: {message}"))
        if result["status"] == "failed":
            result.setdefault("output", _truncate_output(output))
        return {**result, "seconds": round(time.monotonic() - self._start_time, 3)}

    def _wait_for_exit(self, timeout: float) -> int | None:
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            pid, wait_status = os.waitpid(self.pid, os.WNOHANG)
            if pid:
                return wait_status
            time.sleep(0.005)
        return None


def _truncate_output(output: str) -> str:
    """Keep the library's last messages, which faulthandler's long traceback would otherwise displace."""
    messages, separator, stack_trace = output.partition(_FAULTHANDLER_HEADER)
    return (messages + separator + stack_trace[: _MAX_REPORTED_OUTPUT_LENGTH // 2])[
        -_MAX_REPORTED_OUTPUT_LENGTH:
    ]


def _find_library_error(output: str) -> str:
    """A C library returns only a status code, and prints the cause before Python's traceback."""
    library_output = output.partition("Traceback (most recent call")[0]
    # The shell's message about a missing compiler can follow errors that are harmless.
    match = re.search(r"(?m)^.*: not found", library_output) or re.search(r"(?im)^.*error.*", library_output)
    return match[0] if match else ""


def _describe_termination(wait_status: int, output: str) -> Result:
    # A library's own last message precedes faulthandler's traceback.
    lines = output.partition(_FAULTHANDLER_HEADER)[0].strip().splitlines()
    suffix = f" after: {lines[-1]}" if lines else ""
    if os.WIFSIGNALED(wait_status):
        signal_number = os.WTERMSIG(wait_status)
        if signal_number == signal.SIGALRM:
            return build_failure("hang", f"no result within the time limit{suffix}")
        kind = _SIGNAL_FAILURE_KINDS.get(signal_number, "signal")
        return build_failure(kind, f"{signal.strsignal(signal_number)}{suffix}")
    exit_status = os.WEXITSTATUS(wait_status)
    prefix = _SIMULATOR_PREFIXES.get(exit_status)
    if prefix and (match := re.search(f"{prefix}.*", output)):
        # Not truncated: the instruction follows the kernel's name, which can be very long.
        if prefix == SIMULATOR_UNSUPPORTED:
            return {"status": "not run", "reason": match[0]}
        return {"status": "failed", "fault": "GPU fault", "reason": match[0]}
    return build_failure("exit", f"exited with status {exit_status}{suffix}")


def _run_child(
    parent_pid: int, function: Callable[[], Result | None], result_file: IO[str], output_file: IO[bytes]
) -> NoReturn:
    try:
        # However the parent ends, no process remains that holds the GPU.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != parent_pid:
            os._exit(1)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.dup2(output_file.fileno(), 1)
        os.dup2(output_file.fileno(), 2)
        faulthandler.enable()
        json.dump(_call_function(function), result_file)
        result_file.flush()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)
    finally:
        os._exit(1)


def _call_function(function: Callable[[], Result | None]) -> Result:
    try:
        return {"status": "passed", **(function() or {})}
    except NotRunError as error:
        return {"status": "not run", "reason": str(error)}
    except CaseFailedError as error:
        return build_failure(error.kind, str(error))
    except Exception as error:
        traceback.print_exc()
        return build_failure("error", f"{type(error).__name__}: {error}")
