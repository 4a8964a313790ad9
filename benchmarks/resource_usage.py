"""Runs a command and reports its wall time, CPU time and the peak memory of all its processes together.

    python benchmarks/resource_usage.py COMMAND...

Use it with the sandbox runner: a container's processes are not the command's children.
"""

import contextlib
import ctypes
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import psutil

PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Measurement:
    status: int
    wall_seconds: float
    cpu_seconds: float
    peak_memory_bytes: int

    def __str__(self) -> str:
        peak_gibibytes = self.peak_memory_bytes / (1 << 30)
        return f"{self.wall_seconds:.1f} s wall, {self.cpu_seconds:.1f} s CPU, {peak_gibibytes:.2f} GiB peak"


def _get_children_cpu_seconds() -> float:
    """Reaps every child process first, since only reaped children are counted."""
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _sum_resident_bytes(process: psutil.Process) -> int:
    total_bytes = 0
    with contextlib.suppress(psutil.Error):
        for tree_process in (process, *process.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total_bytes += tree_process.memory_info().rss
    return total_bytes


def measure_command(argv: Sequence[str], **options: Any) -> Measurement:
    # bubblewrap leaves its first process for init to reap, which would lose the CPU time of its descendants.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    start_time, start_cpu_seconds, peak_bytes = time.monotonic(), _get_children_cpu_seconds(), 0
    with psutil.Popen(argv, **options) as process:
        while True:
            with contextlib.suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                status = process.wait(0.5)
                break
            peak_bytes = max(peak_bytes, _sum_resident_bytes(process))
    return Measurement(
        status, time.monotonic() - start_time, _get_children_cpu_seconds() - start_cpu_seconds, peak_bytes
    )


if __name__ == "__main__":
    result = measure_command(sys.argv[1:])
    print(result, file=sys.stderr)
    sys.exit(result.status)
