"""Compare every operator of PyTorch's OpInfo database on the GPU with the CPU. In the run-time environment:

    buildkit run --arch gfx803 pytorch -- pip install expecttest
    buildkit run --arch gfx803 --simulate pytorch -- python benchmarks/opinfo_sweep.py results.jsonl

A test is one operator, data type and direction. Tests that the results file already has are not repeated.
"""

import argparse
import importlib
import json
import math
import os
import re
import signal
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "recipes" / "smoke"))

from isolation import ChildProcess, Result

DTYPES = ("float32", "float16", "complex64", "int64")
FAILURE_STATUSES = ("wrong", "error", "crash")
# Recorded before each test, so that the supervisor knows which one a crash interrupted.
STARTED = "started"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path, help="a JSON Lines file, which is appended to")
    parser.add_argument("--samples", type=int, default=3, help="sample inputs for each test (default: 3)")
    parser.add_argument("--dtype", action="append", choices=DTYPES, help="default: all")
    parser.add_argument("--operator", type=re.compile, default="", help="a regular expression for the name")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="default: all cores")
    parser.add_argument("--timeout", type=int, default=600, help="seconds for each test (default: 600)")
    parser.add_argument("--retry", action="store_true", help="repeat the tests that failed")
    options = parser.parse_args()
    if min(options.samples, options.jobs, options.timeout) < 1:
        parser.error("--samples, --jobs and --timeout must be at least 1")
    return options


def read_records(path: Path) -> dict[tuple[str, ...], Result]:
    """Return the latest record of each test."""
    return {tuple(record["test"]): record for record in map(json.loads, path.read_text().splitlines())}


def append_record(path: Path, record: Result) -> None:
    with path.open("a") as file:
        file.write(json.dumps(record) + "\n")


def run_tests(options: argparse.Namespace, job_index: int) -> None:
    # Importing the database initializes HIP, which does not survive a fork, so only a worker imports it.
    comparison = importlib.import_module("opinfo_comparison")
    records = read_records(options.results)
    operators = [entry for entry in comparison.op_db if options.operator.search(entry.full_name)]
    for operator in operators[job_index :: options.jobs]:
        for dtype in options.dtype or DTYPES:
            for direction in comparison.list_directions(operator, dtype):
                test = (operator.full_name, dtype, direction)
                if test in records and records[test]["status"] != STARTED:
                    continue
                append_record(options.results, {"test": test, "status": STARTED, "pid": os.getpid()})
                signal.alarm(options.timeout)
                start_time = time.monotonic()
                status, reason = comparison.run_test(operator, dtype, direction, options.samples)
                seconds = round(time.monotonic() - start_time, 2)
                record = {"test": test, "status": status, "reason": reason, "seconds": seconds}
                append_record(options.results, record)


def supervise_job(options: argparse.Namespace, job_index: int) -> Result:
    """Start a new worker after each crash."""
    while True:
        worker = ChildProcess(partial(run_tests, options, job_index))
        result = worker.wait_for_result(math.inf)
        records = read_records(options.results).values()
        interrupted = [record["test"] for record in records if record.get("pid") == worker.pid]
        if not interrupted:
            return result
        append_record(
            options.results, {"test": interrupted[0], "status": "crash", "reason": result["reason"]}
        )


def print_summary(records: list[Result]) -> None:
    status_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for record in sorted(records, key=lambda record: (record["status"], record["test"])):
        for group in (" ".join(record["test"][1:]), "total"):
            status_counts[group][record["status"]] += 1
        if record["status"] not in ("passed", "random"):
            print(f"{record['status']}: {' '.join(record['test'])}: {record.get('reason', '')}")
    for group, counts in sorted(status_counts.items()):
        print(f"{group}: {', '.join(f'{count} {status}' for status, count in counts.most_common())}")
    print(f"{len({record['test'][0] for record in records})} operators, {len(records)} tests")


def main() -> int:
    options = parse_options()
    # Selects the data types that the database lists for ROCm.
    os.environ["PYTORCH_TEST_WITH_ROCM"] = "1"
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    options.results.touch()
    for test, record in read_records(options.results).items():
        if record["status"] == STARTED or (options.retry and record["status"] in FAILURE_STATUSES):
            append_record(options.results, {"test": test, "status": STARTED})
    jobs = [ChildProcess(partial(supervise_job, options, index)) for index in range(options.jobs)]
    for result in [job.wait_for_result(math.inf) for job in jobs]:
        if result["status"] != "passed":
            sys.exit(f"error: a worker failed outside any test: {result['reason']}")
    records = list(read_records(options.results).values())
    print_summary(records)
    return int(not records or any(record["status"] in (*FAILURE_STATUSES, STARTED) for record in records))


if __name__ == "__main__":
    sys.exit(main())
