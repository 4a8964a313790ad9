"""Resumable HTTP downloads into a cache in which each file is named by its SHA-256."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

lazy import requests
lazy import urllib3

from buildkit import files
from buildkit.catalog.source import strip_credentials
from buildkit.console import Progress, format_size, print_status
from buildkit.errors import InvalidInputError, MissingPrerequisiteError
from buildkit.fetching.retry import TRANSIENT_STATUS_CODES, Backoff
from buildkit.hashing import compute_key, hash_file
from buildkit.locations import get_cache_directory

_CONNECTION_COUNT = 6
_TIMEOUT_SECONDS = 60
_BLOCK_SIZE = 1 << 18


class NotFoundError(MissingPrerequisiteError):
    """Every URL of a file returned 404 or 410."""


class _TransientError(Exception):
    """Its arguments are those of `Backoff.wait_for_retry`."""


@dataclass(frozen=True)
class DownloadRequest:
    name: str
    # Called only on a cache miss. Each URL is the fallback for a 404 from the previous one.
    urls: Callable[[], Iterable[str]]
    sha256: str | None
    size: int = 0


def get_download_path(sha256: str) -> Path:
    return get_cache_directory() / "downloads" / sha256


def download_files(download_requests: Sequence[DownloadRequest]) -> list[Path]:
    """Returns the cached path of each request, in order."""
    paths = {request: path for request in download_requests if (path := _find_cached_file(request))}
    if missing := [request for request in download_requests if request not in paths]:
        total_size = sum(request.size for request in missing)
        summary = missing[0].name if len(missing) == 1 else f"{len(missing)} files, {format_size(total_size)}"
        print_status(f"Downloading {summary}")
        with Progress("download", "B") as progress:
            paths |= _Downloader(progress, total_size).download_all(missing)
    return [paths[request] for request in download_requests]


def _find_cached_file(request: DownloadRequest) -> Path | None:
    return path if request.sha256 and (path := get_download_path(request.sha256)).is_file() else None


def _get_file_size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


class _Downloader:
    def __init__(self, progress: Progress, total_size: int) -> None:
        self._progress = progress
        self._progress_lock = threading.Lock()
        self._total_size = total_size
        self._received_size = 0
        self._cancellation = threading.Event()

    def download_all(self, download_requests: Sequence[DownloadRequest]) -> dict[DownloadRequest, Path]:
        queue = iter(sorted(download_requests, key=lambda request: -request.size))
        paths: dict[DownloadRequest, Path] = {}
        errors: list[Exception] = []

        def process_queue() -> None:
            try:
                for request in queue:
                    paths[request] = self._download_file(request)
            except Exception as error:
                errors.append(error)
                self._cancellation.set()

        # Python joins an executor's threads at exit, so Ctrl-C would wait for a stalled socket's timeout.
        threads = [threading.Thread(target=process_queue, daemon=True) for _ in range(_CONNECTION_COUNT)]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
        finally:
            self._cancellation.set()
        if errors:
            raise errors[0]
        return paths

    def _download_file(self, request: DownloadRequest) -> Path:
        partial_path = get_download_path(f"{request.sha256 or compute_key(list(request.urls()))}.part")
        with files.acquire_lock(partial_path, request.name):
            if cached_path := _find_cached_file(request):
                return cached_path
            if not request.sha256:
                # Nothing would detect that the remote file has changed since the earlier run.
                partial_path.unlink(missing_ok=True)
            display_urls = []
            for url in request.urls():
                display_urls.append(strip_credentials(url))
                if path := self._download_and_verify(url, partial_path, request.sha256):
                    return path
        raise NotFoundError(f"{request.name} is not at {' or '.join(display_urls)}")

    def _download_and_verify(self, url: str, partial_path: Path, expected_sha256: str | None) -> Path | None:
        """Returns None if the server does not have the file."""
        # The bytes of an earlier run may be corrupt, so a mismatch after them gets an attempt from offset 0.
        for _ in range(2 if partial_path.exists() else 1):
            if not self._transfer_with_retries(url, partial_path):
                return None
            sha256 = hash_file(partial_path)
            if expected_sha256 in (None, sha256):
                return partial_path.replace(get_download_path(sha256))
            partial_path.unlink()
        raise InvalidInputError(f"{strip_credentials(url)} has the SHA-256 {sha256}, not {expected_sha256}")

    def _transfer_with_retries(self, url: str, partial_path: Path) -> bool:
        backoff = Backoff(strip_credentials(url), self._cancellation)
        largest_size = _get_file_size(partial_path)
        while True:
            self._raise_if_cancelled()
            try:
                return self._transfer(url, partial_path)
            except _TransientError as error:
                # Only consecutive attempts without progress count against the limit.
                if (size := _get_file_size(partial_path)) > largest_size:
                    largest_size = size
                    backoff.reset()
                backoff.wait_for_retry(*error.args)

    def _transfer(self, url: str, partial_path: Path) -> bool:
        """Completes `partial_path` with one request. Returns False if the server does not have the file."""
        offset = _get_file_size(partial_path)
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={offset}-"} if offset else {})
        try:
            with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                if response.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                    return False
                if offset and response.status_code == HTTPStatus.RANGE_NOT_SATISFIABLE:
                    return True
                reason = f"HTTP {response.status_code} {response.reason}"
                if response.status_code in TRANSIENT_STATUS_CODES:
                    raise _TransientError(reason, response.headers.get("Retry-After", ""))
                if response.ok:
                    self._write_body(response, partial_path)
                    return True
        except ValueError:
            raise InvalidInputError(f"{strip_credentials(url)} is not an http or https URL") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            # The exception's text may contain a proxy's password.
            if "CERTIFICATE_VERIFY_FAILED" not in str(error):
                raise _TransientError(type(error).__name__) from None
            reason = "the server's TLS certificate is not trusted"
        raise MissingPrerequisiteError(f"cannot download {strip_credentials(url)}: {reason}")

    def _write_body(self, response: requests.Response, partial_path: Path) -> None:
        mode = "ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb"
        with partial_path.open(mode) as file:
            # Unlike iter_content, read1 loses no buffered bytes when the connection drops.
            while block := response.raw.read1(_BLOCK_SIZE):
                self._raise_if_cancelled()
                file.write(block)
                file.flush()
                with self._progress_lock:
                    self._received_size += len(block)
                    self._progress.update(self._received_size, max(self._total_size, self._received_size))

    def _raise_if_cancelled(self) -> None:
        if self._cancellation.is_set():
            raise InterruptedError
