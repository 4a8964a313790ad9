"""The URL template of Debian's snapshot service, which keeps the files that mirrors have dropped.

Like the mirror's URL, it is apt's setting. apt 2.7 and later have a default compiled into libapt-pkg, so a
host with an older apt or none reads it from that library's package. The package needs no signature check:
it is never executed, and every file from the service is verified against the lock's SHA-256.
"""

import lzma
import os
import re
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

lazy from debian import arfile, deb822, debfile

from buildkit.catalog.lock import LockedFiles
from buildkit.fetching.download import DownloadRequest, NotFoundError, download_files
from buildkit.fetching.mirror import Mirror, query_host_apt

TIMESTAMP_PLACEHOLDER = "@SNAPSHOTID@"

_TEMPLATE_QUERY = (
    *("apt-config", "dump", "--format=%v%n"),
    "Acquire::Snapshots::URI::Override::Origin::Debian",
    "Acquire::Snapshots::URI::Origin::Debian",
)
_TEMPLATE_PATTERN = re.compile(rb"https?://[!-~]+/debian/@SNAPSHOTID@/")
_LIBRARY_PACKAGE_PATTERN = r"libapt-pkg[\d.]+(?:t64)?"
_SUITES = ("stable", "testing", "unstable")


def find_snapshot_template(mirror: Mirror, base_packages: LockedFiles | None) -> str | None:
    """Returns a URL that contains TIMESTAMP_PLACEHOLDER. No package has to be installed."""
    configured_templates = (os.environ.get("BUILDKIT_SNAPSHOTS"), *query_host_apt(_TEMPLATE_QUERY))
    if template := next(filter(None, configured_templates), None):
        return template
    for request in _iterate_library_requests(mirror, base_packages):
        with suppress(NotFoundError):
            if template := _read_template(*download_files([request])):
                return template
    return None


def _create_request(mirror: Mirror, path: str, sha256: str | None) -> DownloadRequest:
    return DownloadRequest(path, lambda: [f"{mirror.url}/{path}"], sha256)


def _iterate_library_requests(mirror: Mirror, base_packages: LockedFiles | None) -> Iterator[DownloadRequest]:
    """Yields the locked libapt-pkg, which may be cached, then the current one of each suite."""
    for name, file in base_packages.files.items() if base_packages else ():
        if re.fullmatch(_LIBRARY_PACKAGE_PATTERN, name):
            yield _create_request(mirror, file.file, file.sha256)
    for suite in _SUITES:
        try:
            index_request = _create_request(mirror, f"dists/{suite}/main/binary-amd64/Packages.xz", None)
            index = lzma.decompress(download_files([index_request])[0].read_bytes())
        except NotFoundError, lzma.LZMAError:
            continue
        # Parsing all 70,000 paragraphs would take many seconds.
        for paragraph in re.findall(rf"(?m)^Package: {_LIBRARY_PACKAGE_PATTERN}\n(?:.+\n)+".encode(), index):
            record = deb822.Packages(paragraph)
            if re.fullmatch(r"[0-9a-f]{64}", record.get("SHA256", "")) and "Filename" in record:
                yield _create_request(mirror, record["Filename"], record["SHA256"])


def _read_template(deb_path: Path) -> str | None:
    with suppress(arfile.ArError, debfile.DebError, tarfile.TarError), debfile.DebFile(deb_path) as deb:
        tar = deb.data.tgz()
        for member in tar:
            is_library = member.isreg() and "/libapt-pkg.so" in member.name
            if is_library and (file := tar.extractfile(member)):
                match = _TEMPLATE_PATTERN.search(file.read())
                return match[0].decode() if match else None
    return None
