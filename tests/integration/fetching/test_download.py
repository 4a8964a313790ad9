"""Resumption, retries and cancellation of downloads, against loopback servers."""

import hashlib
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from email.utils import formatdate
from functools import partial

import pytest

from buildkit.errors import InvalidInputError, MissingPrerequisiteError
from buildkit.fetching.download import DownloadRequest, download_files, get_download_path
from tests.support.servers import QuietFileHandler, find_free_port, serve_directory

pytestmark = pytest.mark.usefixtures("cache_directory")

CONTENT = os.urandom(300_000)
CONTENT_SHA256 = hashlib.sha256(CONTENT).hexdigest()


def download_content(url, sha256=CONTENT_SHA256):
    (path,) = download_files([DownloadRequest("file", lambda: [url], sha256)])
    return path.read_bytes()


def send_content(handler, byte_limit=None, supports_ranges=True, content=CONTENT):
    offset = handler.offset if supports_ranges else 0
    handler.send_response(206 if offset else 200)
    handler.send_header("Content-Length", len(content) - offset)
    handler.end_headers()
    handler.wfile.write(content[offset:][:byte_limit])


def send_status(handler, status, retry_after=None):
    handler.send_response(status)
    if retry_after:
        handler.send_header("Retry-After", retry_after)
    handler.end_headers()


def close_connection(handler):
    handler.close_connection = True


@contextmanager
def serve_responses(*responders):
    """Yields a URL and the offset of each request to it. The last of `responders` is repeated."""
    offsets = []

    class Handler(QuietFileHandler):
        def do_GET(self):
            self.offset = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
            offsets.append(self.offset)
            responders[min(len(offsets), len(responders)) - 1](self)

    with serve_directory(None, Handler) as url:
        yield f"{url}/file", offsets


def test_download_resumes_at_the_exact_byte_after_each_kind_of_error(capsys):
    errors = [close_connection, *(partial(send_status, status=status) for status in (408, 429, 500, 503))]
    with serve_responses(partial(send_content, byte_limit=200_001), *errors, send_content) as (url, offsets):
        assert download_content(url) == CONTENT
    assert offsets == [0] + [200_001] * 6
    assert "HTTP 503 Service Unavailable; retry 6 of 12" in capsys.readouterr().err


def test_attempts_that_make_progress_do_not_count_against_the_retry_limit():
    with serve_responses(partial(send_content, byte_limit=10_000)) as (url, offsets):
        assert download_content(url) == CONTENT
    assert offsets == list(range(0, len(CONTENT), 10_000))


def test_repeating_the_same_prefix_is_not_progress():
    with serve_responses(partial(send_content, byte_limit=10, supports_ranges=False)) as (url, offsets):
        with pytest.raises(MissingPrerequisiteError, match="cannot download"):
            download_content(url)
        assert len(offsets) == 13


def test_server_without_range_support_restarts_the_file():
    responders = (partial(send_content, byte_limit=1000), partial(send_content, supports_ranges=False))
    with serve_responses(*responders) as (url, _):
        assert download_content(url) == CONTENT


@pytest.mark.parametrize("format_header", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_waits_for_retry_after(format_header):
    with serve_responses(lambda handler: send_status(handler, 429, format_header()), send_content) as (
        url,
        _,
    ):
        start_time = time.monotonic()
        assert download_content(url) == CONTENT
        assert time.monotonic() - start_time >= 0.9


def test_malformed_retry_after_is_ignored():
    with serve_responses(partial(send_status, status=503, retry_after="soon"), send_content) as (url, _):
        assert download_content(url) == CONTENT


@pytest.mark.parametrize(("status", "retry_after"), [(400, None), (401, None), (403, None), (429, "86400")])
def test_permanent_error_is_not_retried(status, retry_after):
    with serve_responses(partial(send_status, status=status, retry_after=retry_after)) as (url, offsets):
        with pytest.raises(MissingPrerequisiteError, match=f"HTTP {status}"):
            download_content(url)
        assert len(offsets) == 1


def test_corrupt_partial_file_is_downloaded_again():
    partial_path = get_download_path(f"{CONTENT_SHA256}.part")
    partial_path.parent.mkdir(parents=True)
    partial_path.write_bytes(b"corrupt")
    with serve_responses(send_content) as (url, offsets):
        assert download_content(url) == CONTENT
    assert offsets == [7, 0]


def test_download_without_sha256_does_not_resume_an_earlier_run():
    old_version = partial(send_content, byte_limit=1000, content=CONTENT[::-1])
    with serve_responses(old_version, partial(send_status, status=403), send_content) as (url, _):
        with pytest.raises(MissingPrerequisiteError):
            download_content(url, sha256=None)
        assert download_content(url, sha256=None) == CONTENT


def test_hash_mismatch_and_refused_connection_are_reported_without_the_password(capsys):
    with (
        serve_responses(partial(send_content, content=CONTENT[::-1])) as (url, _),
        pytest.raises(InvalidInputError, match="has the SHA-256") as mismatch,
    ):
        download_content(url.replace("//", "//me:hunter2@"))
    with pytest.raises(MissingPrerequisiteError, match="cannot download") as refusal:
        download_content(f"http://me:hunter2@127.0.0.1:{find_free_port()}/file")
    assert "hunter2" not in f"{mismatch.value} {refusal.value} {capsys.readouterr().err}"


@pytest.mark.parametrize("state", ["stalled", "in backoff"])
def test_sigint_does_not_wait_for_a_timeout(state):
    request_received, test_finished = threading.Event(), threading.Event()

    def respond(handler):
        if state == "in backoff":
            send_status(handler, 503, retry_after="600")
        request_received.set()
        test_finished.wait()

    script = (
        "import sys; from buildkit.fetching.download import *\n"
        "download_files([DownloadRequest('file', lambda: sys.argv[1:], None)])"
    )
    with serve_responses(respond) as (url, _):
        process = subprocess.Popen(["env", "--default-signal=INT", sys.executable, "-c", script, url])
        try:
            assert request_received.wait(60)
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == -signal.SIGINT
        finally:
            process.kill()
            test_finished.set()
