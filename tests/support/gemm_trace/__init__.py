"""Traces the kernel that the real librocblas selects for each GEMM, with a HIP stub and no GPU."""

import re
import shlex
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from tests.support.rootfs import run_in_rootfs

SOURCE_DIRECTORY = Path(__file__).parent

# rocblas_datatype for the inputs, the output and the arithmetic.
DATA_TYPES = {
    "fp16": (150, 150, 150),
    "fp16 summed in fp32": (150, 150, 151),
    "fp16 to fp32": (150, 151, 151),
    "bf16": (168, 168, 151),
    "bf16 to fp32": (168, 151, 151),
    "fp32": (151, 151, 151),
    "fp64": (152, 152, 152),
    "complex64": (154, 154, 154),
    "complex128": (155, 155, 155),
    "int8": (160, 162, 162),
}
OPERATIONS = {"N": 111, "T": 112, "C": 113}
SHAPES = [
    (3, 3, 3),
    (16, 16, 16),
    (47, 33, 5),
    (64, 64, 64),
    (127, 255, 513),
    (768,) * 3,
    (1280,) * 3,
    (4096, 32, 9216),
]
# (count, whether the matrices are passed as an array of pointers)
BATCH_MODES = [(1, False), (4, False), (4, True)]


@dataclass(frozen=True)
class GemmTrace:
    data_type: str
    layout: str
    shape: tuple[int, int, int]
    batch: tuple[int, bool]
    # A rocblas_status; 0 is success.
    status: int
    # The launched kernels, each defined in a module that rocBLAS had loaded.
    kernels: tuple[str, ...]

    @property
    def uses_assembly_kernel(self):
        """Tensile writes the language into a kernel's name, as KLA or KLS."""
        return any("_KLA_" in kernel for kernel in self.kernels)

    @property
    def uses_source_kernel(self):
        return self.status == 0 and not self.uses_assembly_kernel and any(map(_is_gemm_kernel, self.kernels))


def _is_gemm_kernel(kernel):
    return re.match(r"Cijk_A.*_MT\d", kernel) is not None


def trace_gemm_kernels(rootfs, library_directory, tensile_directory, target, work_directory):
    """Returns a GemmTrace for every data type, layout, shape and batch mode.

    `rootfs` has gcc and HIP's headers. The directories are host paths. If `tensile_directory` is None,
    rocBLAS uses its default. If rocBLAS aborts, an AssertionError carries its message.
    """
    layouts = ["".join(pair) for pair in product(OPERATIONS, repeat=2)]
    cases = list(product(DATA_TYPES, layouts, SHAPES, BATCH_MODES))
    argument_rows = (
        (*DATA_TYPES[name], *map(OPERATIONS.get, layout), *shape, *map(int, batch))
        for name, layout, shape, batch in cases
    )
    library = min(Path(library_directory).glob("librocblas.so.*"))
    mounts = {SOURCE_DIRECTORY: "/shim", library_directory: "/library"}
    variables = f"SHIM_TARGET={shlex.quote(target)} LD_LIBRARY_PATH=/library LD_PRELOAD=/tmp/shim.so"
    if tensile_directory:
        mounts[tensile_directory] = "/tensile"
        variables += " ROCBLAS_TENSILE_LIBPATH=/tensile"
    script = f"""
        gcc -shared -fPIC -D__HIP_PLATFORM_AMD__ /shim/hip_shim.c -o shim.so
        gcc /shim/gemm_driver.c /library/{shlex.quote(library.name)} -Wl,--allow-shlib-undefined -o driver
        {variables} ./driver
    """
    input_text = "".join(" ".join(map(str, row)) + "\n" for row in argument_rows)
    output = run_in_rootfs(rootfs, script, work_directory, read_only_mounts=mounts, input_text=input_text)
    results = re.findall(r"^((?:kernel .*\n)*)status (\d+)$", output, re.MULTILINE)
    return [
        GemmTrace(*case, int(status), tuple(launches.split()[1::2]))
        for case, (launches, status) in zip(cases, results, strict=True)
    ]
