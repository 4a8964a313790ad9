"""A stop prints one line with the cause, the kernel and the instruction, and ends the process."""

import re

import pytest

ERROR_STATUS, UNSUPPORTED_STATUS = 70, 69
PREFIXES = {ERROR_STATUS: "error", UNSUPPORTED_STATUS: "unsupported"}
OFFSET = r" at \+0x[0-9a-f]+: "
OUTSIDE_ALLOCATIONS = r"access to address (0x)?[0-9a-f]+ outside any allocation"


@pytest.fixture(scope="module")
def stop_cases(toolchain):
    return toolchain.compile_program("stop_cases")


def assert_stop(result, status, pattern):
    assert result.returncode == status, result.stdout + result.stderr
    assert re.fullmatch(f"buildkit simulator: {PREFIXES[status]}: {pattern}\n", result.stderr), result.stderr
    assert "synchronized" not in result.stdout


@pytest.mark.parametrize("name", ["store_after_free", "store_to_unregistered_memory"])
def test_access_to_unmapped_memory_is_an_error(toolchain, stop_cases, name):
    pattern = f"{OUTSIDE_ALLOCATIONS}, in kernel store_value{OFFSET}flat_store_dword .*"
    assert_stop(toolchain.run(stop_cases, name), ERROR_STATUS, pattern)


def test_null_access_is_an_error_and_buffered_output_is_flushed(toolchain, stop_cases):
    result = toolchain.run(stop_cases, "store_to_null")
    pattern = (
        f"access to address (0x)?0 outside any allocation, in kernel store_value{OFFSET}flat_store_dword .*"
    )
    assert_stop(result, ERROR_STATUS, pattern)
    assert result.stdout.startswith("before the launch\n")


def test_one_lane_past_an_allocation_is_an_error(toolchain, stop_cases):
    result = toolchain.run(stop_cases, "load_past_allocation")
    cause = f"access to address {result.stdout.split()[0]} outside any allocation"
    pattern = f"{cause}, in kernel copy_value{OFFSET}flat_load_dword .*"
    assert_stop(result, ERROR_STATUS, pattern)


@pytest.mark.parametrize(
    ("name", "variable", "value", "kernel"),
    [
        ("loop_forever", "BUILDKIT_SIMULATOR_INSTRUCTION_LIMIT", "1000000", "count_forever"),
        ("wait_forever", "BUILDKIT_SIMULATOR_WAIT_TIMEOUT", "0.2", "poll_flag"),
    ],
)
def test_hang_is_an_error_that_names_its_limit(toolchain, stop_cases, name, variable, value, kernel):
    result = toolchain.run(stop_cases, name, variables={variable: value})
    assert_stop(result, ERROR_STATUS, rf"hang: .*\({variable}\), in kernel {kernel}{OFFSET}\w+.*")


def test_loop_with_a_repeating_state_needs_no_limit(toolchain, stop_cases):
    pattern = rf"hang: an endless loop, in kernel branch_forever{OFFSET}s_\w+.*"
    assert_stop(toolchain.run(stop_cases, "launch_constant_loop"), ERROR_STATUS, pattern)


def test_trap_is_an_error(toolchain, stop_cases):
    pattern = f"trap, in kernel execute_trap{OFFSET}s_trap 2"
    assert_stop(toolchain.run(stop_cases, "launch_trap"), ERROR_STATUS, pattern)


def test_invalid_encoding_is_an_error_at_its_offset(toolchain, stop_cases):
    pattern = (
        r"illegal instruction for gfx803, in kernel execute_invalid_encoding at \+0x8: .*(?i:ffffffff).*"
    )
    assert_stop(toolchain.run(stop_cases, "launch_invalid_encoding"), ERROR_STATUS, pattern)


def test_image_instruction_is_unsupported(toolchain, stop_cases):
    pattern = f".*, in kernel execute_image_instruction{OFFSET}image_load .*"
    assert_stop(toolchain.run(stop_cases, "launch_image_instruction"), UNSUPPORTED_STATUS, pattern)


def test_interprocess_memory_is_unsupported(toolchain, stop_cases):
    assert_stop(toolchain.run(stop_cases, "export_memory"), UNSUPPORTED_STATUS, "sharing GPU memory .*")


def test_dispatch_on_another_generation_is_unsupported(toolchain):
    source = "#include <hip/hip_runtime.h>\n__global__ void do_nothing() {}\n"
    source += "int main() { do_nothing<<<1, 1>>>(); return hipDeviceSynchronize(); }\n"
    program = toolchain.compile("other_generation", source, "--offload-arch=gfx1036")
    result = toolchain.run(program, target_names=("gfx1036", "gfx803"))
    # With HIP 5.7, the first dispatch is a kernel of the runtime that has no symbol.
    kernel = r"(_Z10do_nothingv|\(unnamed\))"
    assert_stop(result, UNSUPPORTED_STATUS, f"the instruction set of gfx1036, in kernel {kernel}")
