"""Brings a build directory to a component's prepared sources, keeping its objects only where that is safe."""

import os
import time
from collections.abc import Iterable

from buildkit.execution import ninja_state
from buildkit.execution.build_directory import NINJA_STATE_PATHS, BuildDirectory
from buildkit.execution.build_state import BuildState
from buildkit.execution.tree_index import PreparedIndex
from buildkit.hashing import compute_key
from buildkit.planning.model import Component
from buildkit.runners.base import Runner


def _compute_reuse_key(component: Component, index: PreparedIndex) -> str:
    inputs = component.compile_action.inputs
    scripts = [inputs["script"].get(phase) for phase in ("configure", "build")]
    return compute_key([inputs["environment"], inputs["helper"], scripts, index.layout_key])


def _translate_ninja_paths(directory: BuildDirectory, runner: Runner, ninja_paths: Iterable[str]) -> set[str]:
    """From paths as ninja saw them to paths relative to the build directory."""
    source_mount, object_mount, *_ = directory.create_build_mounts()
    object_path = runner.get_mount_path(object_mount)
    root_prefix = os.path.dirname(runner.get_mount_path(source_mount)) + "/"  # noqa: PTH120
    paths = (os.path.normpath(os.path.join(object_path, path)) for path in ninja_paths)  # noqa: PTH118
    return {path.removeprefix(root_prefix) for path in paths}


def _can_reuse_objects(
    directory: BuildDirectory,
    runner: Runner,
    state: BuildState,
    touched_paths: set[str],
    changed_paths: set[str],
) -> bool:
    """Whether ninja gives the result of a clean build, if only the content of `changed_paths` differs."""
    if not touched_paths <= state.digests.keys():
        return False
    # After the clock was set back, a changed source would look older than its object.
    if any(signature[1] > time.time_ns() for signature in state.signatures.values() if signature):
        return False
    build_outputs = {
        path for path in state.get_outputs("build") - NINJA_STATE_PATHS if state.signatures.get(path) != ()
    }
    # Sources are restored and configure runs again, and ninja would not repeat what it did to their files.
    if build_outputs & (state.digests.keys() | state.get_outputs("configure")):
        return False
    declared_outputs = ninja_state.list_declared_outputs(directory.object_directory)
    if (build_outputs & state.get_outputs("package")) - _translate_ninja_paths(
        directory, runner, declared_outputs
    ):
        return False
    compiler_inputs = ninja_state.list_compiler_inputs(directory.object_directory)
    if not changed_paths <= _translate_ninja_paths(directory, runner, compiler_inputs):
        return False
    prepared_paths = [directory.prepared_directory / path.removeprefix("src/") for path in changed_paths]
    untracked_commands = ninja_state.read_untracked_commands(directory.object_directory)
    if any(os.fsencode(path.name) in untracked_commands for path in prepared_paths):
        return False
    # ccache.sh lists the names that __has_include tests only in an empty directory.
    return not any(b"__has_include" in path.read_bytes() for path in prepared_paths)


def check_out_sources(component: Component, runner: Runner, discard_edits: bool = False) -> BuildState:
    """The caller holds the build directory's lock, and has executed the component's `prepare` action."""
    directory = BuildDirectory.for_component(component)
    index = directory.load_index()
    assert index
    state = directory.load_state()
    touched_paths = directory.list_touched_paths(state)
    digests = {f"src/{path}": digest for path, digest in index.digests.items()}
    if not discard_edits:
        directory.preserve_user_files(state, touched_paths, digests)
    directory.write_helpers(component.helpers)

    reuse_key = _compute_reuse_key(component, index) if component.is_incremental else ""
    changed_paths = {path for path, digest in digests.items() if digest != state.digests.get(path)}
    new_state = BuildState(prepare_key=index.key, reuse_key=reuse_key, digests=digests)
    if (
        reuse_key
        and reuse_key == state.reuse_key
        and _can_reuse_objects(directory, runner, state, touched_paths, changed_paths)
    ):
        new_state.outputs = state.outputs
        directory.check_out_changes(new_state, changed_paths | touched_paths | state.rewritten_digests.keys())
    else:
        directory.check_out_empty(new_state)
    return new_state
