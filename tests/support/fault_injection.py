"""Injects faults into real builds of the tiny project."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from buildkit import files
from buildkit.runners.base import get_layer_id
from buildkit.runners.docker import REPOSITORY
from tests.support.engines import run_docker
from tests.support.plans import create_plan

CLEANUP_TIMEOUT_SECONDS = 10


class FaultInjector:
    """A workspace on one runner, and the packages that a build without faults gives there."""

    def __init__(self, workspace, engine=None):
        self.workspace, self.engine = workspace, engine
        self.shared_layers = set(workspace.cache_directory.glob("layers/*"))
        workspace.build_tiny()
        self.expected_packages = workspace.read_packages()
        assert len(self.expected_packages) == 2

    def reset_cache(self):
        """Leaves only the toolchain and the downloads."""
        cache_directory = self.workspace.cache_directory
        paths = [cache_directory / name for name in ("ccache", "git", "prefixes", "store", "trees", "work")]
        paths += set(cache_directory.glob("layers/*")) - self.shared_layers
        for path in (*paths, self.workspace.directory / "dist"):
            files.remove_path(path)
        if self.engine:
            layer = create_plan("tiny", recipe_directory=self.workspace.recipe_path.parent).run_environment
            run_docker(self.engine, "rmi", "--force", f"{REPOSITORY}:{get_layer_id(layer)}")

    def start_build(self, *args, arch="gfx803"):
        options = {"stderr": subprocess.PIPE, "stdout": subprocess.DEVNULL, "text": True}
        return self.workspace.start_buildkit("build", "--arch", arch, "tiny", *args, **options)

    def send_signal(self, process, signal_number):
        """Signals buildkit itself, which on the Debian 13 host is a child of bubblewrap."""
        with suppress(psutil.NoSuchProcess, IndexError):
            target = psutil.Process(process.pid)
            (target.children()[0] if target.name() == "bwrap" else target).send_signal(signal_number)

    def list_processes(self):
        """Those whose mounts or arguments contain the workspace's random directory name."""
        processes = []
        for process in psutil.process_iter():
            with suppress(OSError, psutil.Error):
                mount_table = Path(f"/proc/{process.pid}/mountinfo").read_text()
                if self.workspace.root.name in mount_table + " ".join(process.cmdline()):
                    processes.append(process)
        return processes

    def list_containers(self):
        format_option = "--format={{.Names}} {{.Status}} {{.Image}} {{.Labels}}"
        return (
            run_docker(self.engine, "ps", "--all", format_option).stdout.splitlines() if self.engine else []
        )

    def assert_nothing_is_running(self):
        deadline = time.monotonic() + CLEANUP_TIMEOUT_SECONDS
        while survivors := [*self.list_processes(), *self.list_containers()]:
            assert time.monotonic() < deadline, survivors
            time.sleep(0.05)

    def wait_for_line(self, process, prefix):
        assert any(line.startswith(prefix) for line in process.stderr), f"the build ended before {prefix!r}"

    def wait_for_compiler(self, process, source_name):
        while True:
            assert process.poll() is None, process.stderr.read()
            for candidate in self.list_processes():
                with suppress(psutil.Error):
                    if {"-cc1", source_name} <= set(candidate.cmdline()):
                        return candidate

    def assert_no_wrong_package_exists(self):
        stored_paths = self.workspace.cache_directory.glob("store/*[0-9a-f]/files/*")
        for path in (*stored_paths, *self.workspace.get_dist_directory().glob("[!.]*")):
            if path.suffix in (".deb", ".whl"):
                assert path.read_bytes() == self.expected_packages[path.name], path

    def finish_build(self):
        """Asserts that the next run gives the expected packages and leaves no process. Returns its stderr."""
        result = self.workspace.build_tiny()
        assert self.workspace.read_packages() == self.expected_packages
        self.assert_nothing_is_running()
        return result.stderr
