"""The one executor of the action graph: lookup by key, locking, logs, progress and failure reports."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from buildkit import files
from buildkit.console import Progress, format_duration, print_status
from buildkit.errors import BuildError
from buildkit.planning.actions import Action, ActionKind
from buildkit.planning.model import Layer
lazy from buildkit.runners.base import CommandSpec, Runner
lazy from buildkit.runners.process import CommandFailedError, run_logged

_NINJA_PROGRESS = re.compile(r"\[(\d+)/(\d+)\] ")
_MIN_REPORTED_SECONDS = 10


class Handler[Subject](Protocol):
    """Carries out the actions of one kind."""

    def has_output(self, action: Action[Subject]) -> bool: ...

    def get_lock_path(self, action: Action[Subject]) -> Path: ...

    def run_action(self, action: Action[Subject]) -> None: ...


class Executor:
    def __init__(
        self,
        open_runner: Callable[[], Runner],
        format_failure: Callable[[str, CommandFailedError], BuildError],
    ) -> None:
        # Handlers are created on demand, so that a command with nothing to do imports few of them.
        self.handler_factories: dict[ActionKind, Callable[[], Handler[Any]]] = {}
        self._open_runner = open_runner
        self._format_failure = format_failure
        self._held_lock_paths: set[Path] = set()

    @cached_property
    def runner(self) -> Runner:
        """Opened at its first use: a command with nothing to do needs no engine."""
        return self._open_runner()

    def execute(self, action: Action[Any]) -> None:
        """Produces the output of `action` unless it exists, and first those of its dependencies."""
        handler = self.handler_factories[action.kind]()
        if handler.has_output(action):
            return
        # Held across the dependencies, since prepare, compile and package share a build directory.
        with self.acquire_lock(handler.get_lock_path(action), action.label):
            if handler.has_output(action):
                return
            for dependency in action.dependencies:
                self.execute(dependency)
            try:
                handler.run_action(action)
            except CommandFailedError as error:
                raise self._format_failure(action.label, error) from None

    @contextmanager
    def acquire_lock(self, path: Path, description: str) -> Iterator[None]:
        """Re-entrant within this executor."""
        if path in self._held_lock_paths:
            yield
            return
        with files.acquire_lock(path, description):
            self._held_lock_paths.add(path)
            try:
                yield
            finally:
                self._held_lock_paths.remove(path)

    def run_command(self, label: str, environment: Layer, command: CommandSpec, log_path: Path) -> None:
        start_time = time.monotonic()
        with Progress(label, "file") as progress:

            def report_line(line: str) -> None:
                if match := _NINJA_PROGRESS.match(line):
                    progress.update(int(match[1]), int(match[2]))
                elif line.startswith("Pruned "):
                    print_status(f"  {line.strip()}")

            with self.runner.open_command(environment, command) as argv:
                run_logged(argv, log_path, report_line)
        if (seconds := time.monotonic() - start_time) >= _MIN_REPORTED_SECONDS:
            print_status(f"  took {format_duration(seconds)}")
