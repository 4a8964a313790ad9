"""dist/ and a published site hold only artifacts that are current and have passed their checks."""

import json
import shutil

from tests.support.commands import run_checked
from tests.support.projects import create_header_package_steps


def write_checked_recipe(project, load_script):
    checks = {"device-code": False, "load": [{"run": load_script}]}
    project.write_recipe("app", package=['cp README "$OUT/app.bin"'], checks=checks)


def test_an_artifact_whose_check_now_fails_leaves_dist_and_is_not_published(project):
    write_checked_recipe(project, "true")
    project.build_components("app")
    shutil.copytree(project.directory / "dist", project.directory / "earlier-dist")
    write_checked_recipe(project, "false")
    project.build_components("app", status=1)
    assert not {"app.bin", "app.manifest.json"} & set(project.list_dist_files())
    for dist_name in ("dist", "earlier-dist"):
        project.run_buildkit("publish", "site", "--dist", dist_name, status=None)
        assert not list(project.directory.glob("site/**/app.bin"))
    write_checked_recipe(project, "true")
    project.build_components("app")
    project.run_buildkit("publish", "site")
    assert list(project.directory.glob("site/**/app.bin"))


def test_an_artifact_that_was_built_against_an_earlier_dependency_leaves_dist(project):
    project.write_files({"library/value.h": "1"})
    project.write_recipe("library", package=create_header_package_steps("library"))
    needs = {"build": ["library"], "run": ["library"]}
    project.write_recipe("app", needs=needs, package=['cp /usr/include/value.h "$OUT/result.txt"'])
    project.write_recipe("unrelated", package=['touch "$OUT/unrelated.txt"'])
    project.build_components("app", "unrelated")
    project.write_files({"library/value.h": "2"})
    assert "app" in project.build_components("library").stderr
    assert not {"result.txt", "app.manifest.json"} & set(project.list_dist_files())
    assert "unrelated.txt" in project.list_dist_files()
    run_checked("sha256sum", "--check", "--quiet", "SHA256SUMS", cwd=project.dist_directory)
    assert project.build_result() == "2"


def test_two_components_cannot_overwrite_each_others_file(project):
    for name in ("first", "second"):
        project.write_recipe(name, package=[f'echo {name} | tee "$OUT/LICENSE" > "$OUT/{name}.bin"'])
    project.build_components("first")
    result = project.build_components("second", status=None)
    assert "LICENSE" in result.stderr
    for manifest_path in project.dist_directory.glob("*.manifest.json"):
        name = json.loads(manifest_path.read_text())["manifest"]["component"]
        assert (project.dist_directory / "LICENSE").read_text() == f"{name}\n"
    project.run_buildkit("publish", "site")


def test_a_renamed_recipe_and_a_new_version_are_in_the_manifest(project):
    keys = {"sources": {"shared": {"folder": "../shared"}}, "package": ['cp value.txt "$OUT/result.txt"']}
    project.write_files({"shared/value.txt": "1"})
    for name, version in (("old-name", "1"), ("new-name", "1"), ("new-name", "2")):
        (project.directory / "recipes/old-name.yaml").unlink(missing_ok=True)
        project.write_recipe(name, version=version, **keys)
        assert project.build_components(name).stdout.startswith(f"{name} {version}\n")
        manifest = json.loads((project.dist_directory / f"{name}.manifest.json").read_text())["manifest"]
        assert (manifest["component"], manifest["recipe"], manifest["version"]) == (name, name, version)
    project.run_buildkit("publish", "site")
