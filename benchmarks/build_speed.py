"""Times upstream's own build of a component against buildkit's, one after the other.

    python benchmarks/build_speed.py RECIPE TARGET DIRECTORY [--jobs N] [--cases baseline cold edit unchanged]

DIRECTORY must be on the disk of buildkit's cache, whose toolchain and downloads are reused. The baseline's
files are left in DIRECTORY/baseline/out and buildkit's in DIRECTORY/dist, for compare_gpu_code.py.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from resource_usage import measure_command

from buildkit import files
from buildkit.catalog.catalog import Catalog
from buildkit.catalog.target import parse_archs
from buildkit.execution.build_directory import BuildDirectory
from buildkit.execution.context import BuildContext
from buildkit.locations import get_cache_directory
from buildkit.planning.model import Request
from buildkit.runners.base import CommandSpec

CASES = ("baseline", "cold", "edit", "unchanged")
EDITED_FILES = {
    "rocblas": "library/src/blas2/rocblas_gemv.cpp",
    "pytorch": "aten/src/ATen/native/Dropout.cpp",
}


def measure_baseline(context, component, output_directory, job_count):
    context.executor.execute(component.prepare_action)
    directory = BuildDirectory(files.recreate_directory(output_directory / "baseline"))
    BuildDirectory.for_component(component).prepared_directory.copy(
        directory.source_directory, follow_symlinks=False, preserve_metadata=True
    )
    directory.write_helpers(component.helpers)
    for name, patch in reversed(component.patches.items()):
        if "speed-up" in name:
            revert_argv = ["patch", "--quiet", "--reverse", "-p1", "-d", directory.source_directory]
            subprocess.run(revert_argv, input=patch, check=True)
    script = (Path(__file__).parent / "baselines" / f"{component.name}.sh").read_text()
    without_ccache = ["env", "--unset=CMAKE_C_COMPILER_LAUNCHER", "--unset=CMAKE_CXX_COMPILER_LAUNCHER"]
    command = CommandSpec(
        ["bash", "-c", component.shell_script, "baseline", *without_ccache, "bash", "-c", script],
        directory.create_build_mounts(),
        {"JOBS": str(job_count)},
    )
    with (
        context.runner.open_command(component.environment, command) as argv,
        (directory.path / "baseline.log").open("w") as log,
    ):
        return measure_command(argv, stdout=log, stderr=log)


def create_cold_cache(output_directory):
    """A cache with the toolchain and the downloads, and nothing that was compiled."""
    cache_directory = files.recreate_directory(output_directory / "cache")
    for name in ("downloads", "layers"):
        (cache_directory / name).symlink_to(get_cache_directory() / name)


def write_edit_patch(component, output_directory):
    name = EDITED_FILES[component.name]
    patch_path = output_directory / "patches" / component.name / component.patch_series / "9001-edit.patch"
    lines = (
        next(output_directory.glob(f"cache/work/*/*/{component.name}/src/{name}")).read_text().splitlines()
    )
    first_line = next(line for line in lines if not line.startswith("int edited_"))
    hunk = f"@@ -1 +1,2 @@\n+int edited_{os.getpid()};\n {first_line}\n"
    files.write_text_atomically(patch_path, f"--- a/{name}\n+++ b/{name}\n{hunk}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", choices=EDITED_FILES)
    parser.add_argument("target")
    parser.add_argument("directory", type=lambda text: Path(text).absolute())
    parser.add_argument("--jobs", type=int, default=os.process_cpu_count())
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    options = parser.parse_args()
    output_directory, catalog = options.directory, Catalog()
    request = Request((options.recipe,), parse_archs([options.target], catalog.targets))
    context = BuildContext(catalog, request, "sandbox")
    component = context.plan.components[-1]
    (output_directory / "recipes").mkdir(parents=True, exist_ok=True)
    build_argv = [sys.executable, "-m", "buildkit", "build", f"--arch={options.target}", "--runner=sandbox"]
    build_argv += [f"--stack={context.plan.selected_stack.name}", f"--jobs={options.jobs}"]
    build_argv += [f"--recipes={output_directory / 'recipes'}", options.recipe]
    context.install_environment(component.environment)

    for case in options.cases:
        if case == "baseline":
            usage = measure_baseline(context, component, output_directory, options.jobs)
        else:
            if case == "cold":
                files.remove_path(output_directory / "patches")
                create_cold_cache(output_directory)
            elif case == "edit":
                write_edit_patch(component, output_directory)
            dist_directory = output_directory / ("dist" if case == "cold" else "edited")
            variables = {**os.environ, "BUILDKIT_CACHE_DIR": str(output_directory / "cache")}
            usage = measure_command(
                [*build_argv, f"--out={dist_directory}"], env=variables, stdout=sys.stderr
            )
        print(f"{options.recipe} {options.target} {case}: {usage}", flush=True)
        if usage.status:
            sys.exit(f"{case} failed with status {usage.status}")


if __name__ == "__main__":
    main()
