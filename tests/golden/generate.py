"""Records what a release of buildkit writes for tests/golden/0.2.0/project.

Usage: BUILDKIT_CACHE_DIR=SCRATCH_CACHE python -m tests.golden.generate BUILDKIT_0_2_0

It clears the store and the work directories of that cache.
"""

import json
import os
import platform
import shutil
import sys
import tempfile
from pathlib import Path

from buildkit import files
from tests.support.commands import run_buildkit
from tests.support.golden import (
    GOLDEN_ARGUMENTS,
    GOLDEN_DIRECTORY,
    JSON_COMMANDS,
    PROJECT_PLACEHOLDER,
    list_key_paths,
    restore_project,
)
from tests.support.workspace import create_tiny_project


def record_directory(source_directory, name, project_directory):
    output_directory = GOLDEN_DIRECTORY / name
    files.remove_path(output_directory)
    shutil.copytree(source_directory, output_directory, ignore=shutil.ignore_patterns("*.lock", "logs"))
    for path in [path for path in output_directory.rglob("*") if path.is_file()]:
        path.chmod(0o644)
        if path.suffix == ".whl":
            path.with_name(f"{path.name}.omitted").touch()
        if path.suffix in (".whl", ".deb", ".gz"):
            path.unlink()
        else:
            text = path.read_text().replace(str(project_directory), PROJECT_PLACEHOLDER)
            path.write_text(text.replace(platform.release(), "6.12.0"))


def record_release(program, temporary_directory):
    cache_directory = Path(os.environ["BUILDKIT_CACHE_DIR"])
    project_directory = restore_project(temporary_directory / "project")
    files.remove_path(project_directory / "recipes/locks")

    def run_release(*args, status=0, cwd=project_directory):
        variables = {"BUILDKIT_RECIPES": str(cwd / "recipes"), "BUILDKIT_RUNNER": "sandbox"}
        return run_buildkit(*args, program=[program], env=variables, cwd=cwd, status=status).stdout

    tiny_directory = create_tiny_project(temporary_directory / "tiny").parents[1]
    run_release("build", "--arch", "gfx803", "tiny", cwd=tiny_directory)
    shutil.copy(next(tiny_directory.glob("dist/*/*/*.deb")), project_directory / "library.deb")

    run_release("cache", "--clear", "store", "--clear", "work")
    run_release("build", *GOLDEN_ARGUMENTS, "notes")
    run_release("publish", "site")
    for name in ("dist", "site"):
        record_directory(project_directory / name, name, project_directory)
    for name in ("store", "work"):
        record_directory(cache_directory / name, f"cache/{name}", project_directory)

    run_release("build", *GOLDEN_ARGUMENTS, "complete", "--out", "complete-dist")
    for path in list(project_directory.glob("complete-dist/golden/gfx803/*")):
        if path.name not in ("complete.manifest.json", "report.txt"):
            path.unlink()
    record_directory(project_directory / "complete-dist/golden/gfx803", "complete", project_directory)
    record_directory(project_directory / "recipes/locks", "project/recipes/locks", project_directory)
    key_paths = {
        name: sorted(list_key_paths(json.loads(run_release(*command, "--json", status=None))))
        for name, command in JSON_COMMANDS.items()
    }
    (GOLDEN_DIRECTORY / "json-keys.json").write_text(json.dumps(key_paths, indent=2) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        record_release(sys.argv[1], Path(directory))
