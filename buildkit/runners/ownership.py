"""Detects containers whose buildkit process has died.

A process labels its containers with a random owner ID, and holds a file lock of that name in the cache.
The kernel releases the lock when the process dies. Unlike a PID, that is observable from any PID namespace.
An owner without a lock file uses another cache, so its containers cannot write to this one.
"""

import fcntl
import uuid
from pathlib import Path

from buildkit.locations import get_cache_directory

OWNER_LABEL = "buildkit.owner"


def _get_lock_path(owner_id: uuid.UUID) -> Path:
    return get_cache_directory() / "owners" / str(owner_id)


class OwnerLock:
    def __init__(self) -> None:
        self._path = _get_lock_path(uuid.uuid4())
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self._path.open("x")
        fcntl.flock(self._file, fcntl.LOCK_EX)
        self.owner_id = self._path.name

    def release(self) -> None:
        """Marks the owner as dead, so that its remaining containers are removed."""
        self._file.close()

    def delete(self) -> None:
        """Call only when no container has this owner."""
        self._path.unlink(missing_ok=True)


def is_owner_dead(owner_id: str) -> bool:
    """Returns False for a running owner, and for an `owner_id` that is unknown to this cache."""
    try:
        with _get_lock_path(uuid.UUID(owner_id)).open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError, ValueError:
        return False
    return True
