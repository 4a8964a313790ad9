"""How scripts/setup finds Python and creates .venv."""

import shutil
import subprocess
import sys

import pytest

from tests.support.commands import REPOSITORY_ROOT, run_checked


@pytest.fixture
def run_create_venv(tmp_path):
    """Runs create_venv with a PATH that has only the given Python interpreters."""

    def run_function(**interpreters):
        program_directory = tmp_path / "bin"
        program_directory.mkdir(exist_ok=True)
        for name, path in {"cat": shutil.which("cat"), **interpreters}.items():
            (program_directory / name).unlink(missing_ok=True)
            (program_directory / name).symlink_to(path)
        script = '. "$0"; create_venv "$HOME/.venv" ">=" 3.15'
        return subprocess.run(
            [shutil.which("bash"), "-euc", script, REPOSITORY_ROOT / "scripts/functions.sh"],
            env={"PATH": str(program_directory), "HOME": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    return run_function


def test_a_venv_of_an_older_python_is_replaced_only_when_python_3_15_exists(
    run_create_venv, smoke_python, tmp_path
):
    venv_directory = tmp_path / ".venv"
    run_checked(smoke_python, "-m", "venv", "--without-pip", venv_directory)
    result = run_create_venv(python3=smoke_python.resolve())
    assert result.returncode == 3
    assert "uv python install 3.15" in result.stderr
    assert run_checked(venv_directory / "bin/python", "--version").startswith("Python 3.14")

    assert run_create_venv(python3=sys.executable).returncode == 0
    assert run_checked(venv_directory / "bin/python", "--version") == run_checked(sys.executable, "--version")
    (venv_directory / "marker").touch()
    assert run_create_venv().returncode == 0
    assert (venv_directory / "marker").exists()
