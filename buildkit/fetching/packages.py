"""Downloads of a stack's locked Debian packages and source packages."""

import subprocess
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from buildkit.catalog.lock import LockedFiles
from buildkit.console import print_status
from buildkit.fetching.download import DownloadRequest, NotFoundError, download_files
from buildkit.fetching.mirror import SOURCES_QUERY, Mirror
from buildkit.fetching.snapshots import TIMESTAMP_PLACEHOLDER, find_snapshot_template
from buildkit.planning.model import Layer
from buildkit.runners.base import CommandSpec, Runner

_SNAPSHOT_HINT = (
    "The mirror has dropped this locked version. Set BUILDKIT_SNAPSHOTS to the URL of Debian's snapshot "
    f"service, with {TIMESTAMP_PLACEHOLDER} for the timestamp, or pass a --mirror that still has it."
)
_RELOCK_HINT = "The archive has dropped this locked version. `buildkit lock` resolves the current versions."


def _download_from_archives(
    locked: LockedFiles, list_archives: Callable[[], Iterable[str]]
) -> dict[str, Path]:
    def list_urls(path: str) -> list[str]:
        return [f"{archive_url.rstrip('/')}/{path}" for archive_url in list_archives()]

    download_requests = {
        file.name: DownloadRequest(
            f"{name} {file.version}", partial(list_urls, file.file), file.sha256, file.size
        )
        for name, file in locked.files.items()
        if not file.is_wheel
    }
    return dict(zip(download_requests, download_files(list(download_requests.values())), strict=True))


class PackageFetcher:
    def __init__(self, mirror: Mirror, runner: Runner) -> None:
        self._mirror = mirror
        self._runner = runner
        self._snapshot_template: str | None = None

    def fetch(self, locked: LockedFiles, base: Layer) -> dict[str, Path]:
        """Maps the name of each file of `locked`, except wheels, to its path in the cache."""
        try:
            if base.image:
                return self._download_from_image_archives(locked, base)
            return self._download_from_debian(locked, base)
        except NotFoundError as error:
            raise NotFoundError(str(error), _RELOCK_HINT if base.image else _SNAPSHOT_HINT) from None

    def _download_from_debian(self, locked: LockedFiles, base: Layer) -> dict[str, Path]:
        def list_archives() -> list[str]:
            if not (template := self._snapshot_template):
                return [self._mirror.url]
            return [
                self._mirror.url,
                *(template.replace(TIMESTAMP_PLACEHOLDER, time) for time in locked.snapshots),
            ]

        try:
            return _download_from_archives(locked, list_archives)
        except NotFoundError:
            if self._snapshot_template or not locked.snapshots:
                raise
            print_status("The mirror has dropped a locked file: falling back to Debian's snapshot service.")
            self._snapshot_template = find_snapshot_template(self._mirror, base.locked)
        return _download_from_archives(locked, list_archives)

    def _download_from_image_archives(self, locked: LockedFiles, base: Layer) -> dict[str, Path]:
        urls = []
        if self._runner.has_layer(base):
            with self._runner.open_command(base, CommandSpec(SOURCES_QUERY)) as argv:
                urls = subprocess.run(argv, capture_output=True, text=True).stdout.split()
        archive_urls = dict.fromkeys(url for url in urls if url.startswith("http"))
        return _download_from_archives(locked, lambda: archive_urls)
