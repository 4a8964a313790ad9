"""SHA-256 digests of canonical JSON, of files and of source trees."""

import hashlib
import json
from pathlib import Path
from typing import Any

from buildkit.locations import get_cache_directory

# The timestamp of every build, layer, image and stored file.
EPOCH = 1704067200

_IGNORED_NAMES = frozenset({".git", "__pycache__"})


def compute_key(inputs: Any) -> str:
    return hashlib.sha256(json.dumps(inputs, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_output_directory(file_names: list[str]) -> bool:
    """Whether `build`, `render` or `publish` wrote the directory that has these files."""
    is_dist = "SHA256SUMS" in file_names and any(name.endswith(".manifest.json") for name in file_names)
    return is_dist or ".rendered" in file_names or "buildkit-site.json" in file_names


def _raise_error(error: OSError) -> None:
    raise error


def list_tree_files(directory: Path) -> list[str]:
    """Relative paths of a source tree's files and symlinks. Output of buildkit inside it is no source."""
    root, cache_directory = directory.resolve(), get_cache_directory()
    relative_paths = []
    for parent, directory_names, file_names in root.walk(on_error=_raise_error):
        if parent != root and (parent == cache_directory or _is_output_directory(file_names)):
            directory_names.clear()
            continue
        directory_names[:] = set(directory_names) - _IGNORED_NAMES
        paths = (parent / name for name in file_names if name not in _IGNORED_NAMES)
        relative_paths += [
            str(path.relative_to(root)) for path in paths if path.is_file() or path.is_symlink()
        ]
    return sorted(relative_paths)


def hash_entry(path: Path) -> str:
    """Covers what Git records: the content and the executable bit, or a symlink's target."""
    if path.is_symlink():
        return f"link:{path.readlink()}"
    return f"{'x' if path.stat().st_mode & 0o111 else '-'}:{hash_file(path)}"


def hash_tree(directory: Path) -> str:
    return compute_key({name: hash_entry(directory / name) for name in list_tree_files(directory)})
