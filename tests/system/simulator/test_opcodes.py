"""Each opcode of the simulator gives the result that the GCN3 ISA defines.

The references in opcodes/ are written from the ISA, not from the simulator's table.
"""

import os
import re
from functools import cache
from random import Random

import pytest

from tests.system.simulator.opcodes import (
    constant_cases,
    control_cases,
    division,
    global_memory_cases,
    lane_cases,
    lds_cases,
    scalar_cases,
    sequence_cases,
    vector_float,
    vector_integer,
)
from tests.system.simulator.opcodes.harness import render_program
from tests.system.simulator.opcodes.vector_cases import build_cases
from tests.system.simulator.opcodes.wave import CASE_INDEX, Wave, describe_mismatch

SEED = os.environ.get("BUILDKIT_TEST_OPERAND_SEED", "0")
FAMILIES = {
    "scalar": scalar_cases.list_cases,
    "control": control_cases.list_cases,
    "integer": lambda: build_cases(vector_integer.list_operations()),
    "integer_comparison": lambda: build_cases(vector_integer.list_comparisons()),
    "float": lambda: build_cases(vector_float.list_operations()),
    "float_comparison": lambda: build_cases(vector_float.list_comparisons()),
    "conversion": lambda: build_cases(vector_float.list_conversions()),
    "division": division.list_cases,
    "constant": constant_cases.list_cases,
    "cross_lane": lane_cases.list_cases,
    "sequence": sequence_cases.list_cases,
    "lds": lds_cases.list_cases,
    "global_memory": global_memory_cases.list_cases,
}
LIST_OPCODES = """
import ctypes
function = ctypes.CDLL(None).buildkit_simulator_list_opcodes
function.restype = ctypes.c_char_p
print(function(b"gfx803").decode())
"""
TRAP_PROGRAM = """
#include <hip/hip_runtime.h>
__global__ void execute_trap() { asm volatile("s_trap 2"); }
int main() { execute_trap<<<1, 1>>>(); return hipDeviceSynchronize(); }
"""
# Prints the low bits of MODE at the start of a kernel, and the bits of a denormal product.
MODE_PROGRAM = """
#include <hip/hip_runtime.h>
#include <cstdio>
__global__ void read_mode(unsigned* results, float factor) {
    asm volatile("s_getreg_b32 %0, hwreg(HW_REG_MODE, 0, 10)" : "=s"(results[0]));
    results[1] = __float_as_uint(factor * factor);
}
int main() {
    unsigned* results;
    if (hipHostMalloc(&results, 8)) return 1;
    read_mode<<<1, 1>>>(results, 0x1p-70f);
    return hipDeviceSynchronize() || std::printf("%#x %#x", results[0], results[1]) < 0;
}
"""


def generate_records(indexed_cases):
    for index, case in indexed_cases:
        for wave in case.generate_waves(Random(f"{SEED} {case.assembly}")):
            wave.write_scalar(CASE_INDEX, index)
            yield case, wave


def find_mismatches(records, output):
    """Returns the first mismatch of each case."""
    mismatches, record_size = {}, len(records[0][1].record)
    for index, (case, initial) in enumerate(records):
        expected = Wave(initial.record)
        case.apply_reference(expected)
        actual = Wave(output[index * record_size : (index + 1) * record_size])
        if mismatch := describe_mismatch(initial, expected, actual):
            assembly = "; ".join(map(str.strip, case.assembly.strip().splitlines()))
            mismatches.setdefault(case, f"{assembly}: {mismatch}")
    return mismatches


@pytest.fixture(scope="module")
def check_family(toolchain):
    """Maps a family's name to its mismatches, and to the executed opcodes whose cases all matched."""
    cases = [(name, case) for name, list_cases in FAMILIES.items() for case in list_cases()]
    program = toolchain.compile("opcode_harness", render_program([case for _, case in cases]))

    @cache
    def check(family):
        records = list(
            generate_records((index, case) for index, (name, case) in enumerate(cases) if name == family)
        )
        path, coverage = toolchain.directory / f"{family}.records", toolchain.directory / f"{family}.coverage"
        path.write_bytes(b"".join(wave.record for _, wave in records))
        _, wave = records[0]
        variables = {"BUILDKIT_SIMULATOR_COVERAGE": coverage.name}
        result = toolchain.run(program, path.name, len(wave.record), len(wave.lds), variables=variables)
        assert result.returncode == 0, result.stderr
        mismatches = find_mismatches(records, path.read_bytes())
        path.unlink()
        matched = {case.opcode for case, _ in records} - {case.opcode for case in mismatches}
        return list(mismatches.values()), matched & set(coverage.read_text().split())

    return check


@pytest.mark.parametrize("family", FAMILIES)
def test_results_match_the_isa(check_family, family):
    mismatches, _ = check_family(family)
    assert not mismatches, "\n".join([f"BUILDKIT_TEST_OPERAND_SEED={SEED}", *mismatches])


def test_s_trap_stops_the_program(toolchain):
    result = toolchain.run(toolchain.compile("opcode_trap", TRAP_PROGRAM))
    assert result.returncode == 70
    assert re.search(r"error: .*execute_trap.*: s_trap 2", result.stderr), result.stderr


@pytest.mark.parametrize(
    ("option", "expected_output"),
    [("-fgpu-flush-denormals-to-zero", "0x3c0 0"), ("-fno-gpu-flush-denormals-to-zero", "0x3f0 0x200")],
)
def test_a_wave_starts_in_the_mode_of_its_kernel_descriptor(toolchain, option, expected_output):
    result = toolchain.run(toolchain.compile("opcode_mode", MODE_PROGRAM, option))
    assert (result.returncode, result.stdout) == (0, expected_output), result.stderr


def test_every_opcode_of_the_table_is_checked(toolchain, check_family):
    result = toolchain.run("python3", "-c", LIST_OPCODES)
    assert result.returncode == 0, result.stderr
    # s_trap ends the process, so it has a test of its own.
    checked = {"s_trap"}.union(*(check_family(family)[1] for family in FAMILIES))
    assert set(result.stdout.split()) == checked
