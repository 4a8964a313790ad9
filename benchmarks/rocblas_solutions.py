"""Force each sgemm solution that rocBLAS offers, and compare it with a float64 reference.

The output counts the correct solutions by kernel type. In the run-time environment:

    buildkit run --arch gfx803 --simulate rocblas -- python benchmarks/rocblas_solutions.py
"""

import argparse
import ctypes
import os
import re
import sys
from collections import Counter
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "recipes" / "smoke"))

from cases import DEFAULT_TIMEOUT, Context, GpuDevice
from gemm import LAYOUTS
from isolation import Result, run_isolated
from reference import TOLERANCES, compare_arrays, sample_normal
from suite_rocblas import prepare_gemm, rocblas

M, N, K = 128, 128, 64
SOLUTION_INDEX_ALGORITHM = 1
# With this bit of TENSILE_DB, Tensile prints the name of each kernel that it launches.
TENSILE_PRINT_KERNEL_ARGUMENTS = "0x40"


def read_last_kernel_name() -> str:
    """A process that run_isolated starts has a file as its standard output."""
    ctypes.CDLL(None).fflush(None)
    output = os.pread(sys.stdout.fileno(), os.fstat(sys.stdout.fileno()).st_size, 0)
    return re.findall(rb"Cijk_A\w+", output)[-1].decode()


def check_solutions(layout: str) -> Result:
    """Return each kernel's name, and whether its result is correct."""
    a, b = sample_normal(M, K), sample_normal(K, N)
    gpu = GpuDevice(0, "", "")
    arguments, _ = prepare_gemm(Context(gpu, []), a, b, None, layout)
    count = ctypes.c_int()
    query = ("rocblas_gemm_ex_get_solutions", *arguments, SOLUTION_INDEX_ALGORITHM, 0)
    rocblas.call_function(*query, None, ctypes.byref(count))
    indices = (ctypes.c_int * count.value)()
    rocblas.call_function(*query, indices, ctypes.byref(count))
    kernels = []
    for index in indices:
        context = Context(gpu, [])
        arguments, result = prepare_gemm(context, a, b, None, layout)
        rocblas.call_function("rocblas_gemm_ex", *arguments, SOLUTION_INDEX_ALGORITHM, index, 0)
        compare_arrays(
            context, layout, result.copy_to_host().T, a.astype("float64") @ b, TOLERANCES["float32"]
        )
        kernels.append((read_last_kernel_name(), not context.mismatches))
    return {"kernels": kernels}


def classify_kernel(name: str) -> str:
    # Tensile names a source kernel's ISA 000.
    mapping = re.search(r"_WGM(\d+)", name)
    return (
        "source"
        if "_ISA000_" in name
        else f"assembly, WorkGroupMapping {mapping[1] if mapping else 'unnamed'}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--layout", action="append", choices=LAYOUTS, help="default: all")
    os.environ["TENSILE_DB"] = TENSILE_PRINT_KERNEL_ARGUMENTS
    total_counts, correct_counts = Counter(), Counter()
    for layout in parser.parse_args().layout or LAYOUTS:
        result = run_isolated(partial(check_solutions, layout), DEFAULT_TIMEOUT)
        if result["status"] != "passed":
            sys.exit(f"error: layout {layout}: {result['reason']}")
        for name, is_correct in result["kernels"]:
            total_counts[classify_kernel(name)] += 1
            correct_counts[classify_kernel(name)] += is_correct
    for kernel_type, total_count in sorted(total_counts.items()):
        print(f"{kernel_type}: {correct_counts[kernel_type]} of {total_count} correct")
    return int(not total_counts or correct_counts != total_counts)


if __name__ == "__main__":
    sys.exit(main())
