"""Real Docker and Podman engines, each with a private socket and data directory."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from buildkit import files
from tests.support.commands import run_checked
from tests.support.toolchains import SHARED_CACHE, download_debian_package, install_layers

BASE_IMAGE = "localhost/debian-13"


class Engine:
    def __init__(self, directory, program):
        self.directory = directory
        self.address = f"unix://{directory}/engine.sock"
        self.command = self._build_docker_command() if program == "docker" else self._build_podman_command()

    def _build_docker_command(self):
        paths = [f"--{name}={self.directory / name}" for name in ("data-root", "exec-root", "pidfile")]
        no_network = ["--bridge=none", "--iptables=false", "--ip-forward=false", "--ip-masq=false"]
        return ["dockerd", f"--host={self.address}", *paths, *no_network]

    def _build_podman_command(self):
        # Podman's default ulimits exceed the hard limits of some hosts.
        config_path = SHARED_CACHE / "containers.conf"
        config_path.write_text('[containers]\ndefault_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]\n')
        os.environ["CONTAINERS_CONF"] = str(config_path)
        paths = [f"--{name}={self.directory / name}" for name in ("root", "runroot", "tmpdir")]
        without_systemd = ["--cgroup-manager=cgroupfs", "--events-backend=file", "--storage-driver=overlay"]
        return ["podman", *paths, *without_systemd, "system", "service", "--time=0", self.address]

    def start_daemon(self):
        log_path = self.directory / "log"
        with log_path.open("a") as log_file:
            self.daemon = subprocess.Popen(self.command, stdout=log_file, stderr=log_file)
        while subprocess.run(["docker", "--host", self.address, "info"], capture_output=True).returncode:
            assert self.daemon.poll() is None, log_path.read_text()
            time.sleep(0.2)

    def stop_daemon(self):
        self.daemon.terminate()
        self.daemon.wait()


@contextmanager
def start_engine(program):
    install_docker()
    with mount_tmpfs("10g") as directory:
        engine = Engine(directory, program)
        engine.start_daemon()
        try:
            yield engine
        finally:
            engine.stop_daemon()


@contextmanager
def mount_tmpfs(size):
    """Yields a directory in memory. Deleting many files from a disk can take minutes."""
    directory = Path(tempfile.mkdtemp(prefix="tmpfs."))
    run_checked("mount", "--types=tmpfs", f"--options=size={size}", "tests", directory)
    try:
        yield directory
    finally:
        run_checked("umount", "--recursive", "--lazy", directory)
        directory.rmdir()


def run_docker(engine, *args, **options):
    variables = os.environ | {"DOCKER_HOST": engine.address}
    command = ["docker", *map(str, args)]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr[-6000:]
    return result


@cache
def install_docker():
    """Unpacks Debian 13's Docker on any host, because older engines do not support `RUN --network`."""
    prefix = SHARED_CACHE / "docker"
    with files.acquire_lock(prefix, "Docker's packages"):
        if not prefix.exists():
            unpack_docker(prefix)
    os.environ["PATH"] = f"{prefix}/usr/bin:{prefix}/usr/sbin:{os.environ['PATH']}"
    os.environ["DOCKER_CONFIG"] = str(prefix)
    # Podman fails if $DOCKER_CONFIG has no config.json.
    files.write_text_atomically(prefix / "config.json", "{}")


def unpack_docker(prefix):
    with files.create_directory_atomically(prefix) as temporary_directory:
        for package_name in ("containerd", "docker.io", "docker-buildx", "docker-cli", "tini"):
            deb_path = download_debian_package("debian-13", package_name, temporary_directory)
            run_checked("dpkg-deb", "--extract", deb_path, temporary_directory)
        plugin_directory = next(temporary_directory.glob("usr/*/docker/cli-plugins"))
        (temporary_directory / "cli-plugins").symlink_to(plugin_directory.relative_to(temporary_directory))
        for link in temporary_directory.glob("usr/**/docker-init"):
            link.unlink()
        (temporary_directory / "usr/bin/docker-init").symlink_to("tini-static")


@cache
def import_base_image(engine):
    """Imports the stack's base layer as a plain Debian 13 image, so that no image registry is needed."""
    rootfs = install_layers("debian-13")[0]
    with subprocess.Popen(["tar", "-C", rootfs, "-c", "."], stdout=subprocess.PIPE) as tar_process:
        run_docker(engine, "import", "-", BASE_IMAGE, stdin=tar_process.stdout)
    return BASE_IMAGE
