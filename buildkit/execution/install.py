"""The `install` action: locked packages or built artifacts on a parent layer."""

import tarfile
from collections.abc import Iterable
from pathlib import Path

from buildkit import files
from buildkit.console import print_status
from buildkit.execution.executor import Executor
from buildkit.hashing import EPOCH
from buildkit.locations import get_cache_directory
from buildkit.planning.actions import Action
from buildkit.planning.model import Layer
from buildkit.store.artifacts import require_artifact
lazy from buildkit.binaries.archives import open_deb_tar
lazy from buildkit.fetching.mirror import Mirror
lazy from buildkit.fetching.packages import PackageFetcher
lazy from buildkit.fetching.wheels import fetch_wheels
lazy from buildkit.runners.base import CommandSpec, Mount, get_layer_id

# Python's byte code and the dates in /etc/shadow then do not depend on when a layer was installed.
_REPRODUCIBILITY_VARIABLES = {"SOURCE_DATE_EPOCH": str(EPOCH), "PYTHONHASHSEED": "0"}


def _write_root_tar(deb_paths: Iterable[Path], path: Path) -> Path:
    """The files of all the debs, as one tar. With them unpacked, dpkg can run and install them properly."""
    written_names = set()
    with tarfile.open(path, "w") as root_tar:
        for deb_path in deb_paths:
            with (
                deb_path.open("rb") as file,
                open_deb_tar(file) as data,
                tarfile.open(fileobj=data, mode="r|") as tar,
            ):
                for member in tar:
                    if member.name not in written_names:
                        written_names.add(member.name)
                        root_tar.addfile(member, tar.extractfile(member) if member.isreg() else None)
    return path


class InstallHandler:
    def __init__(self, executor: Executor, mirror_url: str | None) -> None:
        self._executor = executor
        self._mirror_url = mirror_url

    def has_output(self, action: Action[Layer]) -> bool:
        return self._executor.runner.has_layer(action.subject)

    def get_lock_path(self, action: Action[Layer]) -> Path:
        return (
            get_cache_directory()
            / "installing"
            / f"{self._executor.runner.name}-{get_layer_id(action.subject)}"
        )

    def run_action(self, action: Action[Layer]) -> None:
        layer, runner = action.subject, self._executor.runner
        if layer.image:
            runner.create_image_layer(layer)
            return
        packages = self._collect_packages(layer)
        temporary_directory = self.get_lock_path(action)
        try:
            mount = Mount(
                files.link_files(temporary_directory / "debs", packages), "/tmp/debs", variable="DEBS"
            )
            root_tar = (
                None if layer.parent else _write_root_tar(packages.values(), temporary_directory / "root.tar")
            )
            command = CommandSpec(["bash", "-c", layer.install_script], [mount], _REPRODUCIBILITY_VARIABLES)
            log_path = get_cache_directory() / "logs" / get_layer_id(layer) / "install.log"
            runner.create_layer(layer, command, log_path, root_tar)
        finally:
            files.remove_path(temporary_directory)

    def _collect_packages(self, layer: Layer) -> dict[str, Path]:
        """Each package's name below $DEBS, and its path in the cache."""
        if layer.locked is None:
            print_status(f"Installing {', '.join(component.name for component in layer.artifacts)}")
            paths = [path for component in layer.artifacts for path in require_artifact(component).paths]
            return {path.name: path for path in paths if layer.for_building or not path.match("*-dev_*.deb")}
        runner = self._executor.runner
        packages = PackageFetcher(Mirror(self._mirror_url), runner).fetch(layer.locked, layer.chain[0])
        if layer.parent:
            wheels = fetch_wheels(runner, layer.parent, layer.locked.files)
            packages |= {f"system/{name}": path for name, path in wheels.items()}
        print_status(f"Installing {layer.name}: {len(packages)} packages")
        return packages
