import json
import os
import shutil
import subprocess
import sys
from unittest import mock

import pytest

from tests.support.workspace import TINY_TEMPLATE, replace_text
lazy from buildkit.cli import main


@pytest.fixture
def invoke_buildkit(capsys):
    """Like run_buildkit, but in this process, which saves the start-up time."""

    def invoke_main(*args, status=0, env=None):
        with (
            mock.patch.object(sys, "argv", ["buildkit", *map(str, args)]),
            mock.patch.dict(os.environ, env or {}),
            mock.patch("signal.signal"),
            pytest.raises(SystemExit) as exit_info,
        ):
            main()
        result = subprocess.CompletedProcess(args, exit_info.value.code or 0, *capsys.readouterr())
        assert result.returncode == status, result.stdout + result.stderr
        return result

    return invoke_main


@pytest.fixture
def recipe_path(tmp_path):
    """The recipe of tiny, beside its patch and its sources. The git repository does not exist."""
    shutil.copytree(TINY_TEMPLATE, tmp_path, dirs_exist_ok=True)
    replace_text(tmp_path / "recipes/tiny.yaml", "COMMIT", "a" * 40)
    return tmp_path / "recipes/tiny.yaml"


@pytest.fixture
def run_plan(invoke_buildkit, recipe_path):
    """Returns the plan's JSON or, with a non-zero `status`, the error message."""

    def invoke_plan(*args, arch="gfx803", name="tiny", status=0):
        options = ("--json", "--recipes", recipe_path.parent, "--arch", arch)
        result = invoke_buildkit("plan", *options, name, *args, status=status)
        return result.stderr if status else json.loads(result.stdout)

    return invoke_plan
