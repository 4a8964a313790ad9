"""A wave that waits makes progress, on any number of CPUs, and only a wait without an end is a hang."""

import json
import os

import pytest

INSTRUCTION_LIMIT, WAIT_TIMEOUT = "BUILDKIT_SIMULATOR_INSTRUCTION_LIMIT", "BUILDKIT_SIMULATOR_WAIT_TIMEOUT"


@pytest.fixture(scope="module")
def scheduling_cases(toolchain):
    return toolchain.compile_program("scheduling_cases")


def assert_completed(result):
    assert (result.returncode, result.stdout) == (0, "completed\n"), result.stdout + result.stderr


@pytest.mark.parametrize(
    "name",
    [
        "complete_grid_barrier",
        "wait_for_later_workgroups",
        "wait_for_other_wave",
        "contend_for_atomics",
        "wait_for_host",
        "loop_with_counter_in_memory",
    ],
)
def test_wait_ends(toolchain, scheduling_cases, name):
    assert_completed(toolchain.run(scheduling_cases, name))


def test_grid_barrier_completes_on_one_cpu(toolchain, scheduling_cases):
    cpu = min(os.sched_getaffinity(0))
    assert_completed(toolchain.run("taskset", "--cpu-list", cpu, scheduling_cases, "complete_grid_barrier"))


def test_waiting_does_not_count_toward_the_instruction_limit(toolchain, scheduling_cases):
    variables = {INSTRUCTION_LIMIT: "1e6"}
    assert_completed(toolchain.run(scheduling_cases, "outwait_instruction_limit", variables=variables))


@pytest.mark.parametrize(
    ("name", "variables", "cause"),
    [
        ("hang_at_barrier", {}, "an endless loop while 3 of 4 waves wait at a barrier"),
        ("hang_while_polling", {WAIT_TIMEOUT: "0.1"}, "a loop has polled unchanging memory for 0.1 s"),
        ("hang_while_counting", {INSTRUCTION_LIMIT: "1e5"}, "no workgroup has ended in 16 times 100000"),
    ],
)
def test_endless_wait_is_a_hang(toolchain, scheduling_cases, name, variables, cause):
    result = toolchain.run(scheduling_cases, name, variables=variables)
    assert result.returncode == 70, result.stdout + result.stderr
    assert result.stderr.startswith(f"buildkit simulator: error: hang: {cause}")


@pytest.mark.parametrize("value", ["0", "-1", "many", "nan"])
def test_invalid_limit_is_reported(toolchain, scheduling_cases, value):
    result = toolchain.run(scheduling_cases, "wait_for_other_wave", variables={INSTRUCTION_LIMIT: value})
    assert result.returncode == 69
    assert f"{INSTRUCTION_LIMIT} must be a positive number, not '{value}'" in result.stderr


def test_trace_has_a_record_for_each_dispatch(toolchain, scheduling_cases):
    variables = {"BUILDKIT_SIMULATOR_TRACE": "scheduling.jsonl"}
    assert_completed(toolchain.run(scheduling_cases, "contend_for_atomics", variables=variables))
    records = map(json.loads, (toolchain.directory / "scheduling.jsonl").read_text().splitlines())
    (record,) = (record for record in records if record["kernel"] == "add_atomically")
    assert (record["grid"], record["workgroup"]) == ([72 * 128, 1, 1], [128, 1, 1])
    assert record["instructions"] > 72 * 2 * 10
