"""Compares two builds of PyTorch: their files, their Python names and operators, and their speed on the CPU.

    buildkit run --arch gfx803 pytorch -- python benchmarks/compare_pytorch_builds.py DIRECTORY DIRECTORY

Each directory contains an extracted wheel, and is under the working directory.
"""

import multiprocessing
import os
import signal
import sys
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import torch
from torch.nn import functional

ROUND_COUNT = 7


def describe_interface():
    modules = {name: module for name, module in sys.modules.items() if name.split(".")[0] == "torch"}
    torch_directory = get_torch_directory()
    flags = {name: value for name, value in vars(torch._C).items() if isinstance(value, bool)}
    return {
        "files": {
            str(path.relative_to(torch_directory))
            for path in torch_directory.rglob("*")
            if "__pycache__" not in path.parts
        },
        "Python names": {f"{name}.{member}" for name, module in modules.items() for member in dir(module)},
        "operator schemas": set(map(str, torch._C._jit_get_all_schemas())),
        "registered kernels": {
            f"{operator} {line.partition(':')[0]}"
            for operator in torch._C._dispatch_get_all_op_names()
            for line in torch._C._dispatch_dump(operator).splitlines()
        },
        "feature flags": {f"{name}={value}" for name, value in flags.items()},
    }


@cache
def create_operations():
    torch.manual_seed(0)
    matrix, images, weights = torch.rand(1024, 1024), torch.rand(8, 32, 56, 56), torch.rand(32, 32, 3, 3)
    small_vector, row_indexes, bfloat16_matrix = (
        torch.rand(4),
        torch.randint(1024, (1024,)),
        matrix.bfloat16(),
    )
    layer = torch.nn.TransformerEncoderLayer(256, 4, 1024, batch_first=True)
    tokens = torch.rand(8, 64, 256)
    return {
        "add, 4 elements": lambda: small_vector + small_vector,
        "add": lambda: matrix + matrix,
        "add, bfloat16": lambda: bfloat16_matrix + bfloat16_matrix,
        "exp": matrix.exp,
        "gelu": lambda: functional.gelu(matrix),
        "sum": lambda: matrix.sum(1),
        "argmax": lambda: matrix.argmax(1),
        "cumsum": lambda: matrix.cumsum(1),
        "softmax": lambda: matrix.softmax(1),
        "layer_norm": lambda: functional.layer_norm(matrix, (1024,)),
        "sort": matrix.sort,
        "index": lambda: matrix[row_indexes],
        "transposed copy": lambda: matrix.T.contiguous(),
        "randn": lambda: torch.randn(1024, 1024),
        "matmul": lambda: matrix @ matrix,
        "conv2d": lambda: functional.conv2d(images, weights),
        "max_pool2d": lambda: functional.max_pool2d(images, 2),
        "interpolate": lambda: functional.interpolate(images, scale_factor=2, mode="bilinear"),
        "transformer layer, with backward": lambda: layer(tokens).sum().backward(),
    }


def list_operation_names():
    return list(create_operations())


def measure_operation(name):
    """Returns the seconds per call."""
    timer = timeit.Timer(create_operations()[name])
    call_count = int(0.01 / min(timer.repeat(2, 1))) + 1
    return min(timer.repeat(3, call_count)) / call_count


def measure_exclusively(worker, idle_worker, name):
    """Suspends `idle_worker`, whose thread pools would otherwise busy-wait."""
    idle_pid = idle_worker.submit(os.getpid).result()
    os.kill(idle_pid, signal.SIGSTOP)
    try:
        return worker.submit(measure_operation, name).result()
    finally:
        os.kill(idle_pid, signal.SIGCONT)


def get_torch_directory():
    return Path(torch.__file__).parent


def start_worker(directory):
    """A spawned process inherits sys.path before it imports this module, and so imports that torch."""
    sys.path.insert(0, str(Path(directory).resolve()))
    worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    torch_directory = worker.submit(get_torch_directory).result()
    assert torch_directory.is_relative_to(sys.path.pop(0)), f"{directory} contains no torch"
    return worker


def main(first_directory, second_directory):
    with start_worker(first_directory) as first_worker, start_worker(second_directory) as second_worker:
        workers = (first_worker, second_worker)
        first_interface, second_interface = (worker.submit(describe_interface).result() for worker in workers)
        for kind, names in first_interface.items():
            differences = sorted(names ^ second_interface[kind])
            print(f"{len(names)} {kind}, {len(differences)} in one build only", *differences[:10], sep="\n  ")
        for name in first_worker.submit(list_operation_names).result():
            # The builds alternate, so that drift in the machine's speed affects both.
            timings = [
                (measure_exclusively(*workers, name), measure_exclusively(*workers[::-1], name))
                for _ in range(ROUND_COUNT)
            ]
            first_time, second_time = (min(seconds) * 1e6 for seconds in zip(*timings, strict=True))
            print(f"{name:34} {first_time:10.1f} us {second_time:10.1f} us  {second_time / first_time:.2f}")
    return first_interface != second_interface


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
