"""Private copies of local sources, so that an edit during a build cannot reach the artifact."""

import shutil
import tempfile
from pathlib import Path

from buildkit import files
from buildkit.hashing import list_tree_files
from buildkit.locations import get_cache_directory


class SourceSnapshots:
    """Reads each source once. The copies are deleted with this object, or when the process exits."""

    def __init__(self) -> None:
        self._snapshots: dict[Path, tuple[tempfile.TemporaryDirectory[str], Path]] = {}

    def take_snapshot(self, path: Path) -> Path:
        if path not in self._snapshots:
            parent = get_cache_directory() / "snapshots"
            parent.mkdir(parents=True, exist_ok=True)
            owner = tempfile.TemporaryDirectory(dir=parent)
            snapshot = Path(owner.name, "source")
            if path.is_dir():
                files.copy_files(path, list_tree_files(path), snapshot)
            else:
                shutil.copyfile(path, snapshot)
            self._snapshots[path] = owner, snapshot
        return self._snapshots[path][1]
