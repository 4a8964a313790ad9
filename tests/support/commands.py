"""Runs buildkit and other programs as subprocesses."""

import os
import subprocess
import sys
from pathlib import Path

REPOSITORY_ROOT = Path(__file__).parents[2]
BUILDKIT_COMMAND = [sys.executable, "-m", "buildkit"]
# Fixed, so that commit IDs are the same in every run.
_GIT_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in {"NAME": "tests", "EMAIL": "tests@localhost", "DATE": "2024-01-01T00:00:00Z"}.items()
}


def run_buildkit(*args, env=None, status=0, program=BUILDKIT_COMMAND, **options):
    """Asserts that buildkit exits with `status` (None accepts any) and prints no traceback."""
    result = subprocess.run(
        [*program, *map(str, args)], env=os.environ | (env or {}), capture_output=True, text=True, **options
    )
    assert "Traceback" not in result.stderr, result.stderr
    assert status in (None, result.returncode), result.stdout + result.stderr
    return result


def run_checked(*command, **options):
    """Asserts that `command` succeeds, and returns its standard output."""
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-4000:] + result.stderr[-4000:]
    return result.stdout


def run_git(repository, *args):
    command = ["git", "-C", repository, "-c", "protocol.file.allow=always", *args]
    return run_checked(*command, env=os.environ | _GIT_IDENTITY).strip()
