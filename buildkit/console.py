"""Progress, on standard error: a bar on a terminal, plain lines elsewhere."""

import sys
import time
from typing import Any, Self

lazy from tqdm import tqdm

_LINE_INTERVAL_SECONDS = 30


def print_status(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def format_size(byte_count: float) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6)):
        if byte_count >= scale:
            return f"{byte_count / scale:.1f} {unit}"
    return f"{byte_count / 1e3:.0f} kB"


def format_duration(total_seconds: float) -> str:
    minutes, seconds = divmod(round(total_seconds), 60)
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


class Progress:
    def __init__(self, label: str, unit: str) -> None:
        self._label = label
        self._unit = unit
        self._bar: Any = None
        self._start_time = self._last_line_time = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def update(self, completed: int, total: int) -> None:
        if sys.stderr.isatty():
            self._draw_bar(completed, total)
        elif completed and (now := time.monotonic()) - self._last_line_time >= _LINE_INTERVAL_SECONDS:
            self._last_line_time = now
            remaining_seconds = (now - self._start_time) * (total - completed) / completed
            is_bytes = self._unit == "B"
            count = (
                f"{format_size(completed)} of {format_size(total)}" if is_bytes else f"{completed}/{total}"
            )
            print_status(f"  {self._label}: {count}, about {format_duration(remaining_seconds)} left")

    def _draw_bar(self, completed: int, total: int) -> None:
        if self._bar is None:
            # Files differ a hundredfold in compile time, so only the overall average predicts anything.
            self._bar = tqdm(
                desc=f"  {self._label}",
                unit=self._unit,
                unit_scale=self._unit == "B",
                smoothing=0,
                leave=False,
            )
        self._bar.total = total
        self._bar.update(completed - self._bar.n)
