"""Listings of directory trees: by content, and by the cheaper signature that detects any write."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from buildkit.hashing import compute_key, hash_entry
from buildkit.store.records import Record

# Size, modification time, change time and mode. A directory's is empty.
type Signature = tuple[int, ...]

# The compiler cache's own state, which ccache.sh keeps in the object directory.
_UNTRACKED_PATH = "obj/.fingerprints"


def _walk_tree(root: Path, relative_directory: str) -> Iterator[tuple[str, os.stat_result]]:
    try:
        entries = list(os.scandir(root / relative_directory))
    except FileNotFoundError, PermissionError:
        return
    for entry in entries:
        relative_path = f"{relative_directory}/{entry.name}" if relative_directory else entry.name
        if relative_path != _UNTRACKED_PATH:
            yield relative_path, entry.stat(follow_symlinks=False)
            if entry.is_dir(follow_symlinks=False):
                yield from _walk_tree(root, relative_path)


def get_signature(status: os.stat_result) -> Signature:
    if stat.S_ISDIR(status.st_mode):
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_mode


def scan_signatures(root: Path, *relative_directories: str) -> dict[str, Signature]:
    return {
        relative_path: get_signature(status)
        for relative_directory in relative_directories
        for relative_path, status in _walk_tree(root, relative_directory)
    }


def list_changed_paths(before: dict[str, Signature], after: dict[str, Signature]) -> set[str]:
    return {path for path in before.keys() | after.keys() if before.get(path) != after.get(path)}


def hash_if_present(path: Path) -> str | None:
    return hash_entry(path) if path.is_symlink() or path.is_file() else None


class PreparedIndex(Record):
    """Describes the output of a `prepare` action."""

    key: str
    # Each file's and symlink's digest, by relative path.
    digests: dict[str, str]
    # The digest of everything but file content: paths, modes and symlink targets.
    layout_key: str
    pruned_paths: tuple[str, ...]


def index_prepared_tree(directory: Path, key: str, pruned_paths: tuple[str, ...]) -> PreparedIndex:
    modes = {relative_path: status.st_mode for relative_path, status in _walk_tree(directory, "")}
    digests = {path: digest for path in modes if (digest := hash_if_present(directory / path))}
    symlinks = {path: digests[path] for path, mode in modes.items() if stat.S_ISLNK(mode)}
    return PreparedIndex(
        key=key, digests=digests, layout_key=compute_key([modes, symlinks]), pruned_paths=pruned_paths
    )
