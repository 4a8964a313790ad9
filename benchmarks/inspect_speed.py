"""Times `buildkit inspect` on a 1 GB library, and on archives against extracting them.

    python benchmarks/inspect_speed.py librocblas4_6.4.4-4_amd64.deb

It needs dpkg-deb, unzip and 5 GB in TMPDIR, and exits 1 if a goal is missed.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

REPACK_HELPER = Path(__file__).parent.parent / "recipes/helpers/rocblas_repack.py"
MAX_SECONDS, MAX_MEGABYTES, MAX_RATIO = 1, 200, 1.5


@dataclass(frozen=True)
class ResourceUsage:
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float

    def __str__(self):
        return f"{self.wall_seconds:.2f} s wall, {self.cpu_seconds:.2f} s CPU, {self.peak_megabytes:.0f} MB"


def measure_command(*command, expected_status=0):
    """CPU time includes child processes; memory is the largest process's peak."""
    start_time = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, wait_status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(wait_status)
    if child.returncode != expected_status:
        sys.exit(f"{command} exited {child.returncode}")
    return ResourceUsage(
        time.perf_counter() - start_time, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6
    )


def measure_inspect(path, expected_status=0):
    return measure_command(
        sys.executable, "-m", "buildkit", "inspect", path, "--arch", "gfx803", expected_status=expected_status
    )


def compare_usage(name, inspect_usage, extract_usage):
    ratio = inspect_usage.wall_seconds / extract_usage.wall_seconds
    print(f"{name}: inspect {inspect_usage}; extract {extract_usage}; ratio {ratio:.2f}", flush=True)
    return ratio <= MAX_RATIO and inspect_usage.peak_megabytes < MAX_MEGABYTES


def check_goals(debian_package, temporary_directory):
    package_directory, output_directory, deb, wheel = (
        temporary_directory / name for name in ("package", "extracted", "pruned.deb", "pruned.whl")
    )
    yield compare_usage(
        "Debian's deb (xz)",
        measure_inspect(debian_package, expected_status=1),
        measure_command("dpkg-deb", "-R", debian_package, package_directory),
    )

    library = next(path for path in package_directory.rglob("librocblas.so.*") if not path.is_symlink())
    library_usage = measure_inspect(library, expected_status=1)
    megabytes = library.stat().st_size / 1e6
    print(f"library of {megabytes:.0f} MB, with its Tensile directory: {library_usage}", flush=True)
    yield library_usage.wall_seconds < MAX_SECONDS and library_usage.peak_megabytes < MAX_MEGABYTES

    measure_command(
        sys.executable,
        REPACK_HELPER,
        *package_directory.rglob("library"),
        "--targets",
        "gfx803",
        "--prune",
        "gfx803",
    )
    measure_command("dpkg-deb", "-Zzstd", "-z3", "-b", package_directory, deb)
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in sorted(package_directory.rglob("*")):
            if not path.is_symlink():
                archive.write(path, path.relative_to(package_directory))
    yield compare_usage(
        "pruned deb (zstd)", measure_inspect(deb), measure_command("dpkg-deb", "-x", deb, output_directory)
    )
    shutil.rmtree(output_directory)
    yield compare_usage(
        "pruned wheel", measure_inspect(wheel), measure_command("unzip", "-q", wheel, "-d", output_directory)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deb", type=Path, help="Debian's librocblas4 package")
    with tempfile.TemporaryDirectory() as temporary_directory:
        goal_results = list(check_goals(parser.parse_args().deb, Path(temporary_directory)))
    sys.exit(0 if all(goal_results) else 1)
