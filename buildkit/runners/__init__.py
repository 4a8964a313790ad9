"""Runners create environments and run commands in them."""

from buildkit.errors import MissingPrerequisiteError
from buildkit.runners.base import Runner
lazy from buildkit.runners.docker import DockerRunner
lazy from buildkit.runners.host import HostRunner
lazy from buildkit.runners.sandbox import SandboxRunner


def open_runner(name: str | None) -> Runner:
    """Checks the runner's prerequisites. The default is docker if an engine responds, else sandbox."""
    if name == "host":
        return HostRunner()
    if name != "sandbox":
        try:
            return DockerRunner()
        except MissingPrerequisiteError:
            if name:
                raise
    return SandboxRunner()
