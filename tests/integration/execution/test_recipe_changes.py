"""After a change to a recipe, or a visit with `shell`, an incremental build equals a clean build."""

import pytest

from tests.support.cmake_app import MAIN_SOURCE, format_header, write_app
from tests.support.projects import REQUEST

PACKAGE_MAIN = ['./main > "$OUT/result.txt"']


@pytest.mark.parametrize("scope", ["recipe", "step"])
def test_a_changed_variable_invalidates_objects_in_the_source_directory(project, scope):
    project.write_files({"app/main.c": MAIN_SOURCE % ""})
    for value in "12":
        variables = {"recipe": {}, "step": {}} | {scope: {"CFLAGS": f"-DVALUE={value}"}}
        step = {"run": "make main", "variables": variables["step"]}
        project.write_recipe("app", variables=variables["recipe"], build=[step], package=PACKAGE_MAIN)
        assert project.build_result() == value


def test_a_step_that_rewrites_a_source_always_gets_the_original(project):
    project.write_files({"app/value.h": format_header("@VALUE@")})
    for value in "12":
        write_app(project, configure=[f"sed -i s/@VALUE@/{value}/ value.h", {"uses": "cmake"}])
        assert project.build_result() == value


def test_a_ninja_target_that_is_no_longer_built_is_not_packaged(project):
    for targets in (["app", "tool"], ["app"]):
        write_app(
            project,
            "#define VALUE 1",
            "add_executable(tool main.c)",
            build=[{"uses": "ninja", "with": {"targets": targets}}],
            package=[
                'find "$OBJ" -maxdepth 1 -type f -executable -printf "%f\\n" | sort > "$OUT/result.txt"'
            ],
        )
        assert project.build_result().split() == targets


def test_a_removed_cmake_define_is_not_kept_in_the_cmake_cache(project):
    for defines, expected in (({"NUMBER": "2"}, "12"), ({}, "1")):
        configure = [{"uses": "cmake", "with": {"defines": defines}}]
        write_app(project, "", "add_compile_definitions(VALUE=1${NUMBER})", configure=configure)
        assert project.build_result() == expected


def test_a_changed_helper_is_used(project):
    configure = [{"uses": "cmake", "with": {"tuning": "value.cmake"}}]
    write_app(
        project, "", "add_compile_definitions(VALUE=${NUMBER})", helpers=["value.cmake"], configure=configure
    )
    for value in "12":
        project.write_files({"recipes/helpers/value.cmake": f'set(NUMBER {value} CACHE STRING "")'})
        assert project.build_result() == value


def test_ccache_does_not_hide_a_header_that_a_new_step_generates(project):
    project.write_files({"app/generic/value.h": format_header(1)})
    cmake_commands = "include_directories(${CMAKE_BINARY_DIR} generic)"
    write_app(project, cmake_commands=cmake_commands)
    assert project.build_result() == "1"
    configure = [{"uses": "cmake"}, "echo '#define VALUE 2' > \"$OBJ/value.h\""]
    write_app(project, cmake_commands=cmake_commands, configure=configure)
    assert project.build_result() == "2"


def test_a_package_step_does_not_see_what_an_earlier_one_left(project):
    project.write_recipe("app", package=['touch left "$OBJ/left" "$OUT/left" "$OUT/result.txt"'])
    project.build_result()
    project.write_recipe(
        "app", package=['found=$(find . "$OBJ" "$OUT" -name left); echo "$found" > "$OUT/result.txt"']
    )
    assert project.build_result() == ""
    assert "left" not in project.list_dist_files()


def test_files_that_shell_left_are_not_packaged(project):
    project.write_files({"app/first.py": ""})
    project.write_recipe("app", package=['find . "$OBJ" -name "*.py" | sort > "$OUT/result.txt"'])
    project.build_result()
    project.run_shell('touch debug.py "$OBJ/debug.py" "$OUT/debug.py"')
    project.run_buildkit("shell", *REQUEST, "app", "--discard")
    project.run_shell("test ! -e debug.py")
    project.write_files({"app/second.py": ""})
    assert project.build_result().split() == ["./first.py", "./second.py"]
    assert "debug.py" not in project.list_dist_files()


@pytest.mark.parametrize(
    "experiment",
    [
        'sed -i.backup s/1/7/ value.h; bash "$PHASES/build.sh"; mv value.h.backup value.h',
        'cmake -B "$OBJ" -DCMAKE_C_FLAGS=-DOFFSET=7; bash "$PHASES/build.sh"',
    ],
    ids=["source edit that is undone", "cmake option"],
)
def test_an_experiment_in_shell_leaves_nothing_in_the_next_build(project, experiment):
    project.write_files({"app/value.h": format_header("1 + OFFSET"), "app/other.c": "int other = 1;\n"})
    preamble = '#include "value.h"\n#ifndef OFFSET\n#define OFFSET 0\n#endif'
    write_app(project, preamble, "add_library(other other.c)")
    assert project.build_result() == "1"
    project.run_shell(experiment)
    project.write_files({"app/other.c": "int other = 2;\n"})
    assert project.build_result() == "1"
