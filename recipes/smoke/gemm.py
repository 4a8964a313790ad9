"""The GEMM cases, for any library that multiplies matrices."""

from __future__ import annotations

from functools import partial
from typing import Callable

from cases import Case, Context
from reference import SHORT_DTYPE_NAMES, TOLERANCES, Array, compare_arrays, sample_normal

# Batch size (0 for none), m, n, k. gfx803's assembly kernels fail below 48 and from 768.
SHAPES = {
    "small": [(0, n, n, n) for n in (3, 4, 8, 16, 31, 32, 47, 48, 64, 128)]
    + [(0, 5, 7, 3), (0, 1, 33, 17), (0, 33, 1, 65), (0, 127, 65, 33), (0, 255, 257, 129)],
    "large": [(0, 768, 768, 768), (0, 1025, 771, 259), (0, 1280, 1280, 1280), (0, 64, 48, 4099)],
    "batched": [(7, 3, 3, 3), (16, 32, 32, 32), (5, 33, 47, 17), (3, 129, 65, 257), (2, 768, 768, 64)],
}
SIMULATED_SHAPES = {
    "small": SHAPES["small"],
    "large": [(0, 768, 768, 64), (0, 257, 771, 67), (0, 64, 48, 4099)],
    "batched": [*SHAPES["batched"][:-1], (2, 256, 256, 64)],
}
LAYOUTS = ("NN", "NT", "TN", "TT")
ALPHA, BETA = 0.75, -0.5

# Returns ALPHA * a @ b + BETA * c, or a @ b if c is None. The layout says which of a and b it must store
# transposed.
MultiplyFunction = Callable[[Context, Array, Array, Array, str], Array]


def build_cases(multiply: MultiplyFunction) -> list[Case]:
    return [
        Case(f"gemm {name} {group}", partial(_check_gemm, multiply, dtype, group), ("rocblas",))
        for dtype, name in SHORT_DTYPE_NAMES.items()
        for group in SHAPES
    ]


def _check_gemm(multiply: MultiplyFunction, dtype: str, group: str, context: Context) -> None:
    for batch_size, m, n, k in context.select_size(SHAPES, simulated=SIMULATED_SHAPES)[group]:
        if dtype == "float16" and not context.gpu:
            # Most CPUs emulate fp16, and would take minutes.
            k = min(k, max(8, 2**23 // (m * n * (batch_size or 1))))
        batch_shape = (batch_size,) if batch_size else ()
        a, b, c = (sample_normal(*batch_shape, *shape, dtype=dtype) for shape in ((m, k), (k, n), (m, n)))
        results = [(layout, multiply(context, a, b, None, layout)) for layout in LAYOUTS]
        product = a.astype("float64") @ b.astype("float64")
        label = "x".join(map(str, (*batch_shape, m, n, k)))
        for layout, actual in results:
            compare_arrays(context, f"{label} {layout}", actual, product, TOLERANCES[dtype])
        # Kernels take another path if beta is not 0.
        expected = ALPHA * product + BETA * c.astype("float64")
        actual = multiply(context, a, b, c, "NN")
        compare_arrays(context, f"{label} NN with beta", actual, expected, TOLERANCES[dtype])
