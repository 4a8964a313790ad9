"""A build directory is reused after an edit to a compiler input. Nothing in it may then be stale."""

import pytest

from tests.support.cmake_app import format_header, write_app

READ_HEADER = 'file(STRINGS value.h line)\nstring(REGEX MATCH "[0-9]+" number "${line}")\n'
PRINT_COPY = '#include "value.h"\n#undef VALUE\n#define VALUE COPY'
LIST_GENERATED_FILES = 'find "$OBJ" -name "generated-*" -printf "%f\\n" > "$OUT/result.txt"'


def build_with_edited_header(project):
    for value in "12":
        project.write_files({"app/value.h": format_header(value)})
        result = project.build_result()
    return result


@pytest.mark.parametrize(
    "cmake_commands",
    [
        f"{READ_HEADER}set(COPY ${{number}})",
        f'{READ_HEADER}set(COPY ${{number}} CACHE STRING "")',
        "include(CheckCSourceCompiles)\nset(CMAKE_REQUIRED_INCLUDES ${CMAKE_SOURCE_DIR})\n"
        'check_c_source_compiles("#include <value.h>\\nint a[VALUE - 2];\\nint main() {}" IS_TWO)\n'
        "set(COPY $<IF:$<BOOL:${IS_TWO}>,2,1>)",
    ],
    ids=["variable", "cache variable", "compile check"],
)
def test_what_configure_derives_from_an_edited_header_is_derived_again(project, cmake_commands):
    write_app(project, PRINT_COPY, f"{cmake_commands}\nadd_compile_definitions(COPY=${{COPY}})")
    assert build_with_edited_header(project) == "2"


def test_a_file_that_only_the_earlier_configure_generated_is_gone(project):
    cmake_commands = f"{READ_HEADER}file(TOUCH ${{CMAKE_BINARY_DIR}}/generated-${{number}})"
    write_app(project, cmake_commands=cmake_commands, package=[LIST_GENERATED_FILES])
    assert build_with_edited_header(project) == "generated-2"


def test_a_file_that_only_the_earlier_run_of_a_generator_wrote_is_gone(project):
    project.write_files({"app/generate.sh": 'touch "generated-$(tr -dc 0-9 < "$1")" stamp'})
    cmake_commands = (
        "add_custom_command(OUTPUT stamp DEPENDS value.h\n"
        "  COMMAND sh ${CMAKE_SOURCE_DIR}/generate.sh ${CMAKE_SOURCE_DIR}/value.h)\n"
        "add_custom_target(generate ALL DEPENDS stamp)"
    )
    write_app(project, cmake_commands=cmake_commands, package=[LIST_GENERATED_FILES])
    assert build_with_edited_header(project) == "generated-2"


def test_a_custom_command_that_reads_the_header_without_declaring_it_runs_again(project):
    cmake_commands = (
        "add_custom_command(OUTPUT copy.h COMMAND sed s/VALUE/COPY/ ${CMAKE_SOURCE_DIR}/value.h > copy.h)\n"
        "add_custom_target(generate DEPENDS copy.h)\nadd_library(early INTERFACE)\n"
        "add_dependencies(early generate)\nlink_libraries(early)\ninclude_directories(${CMAKE_BINARY_DIR})"
    )
    write_app(project, f'#include "copy.h"\n{PRINT_COPY}', cmake_commands)
    assert build_with_edited_header(project) == "2"


@pytest.mark.parametrize(
    ("phase", "path"),
    [("configure", "$OBJ/count"), ("configure", "count"), ("package", "$OBJ/count"), ("package", "count")],
)
def test_a_step_that_appends_to_a_file_starts_from_the_same_state(project, phase, path):
    phases = {"configure": [{"uses": "cmake"}], "package": [f'wc -l < "{path}" > "$OUT/result.txt"']}
    phases[phase].insert(0, f'echo >> "{path}"')
    write_app(project, **phases)
    assert build_with_edited_header(project) == "1"


def test_a_package_step_that_modifies_a_build_output_does_not_get_its_own_result(project):
    package = ['echo appended >> "$OBJ/libother.a"; grep -ac appended "$OBJ/libother.a" > "$OUT/result.txt"']
    project.write_files({"app/other.c": "int other;\n"})
    write_app(project, cmake_commands="add_library(other other.c)", package=package)
    assert build_with_edited_header(project) == "1"


def test_an_edit_after_a_failed_build_is_compiled(project):
    write_app(project)
    project.write_files({"app/value.h": format_header(1)})
    project.build_result()
    project.write_files({"app/value.h": "#error planted\n"})
    assert "planted" in project.build_components("app", status=1).stderr
    project.write_files({"app/value.h": format_header(2)})
    assert project.build_result() == "2"
