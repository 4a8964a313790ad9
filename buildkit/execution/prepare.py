"""The `prepare` action: sources unpacked, patched and pruned into an immutable tree."""

import re
from pathlib import Path

from buildkit import files
from buildkit.catalog.source import is_url, strip_credentials
from buildkit.console import print_status
from buildkit.errors import InvalidInputError
from buildkit.execution.build_directory import BuildDirectory
from buildkit.execution.compile import BuildSettings
from buildkit.execution.executor import Executor
from buildkit.execution.snapshots import SourceSnapshots
from buildkit.execution.tree_index import index_prepared_tree
from buildkit.fetching.download import DownloadRequest, download_files
from buildkit.fetching.git import export_git_tree
from buildkit.fetching.mirror import Mirror
from buildkit.fetching.packages import PackageFetcher
from buildkit.hashing import hash_file, hash_tree
from buildkit.planning.actions import Action
from buildkit.planning.model import Component, PlannedSource
from buildkit.runners.base import CommandSpec, Mount
from buildkit.runners.process import CommandFailedError

# The exit status with which prepare.sh rejects a patch or a prune rule.
_INVALID_INPUT_STATUS = 65


def _describe_rejected_input(component: Component, log_path: Path) -> str:
    part, cause = log_path.read_text().rpartition("error: ")[2].strip().split(": ", 1)
    origin = component.origins.get(part, component.name)
    return f"{origin} {cause}" if origin.endswith(part) else f"{origin}: {part} {cause}"


class PrepareHandler:
    def __init__(
        self, executor: Executor, mirror_url: str | None, snapshots: SourceSnapshots, settings: BuildSettings
    ) -> None:
        self._executor = executor
        self._mirror_url = mirror_url
        self._snapshots = snapshots
        self._settings = settings

    def has_output(self, action: Action[Component]) -> bool:
        index = BuildDirectory.for_component(action.subject).load_index()
        return index is not None and index.key == action.key

    def get_lock_path(self, action: Action[Component]) -> Path:
        return BuildDirectory.for_component(action.subject).path

    def run_action(self, action: Action[Component]) -> None:
        component = action.subject
        directory = BuildDirectory.for_component(component)
        log_path = directory.get_log_path("prepare")
        directory.index_path.unlink(missing_ok=True)
        directory.write_helpers(component.helpers)
        files.recreate_directory(directory.output_directory)
        input_directory = files.recreate_directory(directory.path / "inputs")
        try:
            mounts = [
                *directory.create_mounts(
                    files.recreate_directory(directory.prepared_directory), input_directory / "obj"
                ),
                *self._create_input_mounts(component, input_directory),
            ]
            label = f"{component.name}: prepare"
            print_status(label)
            variables = {"JOBS": str(self._settings.choose_job_count(component))}
            command = CommandSpec(["bash", "-c", component.scripts["prepare"], "prepare"], mounts, variables)
            self._executor.run_command(label, component.environment, command, log_path)
        except CommandFailedError as error:
            if error.status != _INVALID_INPUT_STATUS:
                raise
            raise InvalidInputError(_describe_rejected_input(component, log_path)) from None
        finally:
            files.remove_path(input_directory)
        pruned_paths = tuple(re.findall(r"^Pruned (.*)", log_path.read_text(), re.MULTILINE))
        index = index_prepared_tree(directory.prepared_directory, action.key, pruned_paths)
        files.write_text_atomically(directory.index_path, index.model_dump_json())

    def _create_input_mounts(self, component: Component, input_directory: Path) -> list[Mount]:
        patches = Mount(
            files.recreate_directory(input_directory / "patches"), "/build/patches", variable="PATCHES"
        )
        fetched = Mount(
            files.recreate_directory(input_directory / "fetched"), "/build/fetched", variable="FETCHED"
        )
        for name, patch in component.patches.items():
            (patches.source / name).write_bytes(patch)
        mounts = [patches, fetched]
        for planned in component.sources:
            mount_point = fetched.source / planned.name
            content = self._fetch_source(component, planned)
            if isinstance(content, dict):
                files.link_files(mount_point, content)
            elif component.is_on_host:
                mount_point.symlink_to(content)
            else:
                mount_point.mkdir()
                mounts.append(Mount(content, f"{fetched.target}/{planned.name}"))
        return mounts

    def _fetch_source(self, component: Component, planned: PlannedSource) -> Path | dict[str, Path]:
        """A directory tree, or files by name."""
        source, locked = planned.source, planned.locked
        assert locked
        if source.git:
            return export_git_tree(source, locked.commit or "")
        if source.folder:
            return planned.snapshot or self._take_verified_snapshot(Path(source.folder), locked.sha256)
        if not (address := source.archive):
            fetcher = PackageFetcher(Mirror(self._mirror_url), self._executor.runner)
            return fetcher.fetch(locked, component.environment.chain[0])
        if is_url(address):
            (path,) = download_files(
                [DownloadRequest(strip_credentials(address), lambda: [address], locked.sha256)]
            )
            return {"archive": path}
        return {"archive": planned.snapshot or self._take_verified_snapshot(Path(address), locked.sha256)}

    def _take_verified_snapshot(self, path: Path, expected_sha256: str | None) -> Path:
        if not path.exists():
            raise InvalidInputError(f"{path} is not a file with the SHA-256 {expected_sha256}")
        snapshot = self._snapshots.take_snapshot(path)
        if (hash_tree if snapshot.is_dir() else hash_file)(snapshot) != expected_sha256:
            raise InvalidInputError(f"{path} changed after it was hashed", "Run the same command again.")
        return snapshot
