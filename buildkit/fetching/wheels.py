"""Wheel downloads by the environment's own pip, which knows the tags that its Python supports."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

lazy from packaging.utils import parse_wheel_filename

from buildkit.catalog.lock import LockedFile
from buildkit.catalog.source import PIP
from buildkit.console import print_status
from buildkit.errors import InvalidInputError, MissingPrerequisiteError
from buildkit.fetching.download import get_download_path
from buildkit.fetching.retry import get_retry_count
from buildkit.hashing import hash_file
from buildkit.locations import get_cache_directory
from buildkit.planning.model import Layer
from buildkit.runners.base import CommandSpec, Mount, Runner
from buildkit.runners.network import get_network_variables, list_network_mounts
from buildkit.runners.process import CommandFailedError, run_logged

_PIP_DOWNLOAD = (
    "python3",
    "-m",
    "pip",
    "download",
    "--only-binary=:all:",
    "--no-cache-dir",
    "--dest=/wheels",
)
# pip's backoff doubles up to 120 s, so this many retries take about as long as buildkit's default.
_MAX_PIP_RETRY_COUNT = 10


def _report_retry(line: str) -> None:
    if "Retrying" in line:
        print_status("  pip: connection error; retrying")


def _run_pip_download(runner: Runner, environment: Layer, arguments: Sequence[str], directory: Path) -> None:
    command = CommandSpec(
        [*_PIP_DOWNLOAD, f"--retries={min(get_retry_count(), _MAX_PIP_RETRY_COUNT)}", *arguments],
        [Mount(directory, "/wheels", writable=True), *list_network_mounts()],
        get_network_variables(),
        network=True,
    )
    try:
        with runner.open_command(environment, command) as argv:
            run_logged(argv, directory / "pip.log", _report_retry)
    except CommandFailedError as error:
        output = error.log.read_text().strip()
        error_class = MissingPrerequisiteError if "Retrying" in output else InvalidInputError
        raise error_class(f"pip cannot fetch {' '.join(arguments)}: {output.rpartition('\n')[2]}") from None


def resolve_wheels(runner: Runner, environment: Layer, requirements: Sequence[str]) -> dict[str, LockedFile]:
    """Downloads the wheels that pip selects into the cache, and returns their lock entries."""
    if not requirements:
        return {}
    locked_files = {}
    with tempfile.TemporaryDirectory(dir=get_cache_directory(), prefix="pip.") as temporary_directory:
        _run_pip_download(runner, environment, requirements, Path(temporary_directory))
        for path in sorted(Path(temporary_directory).glob("*.whl")):
            name, version, *_ = parse_wheel_filename(path.name)
            sha256 = hash_file(path)
            locked_files[PIP + name] = LockedFile(
                version=str(version), size=path.stat().st_size, file=f"pip/{path.name}", sha256=sha256
            )
            get_download_path(sha256).parent.mkdir(exist_ok=True)
            path.replace(get_download_path(sha256))
    return locked_files


def fetch_wheels(
    runner: Runner, environment: Layer, locked_files: Mapping[str, LockedFile]
) -> dict[str, Path]:
    """Maps the file name of each wheel in `locked_files` to its path in the cache."""
    wheels = {name.removeprefix(PIP): file for name, file in locked_files.items() if file.is_wheel}
    missing = {name: file for name, file in wheels.items() if not get_download_path(file.sha256).is_file()}
    if missing:
        requirements = (f"{name}=={file.version}" for name, file in missing.items())
        resolve_wheels(runner, environment, ["--no-deps", *requirements])
    for file in missing.values():
        if not get_download_path(file.sha256).is_file():
            raise InvalidInputError(f"pip did not download {file.name} with the SHA-256 {file.sha256}")
    return {file.name: get_download_path(file.sha256) for file in wheels.values()}
