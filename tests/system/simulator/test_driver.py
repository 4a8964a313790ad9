"""Unmodified ROCr and HIP work on the emulated kernel driver."""

import pytest

GFX803_LINE = "gfx803, Simulated RX 580, wave size 64"
GFX1036_LINE = "gfx1036, Simulated Radeon 610M, wave size 32"


@pytest.fixture
def run_case(toolchain, driver_cases):
    """Asserts that a case of driver_cases.hip completes, and returns the lines that it printed."""

    def run_case(name, **options):
        result = toolchain.run(driver_cases, name, **options)
        *lines, last_line = result.stdout.splitlines() or [""]
        assert (result.returncode, last_line) == (0, "completed"), result.stdout + result.stderr
        return lines

    return run_case


@pytest.mark.parametrize(
    "name",
    [
        "add_pageable_vectors",
        "grow_and_reclaim_scratch",
        "time_reduction_with_events",
        "wrap_ring",
        "launch_from_threads",
        "order_streams_and_callbacks",
        "access_registered_and_managed_memory",
        "create_queue_during_kernel",
        "exhaust_and_release_memory",
        "sleep_while_idle",
        "fork_before_and_after_initialization",
        "exit_with_queued_kernels",
    ],
)
def test_case_completes(run_case, name):
    assert run_case(name) == []


def test_device_printf_reaches_stdout(run_case):
    assert run_case("print_from_device") == ["thread 0", "thread 1"]


def test_two_gpus_compute_and_copy(run_case):
    assert run_case("copy_between_devices", target_names=("gfx803", "gfx803")) == []


def test_gpus_are_numbered_in_topology_order(run_case):
    assert run_case("print_devices", target_names=("gfx1036", "gfx803")) == [GFX1036_LINE, GFX803_LINE]


def test_rocr_visible_devices_hides_the_integrated_gpu(run_case):
    options = {"target_names": ("gfx1036", "gfx803"), "variables": {"ROCR_VISIBLE_DEVICES": "1"}}
    assert run_case("print_devices", **options) == [GFX803_LINE]
    assert run_case("add_pageable_vectors", **options) == []


def test_each_generation_that_the_stacks_know_is_enumerated(run_case):
    target_names = ("gfx900", "gfx90c", "gfx1010", "gfx1030", "gfx1100")
    lines = run_case("print_devices", target_names=target_names)
    assert tuple(line.split(",")[0].split(":")[0] for line in lines) == target_names


def test_no_gpu_is_visible_without_a_topology(run_case):
    assert run_case("print_devices", variables={"BUILDKIT_SIMULATOR_TOPOLOGY": ""}) == []


def test_unprivileged_user_computes(toolchain, driver_cases):
    script = 'test "$(id -u)" = 1234 && exec "$0" grow_and_reclaim_scratch'
    result = toolchain.run("unshare", "--map-user=1234", "sh", "-c", script, driver_cases)
    assert (result.returncode, result.stdout) == (0, "completed\n"), result.stderr
