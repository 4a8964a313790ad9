"""A user's workspace: a cache, a working directory, and a small HIP project with its recipe."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.support.commands import BUILDKIT_COMMAND, REPOSITORY_ROOT, run_buildkit, run_git
from tests.support.toolchains import SHARED_CACHE

TINY_TEMPLATE = REPOSITORY_ROOT / "tests/tiny"


def replace_text(path, old_text, new_text):
    text = path.read_text()
    assert old_text in text
    path.write_text(text.replace(old_text, new_text))


def create_tiny_project(directory):
    """Creates the project's two repositories, its recipe and its patch. Returns the recipe's path."""
    shutil.copytree(TINY_TEMPLATE, directory, dirs_exist_ok=True)
    for name in ("factor", "project"):
        run_git(directory / name, "init", "--quiet")
        if name == "project":
            run_git(directory / name, "submodule", "--quiet", "add", "../factor", "factor")
        run_git(directory / name, "add", ".")
        run_git(directory / name, "commit", "--quiet", "--message=Start")
    run_git(directory / "project", "tag", "v1.0")
    recipe_path = directory / "recipes/tiny.yaml"
    replace_text(recipe_path, "COMMIT", run_git(directory / "project", "rev-parse", "HEAD"))
    return recipe_path


class Workspace:
    def __init__(self, root, runner="sandbox", share_layers=True, **variables):
        self.root = root
        # Every path contains a space, a quote and a non-ASCII letter.
        self.directory = root / "Zoë's work"
        self.cache_directory = root / "Zoë's cache"
        self.recipe_path = create_tiny_project(self.directory)
        self.patch_path = self.directory / "patches/tiny/default/0001-add-an-offset.patch"
        self.cache_directory.mkdir()
        (self.cache_directory / "downloads").symlink_to(SHARED_CACHE / "downloads")
        if share_layers:
            (self.cache_directory / "layers").mkdir()
            for layer in (SHARED_CACHE / "layers").iterdir():
                if not any(layer.glob("buildkit/site")):
                    (self.cache_directory / "layers" / layer.name).symlink_to(layer)
        self.program = BUILDKIT_COMMAND
        self.variables = {
            "BUILDKIT_CACHE_DIR": str(self.cache_directory),
            "BUILDKIT_RECIPES": str(self.recipe_path.parent),
            "BUILDKIT_RUNNER": runner,
            **variables,
        }

    def run_buildkit(self, *args, env=None, **options):
        variables = self.variables | (env or {})
        return run_buildkit(*args, env=variables, cwd=self.directory, program=self.program, **options)

    def start_buildkit(self, *args, **options):
        # A test run that was started in the background ignores SIGINT, and children inherit that.
        command = ["env", "--default-signal=INT", *self.program, *args]
        return subprocess.Popen(command, env=os.environ | self.variables, cwd=self.directory, **options)

    def build_tiny(self, *args, arch="gfx803", **options):
        return self.run_buildkit("build", "--arch", arch, "tiny", *args, **options)

    def run_script(self, script, *args, **options):
        command = ("bash", "-euc", script)
        return self.run_buildkit("run", "--arch", "gfx803", "tiny", *args, "--", *command, **options)

    def get_dist_directory(self, arch="gfx803"):
        return self.directory / "dist/debian-13" / arch

    def read_packages(self, arch="gfx803"):
        """Maps the name of each deb and wheel in dist/ to its content."""
        paths = self.get_dist_directory(arch).glob("*")
        return {path.name: path.read_bytes() for path in paths if path.suffix in (".deb", ".whl")}

    def get_work_directory(self, arch="gfx803"):
        name = "tiny.host" if self.variables["BUILDKIT_RUNNER"] == "host" else "tiny"
        return self.cache_directory / "work/debian-13" / arch / name

    def list_compiled_sources(self, arch="gfx803"):
        """The source files that ninja compiled in the last build phase."""
        lines = (self.get_work_directory(arch) / "logs/build.log").read_text().splitlines()
        object_paths = (Path(line.split()[-1]) for line in lines if "Building CXX" in line)
        return sorted(path.name.removesuffix(".o") for path in object_paths)

    def has_artifacts(self):
        return (self.directory / "dist").exists() or any(self.cache_directory.glob("store/*/manifest.json"))
