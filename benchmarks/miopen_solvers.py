"""Run every MIOpen convolution solver that applies to the GPU, and compare it with a float64 reference.

MIOpen selects a solver by timing, so a real GPU may use any of them. In the run-time environment:

    buildkit run --arch gfx803 --simulate miopen -- python benchmarks/miopen_solvers.py
"""

import argparse
import ctypes
import os
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "recipes" / "smoke"))

from cases import COMPILATION_TIMEOUT, Case, CaseFailedError, Context, GpuDevice
from convolution import Convolution
from isolation import Result, run_isolated
from miopen_api import DIRECTIONS, ConvolutionCall, Direction, miopen
from reference import TOLERANCES, compare_arrays
from run import SIMULATOR_VARIABLE, evaluate_case
from suite_miopen import check_fused_problem

SHAPES = [
    Convolution(8, 16, 3),
    Convolution(5, 7, 3, image_shape=(3, 37, 41)),
    Convolution(16, 32, 3, stride=2),
    Convolution(8, 8, 3, dilation=2),
    Convolution(16, 32, 1),
    Convolution(5, 7, 1),
    Convolution(16, 32, 1, stride=2),
    Convolution(8, 8, 5),
    Convolution(3, 16, 7, stride=2, image_shape=(2, 32, 32)),
    Convolution(3, 16, 11, stride=4, image_shape=(2, 47, 47)),
    Convolution(12, 20, 3, groups=2),
    Convolution(10, 74, 3, groups=2),
    Convolution(9, 21, 5, groups=3, image_shape=(3, 35, 33)),
    Convolution(16, 32, 1, groups=4),
    Convolution(16, 16, 3, stride=2, groups=4),
    Convolution(12, 12, 3, groups=3, dilation=2),
    Convolution(24, 24, 3, groups=24),
    Convolution(12, 24, 5, groups=12),
    # The implicit GEMM solvers need multiples of their tile sizes, and the FFT solver one of a few images.
    Convolution(64, 64, 3, image_shape=(8, 8, 8)),
    Convolution(64, 128, 1, image_shape=(8, 8, 8)),
    Convolution(4, 4, 5, image_shape=(16, 14, 14)),
]
PROBLEMS = [shape._replace(dtype=dtype) for dtype in ("float32", "float16") for shape in SHAPES]
MAX_SOLVER_COUNT = 64
FUSED_SOLVER = "ConvOclDirectFwdFused"


def get_solver_name(solver_id: int) -> str:
    """The C API has no names, so this calls miopen::solver::Id::ToString, which returns a std::string."""
    string = (ctypes.c_char_p * 4)()
    identifier = (ctypes.c_uint64 * 2)(solver_id, True)
    miopen.handle._ZNK6miopen6solver2Id8ToStringB5cxx11Ev(string, identifier)
    return string[0].decode()


def create_context() -> Context:
    return Context(GpuDevice(0, "", ""), [], is_simulated=SIMULATOR_VARIABLE in os.environ)


class Solution(ctypes.Structure):
    _fields_ = (
        ("time", ctypes.c_float),
        ("workspace_size", ctypes.c_size_t),
        ("solver_id", ctypes.c_uint64),
        ("algorithm", ctypes.c_int),
    )


def list_solvers(problem: Convolution, direction: Direction) -> Result:
    """Find runs each solver that applies, and records it in the database that GetSolution reads."""
    call = ConvolutionCall(create_context(), problem, problem.sample_tensors(), direction)
    call.find_algorithms()
    solutions, count = (Solution * MAX_SOLVER_COUNT)(), ctypes.c_size_t()
    miopen.call_function(
        f"miopenConvolution{direction.name}GetSolution",
        *(*call.list_descriptors(), ctypes.c_size_t(len(solutions)), ctypes.byref(count), solutions),
    )
    # Find omits a solver that does not compile, and only logs that.
    log = os.pread(sys.stderr.fileno(), 1 << 20, 0).decode(errors="replace")
    if "Error" in log:
        raise CaseFailedError("error", "Find logged an error")
    solvers = [
        (get_solver_name(entry.solver_id), entry.solver_id, entry.workspace_size)
        for entry in solutions[: count.value]
    ]
    return {"solvers": solvers}


def check_solver(
    problem: Convolution, direction: Direction, solver_id: int, workspace_size: int, context: Context
) -> None:
    arrays = problem.sample_tensors()
    call = ConvolutionCall(context, problem, arrays, direction)
    result = call.create_result()
    miopen.call_function(
        f"miopenConvolution{direction.name}Immediate",
        *(call.handle, *call.list_operands(direction.query_operands), *result),
        *(*call.create_workspace(workspace_size), ctypes.c_uint64(solver_id)),
    )
    expected = problem.compute_reference(arrays)[direction.result]
    compare_arrays(context, "result", result.data.copy_to_host(), expected, TOLERANCES[problem.dtype])


def run_case(name: str, check: Callable[[Context], None]) -> Result:
    return run_isolated(partial(evaluate_case, Case(name, check), create_context()), COMPILATION_TIMEOUT)


def check_problem(problem: Convolution) -> Iterator[tuple[str, str, Result]]:
    """Yield the solver, the direction and the result of each run."""
    yield FUSED_SOLVER, "Forward", run_case(FUSED_SOLVER, partial(check_fused_problem, problem=problem))
    for direction in DIRECTIONS:
        find_result = run_isolated(partial(list_solvers, problem, direction), COMPILATION_TIMEOUT)
        if find_result["status"] != "passed":
            yield "Find", direction.name, find_result
        for name, *arguments in find_result.get("solvers", ()):
            yield name, direction.name, run_case(name, partial(check_solver, problem, direction, *arguments))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--problem", default="", help="only problems with this in their description")
    options = parser.parse_args()
    status_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for problem in (problem for problem in PROBLEMS if options.problem in str(problem)):
        for solver, direction, result in check_problem(problem):
            status_counts[solver][result["status"]] += 1
            details = result.get("reason") or f"error {result['error']:.1e}"
            print(f"{result['status']:8} {solver} {direction}, {problem}: {details}", flush=True)
    for solver, counts in sorted(status_counts.items()):
        print(f"{solver}: {', '.join(f'{count} {status}' for status, count in counts.items())}")
    return int(not status_counts or any(counts["failed"] for counts in status_counts.values()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as database_directory:
        os.environ["MIOPEN_USER_DB_PATH"] = database_directory
        # The default mode omits the solvers that compile a kernel for each problem size.
        os.environ["MIOPEN_FIND_MODE"] = "NORMAL"
        sys.exit(main())
