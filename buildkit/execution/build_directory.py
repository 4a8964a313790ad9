"""The directory in which one component is built for one target. It is a cache, never an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from buildkit import files
from buildkit.console import print_status
from buildkit.errors import InvalidInputError
from buildkit.execution.build_state import BuildState
from buildkit.execution.ninja_state import STATE_FILE_NAMES
from buildkit.execution.tree_index import (
    PreparedIndex,
    get_signature,
    hash_if_present,
    list_changed_paths,
    scan_signatures,
)
from buildkit.hashing import EPOCH, list_tree_files
from buildkit.locations import get_cache_directory
from buildkit.planning.model import Component, format_slug
from buildkit.runners.base import Mount
from buildkit.store.records import load_record

NINJA_STATE_PATHS = frozenset(f"obj/{name}" for name in STATE_FILE_NAMES)


def format_paths(paths: Iterable[str]) -> str:
    return ", ".join(path.removeprefix("src/") for path in sorted(paths)[:5])


class BuildDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path
        # The immutable output of `prepare`, and the copy of it that the other phases may write to.
        self.prepared_directory = path / "prepared"
        self.source_directory = path / "src"
        self.object_directory = path / "obj"
        self.output_directory = path / "out"
        self.helper_directory = path / "helpers"
        self.index_path = path / "prepared-index.json"

    @classmethod
    def for_component(cls, component: Component) -> Self:
        # The host's objects contain the host's paths, so it has directories of its own.
        name = f"{component.name}.host" if component.is_on_host else component.name
        targets = "all" if component.same_for_all_targets else "-".join(map(format_slug, component.archs))
        return cls(get_cache_directory() / "work" / component.stack_variant / targets / name)

    def get_log_path(self, phase: str) -> Path:
        return self.path / "logs" / f"{phase}.log"

    def create_mounts(self, source_directory: Path, object_directory: Path) -> list[Mount]:
        directories = {"SRC": source_directory, "OBJ": object_directory, "OUT": self.output_directory}
        mounts = [
            *(
                Mount(directory, f"/build/{name.lower()}", True, name)
                for name, directory in directories.items()
            ),
            Mount(self.helper_directory, "/build/helpers", variable="HELPERS"),
            Mount(get_cache_directory() / "ccache", "/build/ccache", writable=True, variable="CCACHE_DIR"),
        ]
        for mount in mounts:
            mount.source.mkdir(parents=True, exist_ok=True)
        return mounts

    def create_build_mounts(self) -> list[Mount]:
        return self.create_mounts(self.source_directory, self.object_directory)

    def write_helpers(self, helpers: dict[str, bytes]) -> None:
        """Unchanged helpers keep their modification time."""
        self.helper_directory.mkdir(parents=True, exist_ok=True)
        for name in set(list_tree_files(self.helper_directory)) - helpers.keys():
            (self.helper_directory / name).unlink()
        for name, content in helpers.items():
            path = self.helper_directory / name
            if not path.exists() or path.read_bytes() != content:
                with files.create_file_atomically(path) as temporary_path:
                    temporary_path.write_bytes(content)

    def load_index(self) -> PreparedIndex | None:
        return load_record(self.index_path, PreparedIndex) if self.prepared_directory.is_dir() else None

    def load_state(self) -> BuildState:
        """What changed since a phase was killed is attributed to that phase."""
        state = BuildState.load(self.path) if self.source_directory.is_dir() else BuildState()
        if state.running_phase:
            self._finish_phase(state)
        return state

    @contextmanager
    def record_phase(self, state: BuildState, phase: str) -> Iterator[None]:
        state.running_phase = phase
        state.save(self.path)
        try:
            yield
        finally:
            self._finish_phase(state)

    def _finish_phase(self, state: BuildState) -> None:
        signatures = scan_signatures(self.path, "src", "obj")
        changed_paths = list_changed_paths(state.signatures, signatures)
        state.outputs[state.running_phase] = sorted(state.get_outputs(state.running_phase) | changed_paths)
        state.rewritten_digests |= {
            path: hash_if_present(self.path / path) for path in changed_paths & state.digests.keys()
        }
        state.signatures, state.running_phase = signatures, ""
        state.save(self.path)

    def list_touched_paths(self, state: BuildState) -> set[str]:
        """The paths written since the last phase, by the user or by a command in `buildkit shell`."""
        touched_paths = list_changed_paths(state.signatures, scan_signatures(self.path, "src", "obj"))
        return touched_paths if state.signatures else touched_paths | state.digests.keys()

    def list_edits(self, state: BuildState, touched_paths: set[str]) -> list[str]:
        """The prepared files that the user has changed or deleted."""
        expected_digests = state.digests | state.rewritten_digests
        return sorted(
            path
            for path in touched_paths & expected_digests.keys()
            if hash_if_present(self.path / path) != expected_digests[path]
        )

    def list_current_edits(self) -> list[str]:
        state = self.load_state()
        return self.list_edits(state, self.list_touched_paths(state))

    def preserve_user_files(
        self, state: BuildState, touched_paths: set[str], digests: dict[str, str]
    ) -> None:
        """Before `digests` are checked out: stops at edits, and backs up what may be the user's."""

        def select_differing(paths: Iterable[str]) -> list[str]:
            return sorted(path for path in paths if hash_if_present(self.path / path) != digests.get(path))

        if edited_paths := select_differing(self.list_edits(state, touched_paths)):
            raise InvalidInputError(
                f"the work tree has edits that no patch holds: {format_paths(edited_paths)}",
                f"They are in {self.source_directory}. Use `buildkit shell` with --save NAME or --discard.",
            )
        new_paths = {path for path in touched_paths - state.digests.keys() if path.startswith("src/")}
        # A file that changed during a phase may have been edited then.
        candidates = select_differing(
            (new_paths if state.digests else set()) | state.rewritten_digests.keys()
        )
        if saved_paths := [path for path in candidates if hash_if_present(self.path / path)]:
            backup_directory = self.path / "replaced"
            for path in saved_paths:
                with files.create_file_atomically(
                    backup_directory / path.removeprefix("src/")
                ) as backup_path:
                    shutil.copy2(self.path / path, backup_path, follow_symlinks=False)
            print_status(f"  Added or changed in the work tree: {format_paths(saved_paths)}")
            print_status(f"  Those versions are no input of the build, and are kept in {backup_directory}.")

    def check_out_empty(self, state: BuildState) -> None:
        """Replaces the sources with the prepared tree, and deletes all objects."""
        BuildState().save(self.path)
        files.remove_path(self.source_directory)
        files.recreate_directory(self.object_directory)
        self.prepared_directory.copy(self.source_directory, follow_symlinks=False, preserve_metadata=True)
        self._finish_checkout(state)

    def check_out_changes(self, state: BuildState, changed_paths: set[str]) -> None:
        """Restores the files `changed_paths` with a new modification time, and undoes the package phase."""
        BuildState().save(self.path)
        self.remove_outputs(state, "package")
        for path in changed_paths:
            files.remove_path(self.path / path)
        relative_paths = [path.removeprefix("src/") for path in changed_paths]
        files.copy_files(self.prepared_directory, relative_paths, self.source_directory)
        self._finish_checkout(state)

    def _finish_checkout(self, state: BuildState) -> None:
        files.recreate_directory(self.output_directory)
        state.signatures = scan_signatures(self.path, "src", "obj")
        state.save(self.path)

    def reset_source_times(self, state: BuildState) -> None:
        """Once ninja has seen the changed files, they get the time that they have in a clean build."""
        for path in state.digests.keys() - state.rewritten_digests.keys():
            if state.signatures[path][1] != EPOCH * 10**9:
                for reset_path in (self.path / path, (self.path / path).parent):
                    os.utime(reset_path, (EPOCH, EPOCH), follow_symlinks=False)
                state.signatures[path] = get_signature((self.path / path).lstat())
        state.save(self.path)

    def _list_removable_outputs(self, state: BuildState, phase: str) -> list[Path]:
        """Children come before their directories."""
        paths = state.get_outputs(phase) - state.digests.keys() - NINJA_STATE_PATHS
        return [self.path / path for path in sorted(paths, reverse=True)]

    def remove_outputs(self, state: BuildState, phase: str) -> None:
        for path in self._list_removable_outputs(state, phase):
            # A directory stays if another phase has files in it.
            with suppress(OSError):
                path.rmdir() if path.is_dir(follow_symlinks=False) else path.unlink()
        state.outputs.pop(phase, None)

    @contextmanager
    def regenerate_outputs(self, state: BuildState, phase: str) -> Iterator[None]:
        """Lets `phase` run without its earlier outputs. Those that come out identical keep their time."""
        earlier_outputs = {
            path: (digest, path.lstat().st_mtime_ns)
            for path in self._list_removable_outputs(state, phase)
            if (digest := hash_if_present(path))
        }
        # They stay attributed to `phase`, also if it does not write them again.
        earlier_paths = state.outputs.get(phase, [])
        self.remove_outputs(state, phase)
        state.outputs[phase] = earlier_paths
        yield
        for path, (digest, mtime_ns) in earlier_outputs.items():
            if hash_if_present(path) == digest:
                os.utime(path, ns=(mtime_ns, mtime_ns), follow_symlinks=False)
