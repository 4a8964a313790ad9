"""After a change to a source, a patch or a dependency, an incremental build equals a clean build."""

import os
import subprocess

import pytest

from tests.support.cmake_app import MAIN_SOURCE, format_header, write_app
from tests.support.projects import REQUEST, create_header_package_steps, format_patch

OPTIONAL_HEADER = "#if __has_include(<extra.h>)\n#define VALUE 2\n#else\n#define VALUE 1\n#endif"


def test_removing_a_patch_restores_the_default_of_a_cmake_option(project):
    default_off, default_on = (f'option(FAST "" {value})' for value in ("OFF", "ON"))
    patch_name = "patches/app/default/0001-fast.patch"
    project.write_files(
        {
            "app/options.cmake": f"{default_off}\n",
            patch_name: format_patch("options.cmake", default_off, default_on),
        }
    )
    write_app(project, "", "include(options.cmake)\nadd_compile_definitions(VALUE=$<BOOL:${FAST}>)")
    assert project.build_result() == "1"
    (project.directory / patch_name).unlink()
    assert project.build_result() == "0"


def test_a_file_that_is_read_at_configure_time_is_read_again(project):
    write_app(project, "", "file(STRINGS version.txt version)\nadd_compile_definitions(VALUE=${version})")
    for value in "12":
        project.write_files({"app/version.txt": value})
        assert project.build_result() == value


def test_a_header_edit_that_keeps_the_size_and_the_mtime_is_compiled(project):
    write_app(project)
    for value in "121":
        project.write_files({"app/value.h": format_header(value)})
        os.utime(project.directory / "app/value.h", (0, 0))
        assert project.build_result() == value


@pytest.mark.parametrize("link_name", ["value.h", "include"])
def test_a_retargeted_symlink_is_followed(project, link_name):
    write_app(project, cmake_commands="include_directories(include)")
    project.write_files({f"app/{value}/value.h": format_header(value) for value in "12"})
    link = project.directory / "app" / link_name
    for value in "12":
        link.unlink(missing_ok=True)
        link.symlink_to(f"{value}/value.h" if link_name == "value.h" else value)
        assert project.build_result() == value


def test_a_new_header_shadows_another_until_it_is_deleted(project):
    write_app(project, "#include <value.h>", "include_directories(specific generic)")
    project.write_files({"app/generic/value.h": format_header(1), "app/specific/README": ""})
    assert project.build_result() == "1"
    project.write_files({"app/specific/value.h": format_header(2)})
    assert project.build_result() == "2"
    (project.directory / "app/specific/value.h").unlink()
    project.write_files({"app/specific/README": "A new key."})
    assert project.build_result() == "1"


@pytest.mark.parametrize("file_name", ["kernels.cl", "config"])
def test_ccache_does_not_hide_a_shadowing_file_that_has_no_header_suffix(project, file_name):
    write_app(project, f"#include <{file_name}>", "include_directories(specific generic)")
    project.write_files({f"app/generic/{file_name}": format_header(1), "app/specific/README": ""})
    assert project.build_result() == "1"
    project.write_files({f"app/specific/{file_name}": format_header(2)})
    assert project.build_result() == "2"


def test_ccache_does_not_hide_a_file_that_the_assembler_includes(project):
    preamble = 'asm(".data; number: .incbin \\"" NUMBER_PATH "\\"; .text");\n'
    preamble += "extern char number;\n#define VALUE number"
    write_app(project, preamble, 'add_compile_definitions(NUMBER_PATH="${CMAKE_SOURCE_DIR}/number.bin")')
    for value in "AB":
        project.write_files({"app/number.bin": value})
        assert project.build_result() == str(ord(value))


@pytest.mark.parametrize("operand", ["<extra.h>", "EXTRA_HEADER"])
def test_ccache_does_not_hide_a_header_that_has_include_finds(project, operand):
    preamble = "#define EXTRA_HEADER <extra.h>\n" + OPTIONAL_HEADER.replace("<extra.h>", operand)
    write_app(project, preamble, "include_directories(.)")
    assert project.build_result() == "1"
    project.write_files({"app/extra.h": ""})
    project.run_buildkit("cache", "--clear", "work")
    assert project.build_result() == "2"


