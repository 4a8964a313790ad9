"""Restores the files that release 0.2.0 wrote. tests/golden/generate.py records them."""

import shutil
import sys
import tarfile

from tests.support.commands import REPOSITORY_ROOT, run_checked, run_git

GOLDEN_DIRECTORY = REPOSITORY_ROOT / "tests/golden/0.2.0"
WHEEL_SCRIPT = GOLDEN_DIRECTORY / "project/tools/make_wheel.py"
# Replaces the project's absolute path in the recorded files.
PROJECT_PLACEHOLDER = "@PROJECT@"
# The recorded files have an empty `NAME.omitted` in place of each copy of this binary file.
WHEEL_NAME = "notes-1.0-py3-none-any.whl"
GOLDEN_ARGUMENTS = ("--arch", "gfx803", "--stack", "golden")
# Each command runs in the project's directory, after `notes` is built.
JSON_COMMANDS = {
    "plan": ("plan", *GOLDEN_ARGUMENTS, "complete"),
    "inspect": ("inspect", "--arch", "gfx900", "library.deb"),
    "smoke": ("smoke", *GOLDEN_ARGUMENTS, "complete", "--device", "cpu"),
    "doctor": ("doctor", "--rocminfo", "rocminfo.txt"),
    "explain": ("explain", "build.log"),
}


def restore_project(directory):
    """Copies the project, and creates its binary files: a git repository and a tar archive."""
    shutil.copytree(GOLDEN_DIRECTORY / "project", directory, dirs_exist_ok=True)
    for args in (("init", "--quiet"), ("add", "."), ("commit", "--quiet", "--message=Start"), ("tag", "v1")):
        run_git(directory / "repository", *args)
    with tarfile.open(directory / "archive.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
        path = directory / "archive/top/archived.txt"
        member = tarfile.TarInfo("top/archived.txt")
        member.size = path.stat().st_size
        with path.open("rb") as file:
            archive.addfile(member, file)
    for path in directory.glob("recipes/locks/*"):
        path.write_text(path.read_text().replace(PROJECT_PLACEHOLDER, str(directory)))
    return directory


def restore_output(name, output_directory):
    """Copies the recorded directory `name`, and rebuilds the wheel wherever 0.2.0 had written it."""
    shutil.copytree(GOLDEN_DIRECTORY / name, output_directory, dirs_exist_ok=True)
    for marker in list(output_directory.rglob(f"{WHEEL_NAME}.omitted")):
        run_checked(sys.executable, WHEEL_SCRIPT, marker.parent, "notes", "1.0")
        marker.unlink()
    return output_directory


def list_key_paths(value, prefix=""):
    """Returns the path of each key in a JSON value, such as `components[].name`."""
    if isinstance(value, list):
        return {path for item in value for path in list_key_paths(item, f"{prefix}[]")}
    if not isinstance(value, dict):
        return set()
    paths_by_key = {key: f"{prefix}.{key}".removeprefix(".") for key in value}
    return set(paths_by_key.values()).union(
        *(list_key_paths(value[key], path) for key, path in paths_by_key.items())
    )
