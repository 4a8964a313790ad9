"""Time and memory of `buildkit explain` on a build log, and on that log repeated to 1 GB.

usage: explain_speed.py LOG    (the log of a build that succeeded)
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GIGABYTE = 10**9
FAILURE_LINE = b"c++: fatal error: Killed signal terminated program cc1plus\n"


def add_ci_formatting(log: bytes) -> bytes:
    """Formats `log` like a Docker build in CI: each line has a timestamp, a prefix, colour and CRLF."""
    prefix = b"2027-01-02T09:10:11.1234567Z #12 345.6 \x1b[1m"
    return b"".join(prefix + line + b"\x1b[0m\r\n" for line in log.splitlines()) + b"\xff\n"


def measure_explain(title: str, content: bytes, repeat_count: int) -> None:
    with tempfile.NamedTemporaryFile() as log:
        for _ in range(repeat_count):
            log.write(content)
        log.write(FAILURE_LINE)
        log.flush()
        start_time = time.perf_counter()
        command = [sys.executable, "-m", "buildkit", "explain", "--json", log.name]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            findings = json.load(process.stdout)["findings"]
            usage = os.wait4(process.pid, 0)[2]
        wall_seconds = time.perf_counter() - start_time
    assert [finding["id"] for finding in findings] == ["out-of-memory"], findings
    megabytes, cpu_seconds = len(content) * repeat_count / 1e6, usage.ru_utime + usage.ru_stime
    peak_memory = usage.ru_maxrss * 1024 / 1e6
    timings = f"{wall_seconds:.2f} s | {cpu_seconds:.2f} s"
    print(f"| {title} | {megabytes:,.1f} MB | {timings} | {peak_memory:.0f} MB |")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    log = Path(sys.argv[1]).read_bytes()
    print("| Log | Size | Wall | CPU | Peak memory |\n|---|---|---|---|---|")
    measure_explain("Original", log, 1)
    for title, content in (("Repeated", log), ("Repeated, with CI formatting", add_ci_formatting(log))):
        measure_explain(title, content, GIGABYTE // len(content) + 1)


if __name__ == "__main__":
    main()
