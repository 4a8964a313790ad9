"""The fallback to the snapshot service, in Python and in fetch.sh.

No test may reach the real service: the real libapt-pkg is served with its URLs replaced by a loopback one.
"""

import hashlib
import lzma
import os
import re
import subprocess
from types import SimpleNamespace

import pytest

from buildkit.catalog.lock import LockedFile, LockedLayer
from buildkit.fetching.download import NotFoundError
from buildkit.fetching.mirror import Mirror
from buildkit.fetching.packages import PackageFetcher
from buildkit.hashing import hash_file
from buildkit.locations import SCRIPTS_DIRECTORY
from buildkit.planning.model import Layer
from buildkit.runners import open_runner
from tests.support.commands import run_checked
from tests.support.servers import QuietFileHandler, find_free_port, serve_directory

# The service has the file at the second timestamp only.
TIMESTAMPS = ("20260202T000000Z", "20260101T000000Z")
CONTENT = b"a package that the mirror has dropped"
DROPPED_FILE = LockedFile(
    version="1",
    size=len(CONTENT),
    file="pool/main/d/dropped_1.deb",
    sha256=hashlib.sha256(CONTENT).hexdigest(),
)
LIBRARY_POOL_PATH = "pool/main/a/apt/libapt-pkg7.0_9_amd64.deb"


def write_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


@pytest.fixture
def archive(tmp_path, monkeypatch, cache_directory, get_toolchain_rootfs):
    """A mirror and a snapshot service on one server, for a host whose apt has no snapshot URL."""
    (library_path,) = get_toolchain_rootfs("debian-13").glob("usr/lib/*/libapt-pkg.so.*.*.*")
    state = SimpleNamespace(root=tmp_path / "server", remaining_error_count=0)

    class Handler(QuietFileHandler):
        def do_GET(self):
            if TIMESTAMPS[1] in self.path and state.remaining_error_count:
                state.remaining_error_count -= 1
                return self.send_error(503)
            return super().do_GET()

    with serve_directory(state.root, Handler) as url:
        library = re.sub(rb"https://snapshot\.[a-z.]+", url.encode(), library_path.read_bytes())
        write_file(tmp_path / "package/usr/lib" / library_path.name, library)
        control = (
            b"Package: libapt-pkg7.0\nVersion: 9\nArchitecture: amd64\nMaintainer: tests\nDescription: apt\n"
        )
        write_file(tmp_path / "package/DEBIAN/control", control)
        deb_path = state.root / "debian" / LIBRARY_POOL_PATH
        deb_path.parent.mkdir(parents=True)
        run_checked(
            "dpkg-deb", "--root-owner-group", "-Zxz", "-z0", "--build", tmp_path / "package", deb_path
        )
        state.library = LockedFile(version="9", size=0, file=LIBRARY_POOL_PATH, sha256=hash_file(deb_path))
        record = control + f"Filename: {LIBRARY_POOL_PATH}\nSHA256: {state.library.sha256}\n".encode()
        state.index_path = state.root / "debian/dists/testing/main/binary-amd64/Packages.xz"
        write_file(state.index_path, lzma.compress(b"Package: apt\n\n" + record + b"\nPackage: zstd\n"))
        state.snapshot_path = state.root / "archive/debian" / TIMESTAMPS[1] / DROPPED_FILE.file
        write_file(state.snapshot_path, CONTENT)
        state.mirror_url = f"{url}/debian"

        (tmp_path / "apt.conf").write_text("#clear Acquire::Snapshots;\n")
        monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))
        for name in ("BUILDKIT_SNAPSHOTS", "SNAPSHOTS"):
            monkeypatch.delenv(name, raising=False)
        # If the replacement above ever misses the URL, the request fails at this closed port.
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{find_free_port()}")
        yield state


def fetch_dropped_file(archive, locked_library=None):
    """The file belongs to a base layer that is not installed. By default its libapt-pkg is dropped too."""
    old_library = DROPPED_FILE.model_copy(update={"file": "pool/libapt-pkg7.0_1.deb", "sha256": "0" * 64})
    base_packages = LockedLayer(asked=(), files={"libapt-pkg7.0": locked_library or old_library})
    fetcher = PackageFetcher(Mirror(archive.mirror_url), open_runner("host"))
    locked = LockedLayer(asked=(), snapshots=TIMESTAMPS, files={"dropped": DROPPED_FILE})
    return fetcher.fetch(locked, Layer("base", None, locked=base_packages))[DROPPED_FILE.name].read_bytes()


def run_fetch_script(archive, directory):
    (directory / "list.txt").write_text(
        f"snapshots {' '.join(TIMESTAMPS)}\n{DROPPED_FILE.sha256} {DROPPED_FILE.file}\n"
    )
    script = 'set -euo pipefail; . "$0"; fetch_locked list.txt "$PWD/fetched"'
    return subprocess.run(
        ["bash", "-c", script, SCRIPTS_DIRECTORY / "fetch.sh"],
        env=os.environ | {"MIRROR": archive.mirror_url},
        cwd=directory,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("host_apt", ["old", "absent"])
def test_snapshot_url_comes_from_the_current_apt_library_of_the_mirror(archive, monkeypatch, host_apt):
    if host_apt == "absent":
        monkeypatch.setenv("PATH", "/nonexistent")
    archive.remaining_error_count = 2
    assert fetch_dropped_file(archive) == CONTENT


def test_locked_apt_library_makes_the_index_unnecessary(archive):
    archive.index_path.unlink()
    assert fetch_dropped_file(archive, archive.library) == CONTENT


def test_variable_overrides_the_snapshot_url(archive, monkeypatch):
    monkeypatch.setenv("BUILDKIT_SNAPSHOTS", f"{archive.mirror_url}/other/@SNAPSHOTID@/")
    with pytest.raises(NotFoundError, match=f"dropped 1 is not at .*/other/{TIMESTAMPS[1]}/"):
        fetch_dropped_file(archive)


def test_missing_snapshot_url_is_reported_with_the_variable_to_set(archive):
    archive.index_path.write_bytes(b"not an xz file")
    with pytest.raises(NotFoundError, match="dropped 1 is not at") as error:
        fetch_dropped_file(archive)
    assert "BUILDKIT_SNAPSHOTS" in error.value.hint


def test_fetch_script_finds_the_snapshot_url_and_retries(archive, tmp_path):
    archive.remaining_error_count = 1
    process = run_fetch_script(archive, tmp_path)
    assert process.returncode == 0, process.stderr
    assert (tmp_path / "fetched" / DROPPED_FILE.name).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("content", "message"), [(None, "neither the mirror nor"), (CONTENT[::-1], "mismatch")]
)
def test_fetch_script_rejects_a_missing_or_modified_file(archive, tmp_path, content, message):
    archive.snapshot_path.unlink()
    if content:
        archive.snapshot_path.write_bytes(content)
    process = run_fetch_script(archive, tmp_path)
    assert (process.returncode, message in process.stderr) == (3, True), process.stderr
