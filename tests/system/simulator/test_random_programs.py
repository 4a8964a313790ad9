"""Seeded random programs give the same bits on the host and on the simulated GPU.

BUILDKIT_TEST_SEEDS=100-199 selects other seeds, and BUILDKIT_TEST_SEEDS=7 selects one.
"""

import os
import shutil
from itertools import batched
from pathlib import Path

import pytest

from tests.system.simulator.random_programs.generator import generate_source

SEED_LIMITS = os.environ.get("BUILDKIT_TEST_SEEDS", "0-2").split("-")
SEEDS = range(int(SEED_LIMITS[0]), int(SEED_LIMITS[-1]) + 1)
# clang's defaults are to fuse operations, and on gfx803 to flush float32 denormals.
OPTIONS = ["-std=c++17", "-w", "-ffp-contract=off", "-fno-gpu-flush-denormals-to-zero"]
# The host's code is the reference: it is not optimized, and it traps on undefined behavior.
for option in ("-O0", "-fsanitize=undefined", "-fsanitize-trap=undefined"):
    OPTIONS += ["-Xarch_host", option]
UNOPTIMIZED_OPTIONS = [
    # With version 5 on gfx8, a function that clang 21 does not inline reads the scratch aperture
    # through a null pointer when it takes the address of a local variable.
    "-mcode-object-version=4",
    # The fast register allocator of clang 17 reloads VGPRs before it restores exec.
    *("-mllvm", "-optimize-regalloc"),
]
LEVELS = {"O0": UNOPTIMIZED_OPTIONS, "O1": [], "O2": [], "O3": [], "Os": []}


@pytest.fixture(scope="module", autouse=True)
def copy_headers(toolchain):
    for header in Path(__file__).with_name("random_programs").glob("*.h"):
        shutil.copy(header, toolchain.directory)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "seeds", list(batched(SEEDS, 6, strict=False)), ids=lambda seeds: f"seeds_{seeds[0]}-{seeds[-1]}"
)
def test_gpu_and_host_agree(toolchain, seeds, level):
    name = f"random_{seeds[0]}_{level}"
    program = toolchain.compile(name, generate_source(seeds, level), f"-{level}", *LEVELS[level], *OPTIONS)
    result = toolchain.run(program)
    expected_output = "".join(f"seed {seed}: equal\n" for seed in seeds)
    assert (result.returncode, result.stdout) == (0, expected_output), (
        f"{toolchain.directory / name}.hip with -{level}:\n{result.stdout}\n{result.stderr}"
    )
