"""Errors that the user can act on. Each class has an exit code; `cli.main` prints them."""

from collections.abc import Iterable
lazy import difflib

FREE_SPACE_HINT = "Free some space and run the same command again: it resumes."


class BuildkitError(Exception):
    exit_code = 1

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.hint = hint


class BuildError(BuildkitError):
    """A build or a check failed."""


class InvalidInputError(BuildkitError):
    """An option, a recipe or a file is invalid."""

    exit_code = 2


class MissingPrerequisiteError(BuildkitError):
    """A program, a permission, disk space or a connection is missing."""

    exit_code = 3


def suggest_closest_name(name: str, known_names: Iterable[str]) -> str:
    """A hint for a `name` that is not among `known_names`."""
    candidates = sorted(known_names)
    if matches := difflib.get_close_matches(name, candidates, n=1):
        return f"Did you mean {matches[0]}?"
    return f"Known: {', '.join(candidates)}." if candidates else ""
