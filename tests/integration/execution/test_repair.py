"""`buildkit shell`: edits in a build directory, and their conversion to a patch."""

from tests.support.workspace import replace_text

SHELL_COMMAND = ("shell", "--arch", "gfx803", "tiny")


def test_edits_after_a_failed_build_become_a_patch(workspace, built_workspace):
    replace_text(workspace.directory / "project/scale.cpp", "*= FACTOR", "*= SCALE")
    source_option = ("--source", "tiny=project")
    assert (
        "undeclared identifier 'SCALE'" in workspace.build_tiny(*source_option, "--jobs=1", status=1).stderr
    )

    script = """echo '#define SCALE FACTOR' > 'new file.h'; sed -i '1a #include "new file.h"' scale.cpp"""
    result = workspace.run_buildkit(*SHELL_COMMAND, *source_option, "--", "bash", "-euc", script)
    assert "Edited: scale.cpp" in result.stderr
    assert "edits that no patch holds: scale.cpp" in workspace.build_tiny(*source_option, status=2).stderr
    assert "has edits" in workspace.run_buildkit("cache", "--clear", "work", status=2).stderr

    result = workspace.run_buildkit(
        *SHELL_COMMAND, *source_option, "--save", "Define SCALE", "--add", "new file.h"
    )
    assert result.stdout.strip() == str(workspace.patch_path.with_name("9001-define-scale.late.patch"))
    workspace.build_tiny(*source_option)
    assert workspace.read_packages() == built_workspace.read_packages()


def test_after_a_saved_edit_of_an_existing_file_only_that_file_is_compiled(workspace, built_workspace):
    replace_text(workspace.directory / "project/scale.cpp", "*= FACTOR", "*= SCALE")
    source_option = ("--source", "tiny=project")
    workspace.build_tiny(*source_option, "--jobs=1", status=1)
    workspace.run_buildkit(*SHELL_COMMAND, *source_option, "--", "sed", "-i", "s/SCALE/FACTOR/", "scale.cpp")
    workspace.run_buildkit(*SHELL_COMMAND, *source_option, "--save", "use-factor")
    workspace.build_tiny(*source_option)
    assert workspace.list_compiled_sources() == ["scale.cpp"]
    assert workspace.read_packages() == built_workspace.read_packages()


def test_edits_and_new_files_are_dropped_only_by_discard(workspace):
    workspace.run_buildkit(*SHELL_COMMAND, "--", "mv", "answer.cpp", "new.cpp")
    workspace.run_buildkit(*SHELL_COMMAND, "--", "test", "!", "-e", "answer.cpp", "-a", "-e", "new.cpp")
    workspace.run_buildkit(*SHELL_COMMAND, "--discard")
    script = "grep -q 'FACTOR + 3' answer.cpp; test ! -e new.cpp"
    workspace.run_buildkit(*SHELL_COMMAND, "--", "bash", "-ec", script)
    assert "has no edits" in workspace.run_buildkit(*SHELL_COMMAND, "--save", "nothing", status=2).stderr


def test_a_source_that_a_step_rewrites_is_not_reported_as_an_edit(workspace):
    step = "  - run: echo '// appended' >> answer.cpp; exit 7\n"
    replace_text(workspace.recipe_path, "configure:\n", f"configure:\n{step}")
    workspace.build_tiny(status=1)
    replace_text(workspace.patch_path, "should be", "is")
    workspace.build_tiny(status=1)
    assert (workspace.get_work_directory() / "src/answer.cpp").read_text().count("// appended") == 1
    assert (workspace.get_work_directory() / "replaced/answer.cpp").exists()
