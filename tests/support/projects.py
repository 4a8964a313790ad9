"""Small projects that a test defines in place: source files and recipes in a workspace."""

import json

import yaml

from buildkit import files

REQUEST = ("--arch", "gfx803", "--stack", "debian-13")
RECIPE_DEFAULTS = {
    "format": 1,
    "version": "1",
    "resources": {"memory-per-job-gib": 0.1, "disk-gib": 0.01},
    "checks": {"device-code": False},
}


def write_files(directory, contents):
    """Leaves a file that already has its content untouched, as an editor does."""
    for name, text in contents.items():
        path = directory / name
        if not (path.is_file() and path.read_text() == text):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)


def write_recipe(recipe_directory, name, **keys):
    """Its default source is the directory `name` beside `recipe_directory`. A step may be a `run` string."""
    source_directory = recipe_directory.parent / name
    if "sources" not in keys and not source_directory.exists():
        write_files(source_directory, {"README": f"{name}\n"})
    for phase in keys.keys() & {"prepare", "configure", "build", "package"}:
        keys[phase] = [{"run": step} if isinstance(step, str) else step for step in keys[phase]]
    recipe = RECIPE_DEFAULTS | {"sources": {name: {"folder": f"../{name}"}}} | keys
    write_files(recipe_directory, {f"{name}.yaml": yaml.safe_dump(recipe, width=1000)})


def format_patch(path, old_line, new_line):
    """A patch for a file of one line."""
    return f"--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-{old_line}\n+{new_line}\n"


def create_header_package_steps(package_name):
    return [
        'install -D -m644 -t "$OBJ/root/usr/include" ./*.h',
        {"uses": "deb", "with": {"package": package_name, "version": "1", "description": "Headers"}},
    ]


class Project:
    def __init__(self, workspace):
        self.workspace = workspace
        self.directory = workspace.directory
        self.dist_directory = workspace.get_dist_directory()
        self.run_buildkit = workspace.run_buildkit

    def write_files(self, contents):
        write_files(self.directory, contents)

    def write_recipe(self, name, **keys):
        write_recipe(self.directory / "recipes", name, **keys)

    def build_components(self, *args, **options):
        return self.run_buildkit("build", *REQUEST, *args, **options)

    def plan_components(self, *args):
        plan = json.loads(self.run_buildkit("plan", "--json", *REQUEST, *args).stdout)
        return {component["name"]: component for component in plan["components"]}

    def run_shell(self, script, *args, name="app"):
        return self.run_buildkit("shell", *REQUEST, name, *args, "--", "bash", "-euc", script)

    def build_result(self, *args, name="app"):
        """Returns the content of the artifact's result.txt."""
        self.build_components(name, *args)
        return (self.dist_directory / "result.txt").read_text().strip()

    def clear_build_state(self):
        """Leaves only the downloads and the layers in the cache."""
        for path in self.workspace.cache_directory.iterdir():
            if path.name not in ("downloads", "layers"):
                files.remove_path(path)
        files.remove_path(self.directory / "dist")

    def list_dist_files(self):
        return sorted(path.name for path in self.dist_directory.glob("*"))
