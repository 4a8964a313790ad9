"""The URL of the Debian mirror. It comes from the host's configuration, never from a stack or a lock."""

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from buildkit.errors import MissingPrerequisiteError

_INDEX_QUERY = ("apt-get", "indextargets", "--format=$(REPO_URI)")
# Lists the configured archives, even if no index has been downloaded.
SOURCES_QUERY = (*_INDEX_QUERY, "--no-release-info")


def query_host_apt(argv: Sequence[str]) -> list[str]:
    """Returns the words that the command prints, or none on a host without apt."""
    return (
        subprocess.run(argv, capture_output=True, text=True).stdout.split() if shutil.which(argv[0]) else []
    )


def _find_host_mirror() -> str | None:
    urls = query_host_apt([*_INDEX_QUERY, "Origin: Debian", "Label: Debian"])
    if (
        not urls
        and Path("/etc/debian_version").exists()
        and platform.freedesktop_os_release()["ID"] == "debian"
    ):
        # Without downloaded indexes apt knows no origin, so match the conventional URL path.
        urls = [url for url in query_host_apt(SOURCES_QUERY) if url.endswith("/debian/")]
    return next((url for url in urls if url.startswith("http")), None)


def _find_bootstrap_mirror() -> str | None:
    search_path = f"{os.environ.get('PATH', '')}:/usr/sbin"
    for program in ("mmdebstrap", "debootstrap"):
        if script_path := shutil.which(program, path=search_path):
            script = Path(script_path).read_text(errors="replace")
            if match := re.search(r"""(?:\$mirror|DEF_MIRROR) *= *["'](http[^"']+/debian)["']""", script):
                return match[1]
    return None


class Mirror:
    def __init__(self, configured_url: str | None) -> None:
        self._configured_url = configured_url

    @cached_property
    def url(self) -> str:
        if url := self._configured_url or _find_host_mirror() or _find_bootstrap_mirror():
            return url.rstrip("/")
        raise MissingPrerequisiteError(
            "no Debian mirror is configured on this host",
            "Install debootstrap, whose default mirror is then used, or pass --mirror URL.",
        )
