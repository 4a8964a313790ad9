"""Sources that a build locks, and sources that --source replaces."""

from tests.support.commands import run_git


def test_two_recipes_can_give_different_sources_the_same_name(project):
    for name in ("first", "second"):
        project.write_files({f"{name}/name.txt": name})
        for args in (
            ("init", "--quiet"),
            ("add", "."),
            ("commit", "--quiet", "--message=Start"),
            ("tag", "v1"),
        ):
            run_git(project.directory / name, *args)
        sources = {"upstream": {"git": f"../{name}", "tag": "v1"}}
        project.write_recipe(name, sources=sources, package=[f'cp name.txt "$OUT/{name}.txt"'])
    project.build_components("first", "second", timeout=300)
    for name in ("first", "second"):
        assert (project.dist_directory / f"{name}.txt").read_text() == name
    assert project.build_components("first", "second").stderr == ""
    assert project.plan_components("second")["second"]["cached"]


def test_a_source_directory_that_contains_the_output_is_built_once(project):
    project.write_files({"value.txt": "1"})
    project.write_recipe("app", package=['cp value.txt "$OUT/result.txt"'])
    for options in ((), ("--out", "nested/output")):
        project.build_components("app", "--source", "app=.", *options)
        assert project.build_components("app", "--source", "app=.", *options).stderr == ""
    project.run_buildkit("publish", "site")
    assert project.plan_components("app", "--source", "app=.")["app"]["cached"]
    project.write_files({"value.txt": "2"})
    assert project.build_result("--source", "app=.") == "2"


def test_a_directory_of_the_users_that_is_named_dist_is_part_of_the_source(project):
    project.write_recipe("app", package=['cp dist/value.txt "$OUT/result.txt"'])
    for value in "12":
        project.write_files({"app/dist/value.txt": value})
        assert project.build_result() == value