def test_ccache_does_not_hide_a_header_that_a_dependency_gains(project):
    project.write_files({"dependency/first.h": ""})
    project.write_recipe("dependency", package=create_header_package_steps("libdependency"))
    write_app(project, OPTIONAL_HEADER, needs={"build": ["dependency"]})
    assert project.build_result() == "1"
    project.write_files({"dependency/extra.h": ""})
    assert project.build_result() == "2"


def test_a_changed_dependency_invalidates_objects_in_the_source_directory(project):
    project.write_files({"app/main.c": MAIN_SOURCE % "#include <value.h>", "dependency/value.h": ""})
    project.write_recipe("dependency", package=create_header_package_steps("libdependency"))
    project.write_recipe(
        "app", needs={"build": ["dependency"]}, build=["make main"], package=['./main > "$OUT/result.txt"']
    )
    for value in "12":
        project.write_files({"dependency/value.h": format_header(value)})
        assert project.build_result() == value


def test_a_source_edit_during_the_build_does_not_enter_the_artifact_of_the_old_key(project):
    project.write_recipe("dependency", build=["sleep 1"], package=['touch "$OUT/dependency.txt"'])
    project.write_files({"app/value.txt": "original"})
    project.write_recipe("app", needs={"build": ["dependency"]}, package=['cp value.txt "$OUT/result.txt"'])
    with project.workspace.start_buildkit(
        "build", *REQUEST, "app", stderr=subprocess.PIPE, text=True
    ) as process:
        assert any(line.startswith("dependency: build") for line in process.stderr)
        project.write_files({"app/value.txt": "experiment"})
        process.communicate()
    assert process.returncode == 0
    project.write_files({"app/value.txt": "original"})
    assert project.build_result() == "original"


def test_source_metadata_is_either_in_the_key_or_invisible_to_the_build(project):
    write_app(project, package=['find . -printf "%p %y %m %T@\\n" | sort > "$OUT/result.txt"'])
    project.write_files({"app/value.h": format_header(1), "app/secret.txt": ""})
    project.build_result()
    project.write_files({"app/value.h": format_header(2)})
    project.build_result()
    (project.directory / "app/secret.txt").chmod(0o600)
    os.utime(project.directory / "app/secret.txt", (1e9, 1e9))
    incremental_result = project.build_result()
    project.clear_build_state()
    assert incremental_result == project.build_result()


@pytest.mark.parametrize(
    "change", ["chmod +x README", "mkdir empty", "mkdir __pycache__; touch __pycache__/a"]
)
def test_a_change_outside_file_contents_gives_the_result_of_a_clean_build(project, change):
    project.write_recipe("app", package=['find . -printf "%p %y %m\\n" | sort > "$OUT/result.txt"'])
    project.build_result()
    subprocess.run(change, shell=True, cwd=project.directory / "app", check=True)
    incremental_result = project.build_result()
    project.clear_build_state()
    assert incremental_result == project.build_result()


def test_a_patch_to_a_hip_kernel_is_in_the_deb_only_while_it_exists(workspace, built_workspace):
    patch_path = workspace.patch_path.with_name("0002-rename-the-kernel.patch")
    patch_path.write_text(
        "--- a/scale.cpp\n+++ b/scale.cpp\n@@ -4,3 +4,3 @@\n \n"
        "-__global__ void scale(float* values)\n+__global__ void patched_scale(float* values)\n {\n"
    )
    workspace.build_tiny()
    deb_path = next(workspace.get_dist_directory().glob("*.deb"))
    assert b"patched_scale" in subprocess.check_output(["dpkg-deb", "--fsys-tarfile", deb_path])
    patch_path.unlink()
    workspace.build_tiny()
    assert workspace.read_packages() == built_workspace.read_packages()
