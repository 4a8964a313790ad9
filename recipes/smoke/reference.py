"""Seeded inputs, and the comparison of results with their float64 reference."""

from __future__ import annotations

from typing import Any

import numpy as np
from cases import CaseFailedError, Context

Array = Any

# Of the largest error, relative to the largest reference value. fp32's is below the error of TF32 or fp16
# arithmetic, so a silent loss of precision fails too.
TOLERANCES = {"float16": 5e-3, "float32": 5e-5, "float64": 1e-12}
# For Winograd and FFT convolutions, iterative solvers and whole networks, which round more.
LOOSE_FP32 = 1e-3
EXACT = 0.0
SHORT_DTYPE_NAMES = {"float16": "fp16", "float32": "fp32", "float64": "fp64"}

# Every case is forked with this state, so its inputs do not depend on which cases ran before.
generator = np.random.default_rng(803)


def sample_normal(*shape: int, dtype: str = "float32") -> Array:
    return generator.standard_normal(shape).astype(dtype)


def compare_arrays(context: Context, label: str, actual: Array, expected: Array, tolerance: float) -> None:
    """Record the error. The case continues after a mismatch, since the failing sizes show the cause."""
    actual, expected = np.asarray(actual), np.asarray(expected)
    if actual.shape != expected.shape:
        raise CaseFailedError("wrong numbers", f"{label}: shape {actual.shape}, expected {expected.shape}")
    non_finite_count = np.count_nonzero(~np.isfinite(actual))
    if non_finite_count:
        reason = f"{label}: {non_finite_count} of {actual.size} values are NaN or infinite"
        context.mismatches.append(CaseFailedError("NaN", reason))
        return
    expected = expected.astype(np.result_type(expected, np.float64), copy=False)
    errors = np.abs(actual - expected) / (np.abs(expected).max() or 1)
    max_error = float(errors.max())
    context.errors.append((max_error, tolerance))
    if max_error > tolerance:
        reason = (
            f"{label}: {np.count_nonzero(errors > tolerance)} of {actual.size} values are wrong, "
            f"error {max_error:.1e}, tolerance {tolerance:.0e}"
        )
        context.mismatches.append(CaseFailedError("wrong numbers", reason))
