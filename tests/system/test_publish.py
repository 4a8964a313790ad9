"""A published site, used by real apt, real pip and `build --from`."""

import os
import shlex
import shutil

import pytest

from buildkit import files
from tests.support.commands import run_checked
from tests.support.rootfs import build_bubblewrap_command
from tests.support.servers import serve_directory

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def publisher(create_workspace, tmp_path_factory):
    """A workspace that has published a signed site: gfx803 first, and gfx900 in a later run."""
    gnupg_home = tmp_path_factory.mktemp("gpg")
    workspace = create_workspace(GNUPGHOME=str(gnupg_home))
    run_checked(
        "gpg", "--homedir", gnupg_home, "--batch", "--passphrase=", "--quick-generate-key", "tests", "ed25519"
    )
    for arch in ("gfx803", "gfx900"):
        workspace.build_tiny("--out", arch, arch=arch)
        workspace.run_buildkit("publish", "site", "--dist", arch, "--sign", "tests")
    yield workspace
    run_checked("gpgconf", "--homedir", gnupg_home, "--kill", "all")


@pytest.mark.parametrize("arch", ["gfx803", "gfx900"])
def test_pip_and_apt_install_from_the_site(publisher, get_toolchain_rootfs, arch):
    toolchain_rootfs = get_toolchain_rootfs("debian-13")
    rootfs = files.recreate_directory(publisher.cache_directory / arch)
    run_checked("cp", "-a", toolchain_rootfs / "etc", toolchain_rootfs / "var", rootfs)
    run_checked("cp", "-al", toolchain_rootfs / "usr", rootfs)
    prefix = [
        *build_bubblewrap_command(rootfs, bind_option="--bind"),
        "--unshare-user",
        "--uid",
        "0",
        "--gid",
        "0",
    ]
    with serve_directory(publisher.directory / "site") as site_url:
        url = shlex.quote(f"{site_url}/debian-13/{arch}")
        script = f"""
          /usr/lib/apt/apt-helper download-file {url}/key.asc /tmp/key.asc
          echo deb [signed-by=/tmp/key.asc] {url} ./ > /etc/apt/sources.list
          apt-get update --error-on=any && apt-get install --yes libtiny1
          python3 -m pip install --target /tmp/site --index-url {url}/simple tinywheel
          dpkg-query --show libtiny1; cat /tmp/site/tinywheel.py"""
        output = run_checked(*prefix, "bash", "-ec", script, env={"PATH": "/usr/bin:/usr/sbin"})
    assert output.endswith(f"libtiny1\t99:1.10+{arch}\nversion = '1.10+{arch}'\n")


def test_an_empty_cache_downloads_the_artifact_and_compiles_nothing(publisher, workspace, built_workspace):
    with serve_directory(publisher.directory / "site") as url:
        assert "loaded     passed" in workspace.build_tiny("--from", url).stdout
    assert not workspace.get_work_directory().exists()
    assert workspace.read_packages() == built_workspace.read_packages()


def test_a_modified_file_is_rejected(publisher, workspace):
    shutil.copytree(publisher.directory / "site", workspace.directory / "site")
    with next(workspace.directory.glob("site/*/gfx803/files/*/*.deb")).open("r+b") as deb_file:
        deb_file.seek(-1, os.SEEK_END)
        deb_file.write(b"?")
    assert "SHA-256" in workspace.build_tiny("--from", "site", status=2).stderr
    assert "not a published site" in workspace.build_tiny("--from", "project", status=2).stderr
    assert not workspace.has_artifacts()


def test_a_signed_site_is_not_left_with_a_stale_signature(publisher):
    command = ("publish", "site", "--dist", "gfx803")
    assert "--sign" in publisher.run_buildkit(*command, status=2).stderr
    assert "no secret key" in publisher.run_buildkit(*command, "--sign", "other", status=2).stderr
