"""A case, the context that it runs in, and the exceptions that end it."""

from __future__ import annotations

from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Callable, Iterator, TypeVar

DEFAULT_TIMEOUT = 120
# MIOpen, MIGraphX and rocFFT compile their kernels at first use.
COMPILATION_TIMEOUT = 600

Size = TypeVar("Size")


class CaseFailedError(Exception):
    """`kind` is the report's `fault`, such as "wrong numbers"."""

    def __init__(self, kind: str, reason: str) -> None:
        super().__init__(reason)
        self.kind = kind


class NotRunError(Exception):
    """A prerequisite of the case is missing."""


@dataclass(frozen=True)
class GpuDevice:
    index: int
    name: str
    target: str


@dataclass
class Context:
    """The device under test, which is the CPU if `gpu` is None, and the comparisons so far."""

    gpu: GpuDevice | None
    archs: list[str]
    is_simulated: bool = False
    # The error and the tolerance of each comparison.
    errors: list[tuple[float, float]] = field(default_factory=list)
    mismatches: list[CaseFailedError] = field(default_factory=list)

    def select_size(self, default: Size, *, simulated: Size) -> Size:
        return simulated if self.is_simulated else default

    def require_gpu(self) -> GpuDevice:
        if not self.gpu:
            raise NotRunError("this case computes only on a GPU")
        return self.gpu


@dataclass(frozen=True)
class Case:
    name: str
    run: Callable[[Context], None]
    # The ROCm libraries whose GPU code it runs.
    needs: tuple[str, ...] = ()
    timeout: int = DEFAULT_TIMEOUT
    # "gpu" includes a simulated one.
    devices: tuple[str, ...] = ("gpu", "cpu")


@contextmanager
def label_errors(label: str) -> Iterator[None]:
    """Name the operation in the reason of a call that fails."""
    try:
        yield
    except CaseFailedError as error:
        raise CaseFailedError(error.kind, f"{label}: {error}") from error
    except RuntimeError as error:
        raise CaseFailedError("error", f"{label}: {type(error).__name__}: {error}") from error
