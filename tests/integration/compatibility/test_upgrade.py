"""A recipe directory, a lock, a cache, a dist/ and a site from release 0.2.0, in use by this release."""

import json
import shutil

import pytest

from tests.support.golden import (
    GOLDEN_ARGUMENTS,
    GOLDEN_DIRECTORY,
    JSON_COMMANDS,
    WHEEL_NAME,
    list_key_paths,
    restore_output,
    restore_project,
)
from tests.support.servers import serve_directory
from tests.support.workspace import replace_text

BUILD_NOTES = ("build", *GOLDEN_ARGUMENTS, "notes")
GOLDEN_KEY_PATHS = json.loads((GOLDEN_DIRECTORY / "json-keys.json").read_text())


@pytest.fixture
def upgraded_workspace(workspace):
    """A workspace with the project and the cache of 0.2.0."""
    restore_project(workspace.directory)
    restore_output("cache", workspace.cache_directory)
    return workspace


def read_tree(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def assert_json_keys_remain(workspace, name):
    output = workspace.run_buildkit(*JSON_COMMANDS[name], "--json", status=None).stdout
    assert set(GOLDEN_KEY_PATHS[name]) - list_key_paths(json.loads(output)) == set()


@pytest.mark.parametrize("name", ["plan", "doctor", "explain"])
def test_the_json_output_keeps_its_keys(upgraded_workspace, name):
    assert_json_keys_remain(upgraded_workspace, name)


def test_the_json_output_of_inspect_keeps_its_keys(upgraded_workspace, built_workspace):
    shutil.copy(
        next(built_workspace.get_dist_directory().glob("*.deb")), upgraded_workspace.directory / "library.deb"
    )
    assert_json_keys_remain(upgraded_workspace, "inspect")


def test_a_stored_artifact_is_not_run_and_is_rebuilt_for_a_stated_reason(upgraded_workspace):
    (old_entry,) = upgraded_workspace.cache_directory.glob("store/*/")
    old_files, old_locks = read_tree(old_entry), read_tree(upgraded_workspace.directory / "recipes/locks")
    plan = json.loads(upgraded_workspace.run_buildkit(*JSON_COMMANDS["plan"], "--json").stdout)
    assert all(component["key"] and not component["cached"] for component in plan["components"])
    assert "0.2.0" in plan["components"][0]["why"]
    assert (
        "0.2.0"
        in upgraded_workspace.run_buildkit("run", *GOLDEN_ARGUMENTS, "notes", "--", "true", status=3).stderr
    )

    dist_directory = restore_output("dist", upgraded_workspace.directory / "dist") / "golden/gfx803"
    (upgraded_workspace.cache_directory / "work/golden/gfx803/notes/obj/stale.o").touch()
    progress = upgraded_workspace.run_buildkit(*BUILD_NOTES).stderr
    assert "notes: package" in progress
    assert "Locking" not in progress
    assert not list(upgraded_workspace.cache_directory.glob("work/**/stale.o"))
    assert (
        json.loads((dist_directory / "notes.manifest.json").read_text())["manifest"]["key"] != old_entry.name
    )
    assert (dist_directory / "notes.txt").read_bytes() == (old_entry / "files/notes.txt").read_bytes()
    assert read_tree(upgraded_workspace.directory / "recipes/locks") == old_locks
    assert read_tree(old_entry) == old_files


def test_publish_leaves_out_an_old_dist_entry_with_a_message(upgraded_workspace):
    restore_output("dist", upgraded_workspace.directory / "dist")
    message = upgraded_workspace.run_buildkit("publish", "site").stderr
    assert "Leaving out golden/gfx803/notes" in message
    assert "0.2.0" in message
    assert not list(upgraded_workspace.directory.glob("site/**/notes*"))


def test_an_old_site_is_named_as_such_and_the_component_is_built(upgraded_workspace, tmp_path):
    with serve_directory(restore_output("site", tmp_path)) as url:
        progress = upgraded_workspace.run_buildkit(*BUILD_NOTES, "--from", url).stderr
    assert "0.2.0" in next(line for line in progress.splitlines() if line.startswith(url))
    assert "notes: package" in progress


def test_publishing_onto_an_old_site_keeps_its_files_and_its_index(upgraded_workspace, project):
    site_directory = restore_output("site", upgraded_workspace.directory / "site")
    old_files = read_tree(site_directory)
    sources = {"tools": {"folder": "../tools"}}
    project.write_recipe("app", sources=sources, package=['python3 make_wheel.py "$OUT" app 1'])
    upgraded_workspace.run_buildkit("build", *GOLDEN_ARGUMENTS, "app")
    upgraded_workspace.run_buildkit("publish", "site")
    new_files = read_tree(site_directory)
    assert {path.name for path, content in old_files.items() if new_files.get(path) != content} <= {
        "index.html"
    }
    index_directory = site_directory / "golden/gfx803/simple"
    assert all(name in (index_directory / "index.html").read_text() for name in ("app", "notes"))
    assert WHEEL_NAME in (index_directory / "notes/index.html").read_text()


def test_edits_in_an_old_work_directory_are_kept_and_can_be_saved(upgraded_workspace):
    source_directory = upgraded_workspace.cache_directory / "work/golden/gfx803/notes/src"
    (source_directory / "notes.txt").write_text("first line\npatched line\nedited line\n")
    (source_directory / "new.txt").write_text("new file\n")
    assert (
        "edits that no patch holds: notes.txt"
        in upgraded_workspace.run_buildkit(*BUILD_NOTES, status=2).stderr
    )
    assert "has edits" in upgraded_workspace.run_buildkit("cache", "--clear", "work", status=2).stderr
    upgraded_workspace.run_buildkit("shell", *GOLDEN_ARGUMENTS, "notes", "--save", "edit")
    upgraded_workspace.run_buildkit(*BUILD_NOTES)
    assert "edited line" in (upgraded_workspace.directory / "dist/golden/gfx803/notes.txt").read_text()
    assert list(source_directory.parent.rglob("new.txt"))


@pytest.mark.slow
def test_the_recipe_with_every_key_builds_the_same_report_from_the_old_lock(upgraded_workspace):
    # With the suite, the build would also compile the simulator. Checks are not part of the key.
    recipe_path = upgraded_workspace.directory / "recipes/complete-recipe.yaml"
    replace_text(recipe_path, "smoke:", "# smoke:")
    result = upgraded_workspace.run_buildkit("build", *GOLDEN_ARGUMENTS, "complete")
    replace_text(recipe_path, "# smoke:", "smoke:")
    assert "Locking" not in result.stderr
    assert result.stdout.count("loaded     passed") == 2
    report = (upgraded_workspace.directory / "dist/golden/gfx803/report.txt").read_text()
    assert report == (GOLDEN_DIRECTORY / "complete/report.txt").read_text()
    assert_json_keys_remain(upgraded_workspace, "smoke")
