"""A runner's missing prerequisite exits with status 3 and names the fix."""

from tests.support.workspace import replace_text


def test_missing_engine_suggests_the_sandbox(workspace):
    result = workspace.build_tiny("--runner", "docker", env={"DOCKER_HOST": "unix:///nonexistent"}, status=3)
    assert "--runner sandbox" in result.stderr


def test_missing_bubblewrap_suggests_its_package(workspace):
    assert (
        "sudo apt install bubblewrap" in workspace.build_tiny(env={"PATH": "/nonexistent"}, status=3).stderr
    )


def test_host_runner_names_a_missing_package(workspace):
    replace_text(
        workspace.recipe_path, "variables:\n  CXX", "packages:\n  build: [no-such-package]\nvariables:\n  CXX"
    )
    assert "no-such-package" in workspace.build_tiny("--runner", "host", status=3).stderr
