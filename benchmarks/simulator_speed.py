"""Measures the simulator: sgemm throughput, the cost of a launch, and the time added to a program's start.

    python benchmarks/simulator_speed.py

It runs its own source under `buildkit run --simulate`, which builds rocBLAS if the cache lacks it. Run it on
an idle machine. It exits 1 if a goal is missed.
"""

import ctypes
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

SIMULATE_ARGUMENTS = ["run", "--arch", "gfx803", "--stack", "debian-rocm-6.4", "--simulate", "rocblas", "--"]
MINIMUM_GFLOPS, MAXIMUM_START_SECONDS = 10, 1
MATRIX_SIZE, LAUNCH_COUNT, REPETITION_COUNT = 1024, 10_000, 3
ROCBLAS_OPERATIONS = {"N": 111, "T": 112}
HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2


def check_status(status: int) -> None:
    if status:
        sys.exit(f"HIP or rocBLAS returned status {status}")


def measure_seconds(function: Callable[[], object]) -> tuple[float, float]:
    """Returns the median wall time and the median CPU time of this process."""
    wall_times, cpu_times = [], []
    for _ in range(REPETITION_COUNT):
        wall_start, cpu_start = time.perf_counter(), time.process_time()
        function()
        wall_times.append(time.perf_counter() - wall_start)
        cpu_times.append(time.process_time() - cpu_start)
    return statistics.median(wall_times), statistics.median(cpu_times)


def allocate_device_memory(hip: ctypes.CDLL, byte_count: int) -> ctypes.c_void_p:
    pointer = ctypes.c_void_p()
    check_status(hip.hipMalloc(ctypes.byref(pointer), ctypes.c_size_t(byte_count)))
    return pointer


def measure_start(hip: ctypes.CDLL) -> bool:
    """The time to the first result includes HIP's own initialization, so it is an upper bound."""
    start = time.perf_counter()
    check_status(hip.hipMemset(allocate_device_memory(hip, 4096), 1, ctypes.c_size_t(4096)))
    check_status(hip.hipDeviceSynchronize())
    first_result_seconds = time.perf_counter() - start
    preloaded_seconds, _ = measure_seconds(lambda: subprocess.run(["/bin/true"], check=True))
    plain_seconds, _ = measure_seconds(lambda: subprocess.run(["/bin/true"], check=True, env={}))
    print(f"start: {(preloaded_seconds - plain_seconds) * 1e3:.1f} ms to preload the library")
    print(f"start: {first_result_seconds:.2f} s from the first HIP call to the first kernel's result")
    return preloaded_seconds - plain_seconds + first_result_seconds < MAXIMUM_START_SECONDS


def measure_launches(hip: ctypes.CDLL) -> None:
    pointer = allocate_device_memory(hip, 4096)

    def launch_kernels() -> None:
        for _ in range(LAUNCH_COUNT):
            check_status(hip.hipMemsetAsync(pointer, 1, ctypes.c_size_t(4096), None))
        check_status(hip.hipDeviceSynchronize())

    wall_seconds, _ = measure_seconds(launch_kernels)
    print(f"launch: {wall_seconds / LAUNCH_COUNT * 1e6:.1f} us for each fill of 4 KiB")


def measure_sgemm(hip: ctypes.CDLL, rocblas: ctypes.CDLL, handle: ctypes.c_void_p, transposes: str) -> bool:
    import numpy  # noqa: PLC0415 - only the stack has NumPy, and its Python has no lazy imports.

    size = MATRIX_SIZE
    a, b, c = numpy.random.default_rng(0).uniform(-1, 1, (3, size, size)).astype(numpy.float32)
    byte_count = ctypes.c_size_t(c.nbytes)
    device_a, device_b, device_c = (allocate_device_memory(hip, c.nbytes) for _ in range(3))
    for pointer, matrix in ((device_a, a), (device_b, b)):
        check_status(hip.hipMemcpy(pointer, ctypes.c_void_p(matrix.ctypes.data), byte_count, HOST_TO_DEVICE))
    operations = [ROCBLAS_OPERATIONS[letter] for letter in transposes]
    alpha, beta = ctypes.byref(ctypes.c_float(1)), ctypes.byref(ctypes.c_float(0))

    def multiply_matrices() -> None:
        matrices = (device_a, size, device_b, size, beta, device_c, size)
        check_status(rocblas.rocblas_sgemm(handle, *operations, size, size, size, alpha, *matrices))
        check_status(hip.hipDeviceSynchronize())

    wall_seconds, cpu_seconds = measure_seconds(multiply_matrices)
    check_status(hip.hipMemcpy(ctypes.c_void_p(c.ctypes.data), device_c, byte_count, DEVICE_TO_HOST))
    # rocBLAS is column-major, so it sees each array transposed. A product with a vector checks every element.
    left, right = (
        matrix.T if letter == "N" else matrix for letter, matrix in zip(transposes, (a, b), strict=True)
    )
    vector = numpy.linspace(1, 2, size)
    is_correct = numpy.allclose(c.T @ vector, left @ (right @ vector), rtol=0, atol=0.01)
    gigaflop_count = 2 * size**3 / 1e9
    print(
        f"sgemm {transposes} {size}x{size}x{size}: {gigaflop_count / wall_seconds:.1f} GFLOP/s,",
        f"{gigaflop_count / cpu_seconds:.1f} GFLOP a CPU second, {'correct' if is_correct else 'WRONG'}",
    )
    return is_correct and gigaflop_count / wall_seconds >= MINIMUM_GFLOPS


def run_measurements() -> int:
    print(f"{len(os.sched_getaffinity(0))} CPUs, load average {os.getloadavg()[0]:.1f}")
    hip = ctypes.CDLL("libamdhip64.so.6")
    goals_met = [measure_start(hip)]
    measure_launches(hip)
    rocblas, handle = ctypes.CDLL("librocblas.so.4"), ctypes.c_void_p()
    check_status(rocblas.rocblas_create_handle(ctypes.byref(handle)))
    goals_met += [measure_sgemm(hip, rocblas, handle, transposes) for transposes in ("NN", "NT", "TN", "TT")]
    return 0 if all(goals_met) else 1


def main() -> int:
    if "BUILDKIT_SIMULATOR_TOPOLOGY" in os.environ:
        return run_measurements()
    command = [
        sys.executable,
        "-m",
        "buildkit",
        *SIMULATE_ARGUMENTS,
        "python3",
        "-c",
        Path(__file__).read_text(),
    ]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
