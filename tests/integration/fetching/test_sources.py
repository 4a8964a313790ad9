"""Each kind of source, fetched through the command line."""

import io
import os
import tarfile

import pytest
import yaml

from buildkit.hashing import hash_tree, list_tree_files
from tests.support.commands import run_checked, run_git
from tests.support.servers import serve_directory
from tests.support.workspace import replace_text


def run_in_build_shell(workspace, *command, options=(), arch="gfx803"):
    return workspace.run_buildkit("shell", "--arch", arch, "tiny", *options, "--", *command)


def read_lock(workspace):
    return yaml.safe_load((workspace.recipe_path.parent / "locks/debian-13.yaml").read_text())


def test_python_and_rendered_script_fetch_the_same_tree(workspace):
    run_in_build_shell(workspace, "true")
    workspace.run_buildkit("render", "--arch", "gfx803", "tiny", "--format", "script", "--out", "rendered")
    output_directory = workspace.directory / "fetched"
    run_checked(
        workspace.directory / "rendered/tiny/fetch.sh", env=os.environ | {"FETCHED": str(output_directory)}
    )
    (cached_tree,) = workspace.cache_directory.glob("trees/*/")
    assert "factor/factor.h" in list_tree_files(cached_tree)
    assert hash_tree(cached_tree) == hash_tree(output_directory / "tiny")


def test_tag_without_commit_is_locked_and_then_needs_no_remote(workspace):
    repository = workspace.directory / "project"
    commit = run_git(repository, "rev-parse", "v1.0")
    replace_text(workspace.recipe_path, f"\n    commit: {commit}", "")
    run_in_build_shell(workspace, "true")
    assert [entry["commit"] for entry in read_lock(workspace)["sources"].values()] == [commit]
    repository.rename(workspace.directory / "moved")
    run_in_build_shell(workspace, "test", "-e", "factor/factor.h", arch="gfx900")


def test_archive_overrides_the_source_by_path_or_url(workspace):
    run_checked("tar", "--exclude=.git", "-czf", "tiny.tar.gz", "project", cwd=workspace.directory)
    patch_check = ("grep", "-q", "FACTOR + 3", "answer.cpp")
    run_in_build_shell(workspace, *patch_check, options=["--source=tiny=tiny.tar.gz"])
    with serve_directory(workspace.directory) as url:
        run_in_build_shell(
            workspace, *patch_check, options=[f"--source=tiny={url}/tiny.tar.gz"], arch="gfx900"
        )
    assert not (workspace.recipe_path.parent / "locks").exists()


def test_archive_cannot_write_outside_the_source_directory(workspace):
    with tarfile.open(workspace.directory / "traversal.tar", "w") as tar:
        tar.addfile(tarfile.TarInfo("../../obj/escaped"), io.BytesIO())
    assert "tar archive" in workspace.build_tiny("--source", "tiny=traversal.tar", status=2).stderr
    assert not list(workspace.cache_directory.glob("work/**/escaped"))


@pytest.mark.slow
def test_layer_installs_a_dropped_package_from_the_snapshot_service(workspace, tmp_path):
    replace_text(workspace.recipe_path, "variables:\n  CXX", "packages:\n  build: [sl]\nvariables:\n  CXX")
    run_in_build_shell(workspace, "true")
    locked_layer = read_lock(workspace)["layers"]["tiny/build"]
    locked_file = locked_layer["files"]["sl"]
    snapshot_path = tmp_path / "snapshots" / locked_layer["snapshots"][0] / locked_file["file"]
    snapshot_path.parent.mkdir(parents=True)
    (workspace.cache_directory / "downloads" / locked_file["sha256"]).move(snapshot_path)
    (layer_directory,) = (
        path for path in workspace.cache_directory.glob("layers/*/") if not path.is_symlink()
    )
    layer_directory.rename(workspace.cache_directory / "removed-layer")

    with serve_directory(tmp_path) as url:
        workspace.variables["BUILDKIT_SNAPSHOTS"] = f"{url}/snapshots/@SNAPSHOTID@/"
        result = run_in_build_shell(
            workspace, "dpkg-query", "--show", "sl", options=[f"--mirror={url}/debian"]
        )
    assert result.stdout.split() == ["sl", locked_file["version"]]
