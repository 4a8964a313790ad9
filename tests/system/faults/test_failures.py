"""Failures during a build: of a compiler, the engine, the disk, the mirror and the store."""

import os
import random
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

from buildkit.fetching.mirror import Mirror
from tests.support.commands import run_checked
from tests.support.engines import mount_tmpfs
from tests.support.fault_injection import FaultInjector
from tests.support.servers import QuietFileHandler, serve_directory
from tests.support.toolchains import install_layers
from tests.support.workspace import Workspace, replace_text

pytestmark = pytest.mark.slow


def test_after_a_compiler_is_killed_the_build_resumes_with_fewer_jobs(injector):
    process = injector.start_build("--jobs=2")
    injector.wait_for_compiler(process, "scale.cpp").kill()
    assert "Resuming with --jobs 1" in process.communicate()[1]
    assert injector.workspace.read_packages() == injector.expected_packages


def test_a_damaged_store_entry_is_rebuilt(get_injector):
    injector = get_injector("sandbox")
    injector.finish_build()
    damage_functions = {
        "files/*.deb": lambda path: path.write_bytes(path.read_bytes()[::-1]),
        "files/*.whl": lambda path: path.unlink(),
        "manifest.json": lambda path: os.truncate(path, 99),
    }
    for pattern, damage_file in damage_functions.items():
        (path,) = injector.workspace.cache_directory.glob(f"store/*/{pattern}")
        damage_file(path)
        shutil.rmtree(injector.workspace.get_dist_directory())
        assert "Replacing the damaged store entry" in injector.finish_build()


def test_concurrent_builds_share_a_cache_and_prevent_its_clearing(injector):
    processes = [injector.start_build(arch=arch) for arch in ("gfx803", "gfx803", "gfx900")]
    processes[2].stderr.readline()
    workspace = injector.workspace
    assert "another buildkit is using" in workspace.run_buildkit("cache", "--clear", "work", status=3).stderr
    logs = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], logs
    assert sum("tiny: build" in log for log in logs[:2]) == 1
    assert workspace.read_packages() == injector.expected_packages != workspace.read_packages("gfx900")


def test_clearing_the_cache_frees_its_space_and_follows_no_symlink(workspace, built_workspace):
    workspace.build_tiny()
    (workspace.get_work_directory() / "obj/link").symlink_to(workspace.directory)
    work_row = next(line for line in workspace.run_buildkit("cache").stdout.splitlines() if " work " in line)
    assert "0 kB" not in work_row.split("  ")
    options = [f"--clear={part}" for part in ("downloads", "layers", "work", "ccache", "store")]
    assert workspace.run_buildkit("cache", *options).stdout.count(" 0 kB") == 6
    assert workspace.read_packages() == built_workspace.read_packages()
    assert built_workspace.run_script("echo the shared layers are intact").stdout


@pytest.mark.parametrize("stage", ["tiny: build", "Installing tiny"])
def test_a_stopped_engine_is_reported_and_the_build_resumes_after_its_restart(get_injector, stage):
    injector = get_injector("docker")
    process = injector.start_build()
    injector.wait_for_line(process, stage)
    time.sleep(0.3)
    injector.engine.stop_daemon()
    error = process.communicate()[1]
    injector.engine.start_daemon()
    assert (process.returncode, "the container engine failed" in error) == (3, True), error
    injector.assert_no_wrong_package_exists()
    injector.finish_build()


@pytest.fixture(params=["sandbox", "docker", "host"])
def tmpfs_injector(request, require_root):
    """Has the cache and the working directory on a file system that is small enough to fill."""
    runner = request.param
    engine = request.getfixturevalue("docker_engine") if runner == "docker" else None
    with mount_tmpfs("3g") as mount_point:
        variables = {"DOCKER_HOST": engine.address} if engine else {}
        workspace = Workspace(
            Path(tempfile.mkdtemp(dir=mount_point)), runner, share_layers=False, **variables
        )
        replace_text(workspace.recipe_path, "disk-gib: 0.1", "disk-gib: 0")
        if runner == "host":
            request.getfixturevalue("debian_13_host").attach_workspace(workspace)
        elif runner == "sandbox":
            (workspace.cache_directory / "layers").mkdir()
            # The last layer has rocBLAS's build packages, which tiny does not need.
            run_checked("cp", "-a", *install_layers("debian-13")[:-1], workspace.cache_directory / "layers")
        yield FaultInjector(workspace, engine)


def fill_file_system(filler_path, free_bytes):
    with filler_path.open("wb") as file:
        while (excess_bytes := shutil.disk_usage(filler_path).free - free_bytes) > 0:
            # A running step may allocate some of the space first.
            with suppress(OSError):
                os.posix_fallocate(file.fileno(), filler_path.stat().st_size, min(excess_bytes, 64 << 20))


def test_a_full_disk_is_reported_in_every_phase_and_the_build_resumes(tmpfs_injector):
    injector, generator = tmpfs_injector, random.Random(803)
    filler_path = injector.workspace.root.parent / "filler"
    injector.reset_cache()
    for stage in ("prepare", "configure", "build", "package", "checking, inspected"):
        process = injector.start_build()
        injector.wait_for_line(process, f"tiny: {stage}")
        injector.send_signal(process, signal.SIGSTOP)
        fill_file_system(filler_path, free_bytes=generator.randrange(2) * 4096)
        injector.send_signal(process, signal.SIGCONT)
        error = process.communicate()[1]
        assert (process.returncode, "Free some space" in error, "Traceback" in error) == (3, True, False), (
            error
        )
        injector.assert_no_wrong_package_exists()
        filler_path.unlink()
    injector.finish_build()


def test_a_failing_mirror_is_reported_and_the_build_resumes_after_its_recovery(workspace, built_workspace):
    class MirrorHandler(QuietFileHandler):
        is_available = False

        def do_GET(self):
            if "/pool/" in self.path and not self.is_available:
                return self.send_error(503)
            self.send_response(302)
            self.send_header("Location", Mirror(None).url + self.path)
            self.send_header("Content-Length", 0)
            return self.end_headers()

    (workspace.cache_directory / "downloads").unlink()
    replace_text(workspace.recipe_path, "variables:\n  CXX", "packages:\n  build: [hello]\nvariables:\n  CXX")
    with serve_directory(workspace.directory, MirrorHandler) as url:
        url = url.replace("//", "//me:hunter2@")
        messages = workspace.build_tiny("--mirror", url, status=3).stderr
        assert "HTTP 503" in messages
        MirrorHandler.is_available = True
        messages += workspace.build_tiny("--mirror", url).stderr
    assert workspace.read_packages() == built_workspace.read_packages()
    directories = [
        workspace.directory,
        *(workspace.cache_directory / name for name in ("logs", "store", "work")),
    ]
    assert "hunter2" not in messages
    assert subprocess.run(["grep", "--recursive", "hunter2", *directories]).returncode == 1
