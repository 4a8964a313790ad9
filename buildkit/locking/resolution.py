"""Adds the entries that a plan's locks lack, one at a time, since each layer is resolved on the last."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from buildkit import files
from buildkit.catalog import yamlfile
from buildkit.catalog.catalog import Catalog
from buildkit.catalog.lock import Lock, LockedLayer, LockedSource
from buildkit.catalog.source import Source, strip_credentials
from buildkit.console import print_status
from buildkit.errors import InvalidInputError
from buildkit.fetching.download import DownloadRequest, download_files
from buildkit.fetching.git import resolve_git_tag
from buildkit.fetching.mirror import Mirror
from buildkit.locations import get_cache_directory
from buildkit.locking.apt import AptResolver
from buildkit.planning.model import Layer, Plan
from buildkit.runners.base import Runner


@dataclass(frozen=True)
class LockResolver:
    catalog: Catalog
    runner: Runner
    mirror: Mirror
    install_environment: Callable[[Layer], None]

    def complete_lock(self, make_plan: Callable[[Lock], Plan], lock: Lock) -> Lock:
        """`lock`, with entries added until the plan that `make_plan` makes with it is locked."""
        with tempfile.TemporaryDirectory(dir=get_cache_directory(), prefix="apt.") as state_directory:
            while not (plan := make_plan(lock)).is_locked:
                apt = AptResolver(plan.stack, self.mirror, self.runner, Path(state_directory))
                lock = lock.merge(self._resolve_next_entry(plan, apt))
        return lock

    def _resolve_next_entry(self, plan: Plan, apt: AptResolver) -> Lock:
        if layer := next((layer for layer in plan.layers if not (layer.locked or layer.artifacts)), None):
            if layer.image:
                locked_layer = LockedLayer(asked=layer.requests, image=self.runner.pin_image(layer.image))
            else:
                environment = self._prepare_apt(layer.resolved_on or self._find_locked_base(plan))
                print_status(f"Locking {layer.name}")
                locked_layer = apt.resolve_layer(layer, environment)
            return Lock(format="1", layers={layer.name: locked_layer})
        planned = next(source for source in plan.sources if not source.locked)
        print_status(f"Locking {planned.source.request}")
        if planned.source.git or planned.source.archive:
            locked_source = _resolve_address(planned.source)
        else:
            locked_source = apt.resolve_source(planned.source, self._prepare_apt(plan.layers[0]))
        return Lock(format="1", sources={planned.lock_name: locked_source})

    def _prepare_apt(self, environment: Layer) -> Layer:
        if self.runner.name == "host":
            raise InvalidInputError(
                "the host runner cannot lock Debian packages", "Run `buildkit lock` first."
            )
        self.install_environment(environment)
        return environment

    def _find_locked_base(self, plan: Plan) -> Layer:
        """Any locked Debian base has the apt and the keyring with which to resolve a new one."""
        stack_names = [plan.selected_stack.variant, *(entry.name for entry in self.catalog.stacks)]
        bases = (lock.layers.get("base") for name in stack_names for lock in self.catalog.load_locks(name))
        locked = next(base for base in bases if base and not base.image)
        return Layer("base", None, locked.asked, locked)


def _resolve_address(source: Source) -> LockedSource:
    if source.git:
        return LockedSource(asked=source.request, commit=resolve_git_tag(source.git, source.tag or "HEAD"))
    url = source.archive or ""
    (path,) = download_files([DownloadRequest(strip_credentials(url), lambda: [url], None)])
    return LockedSource(asked=source.request, sha256=path.name)


def append_to_lock_file(entries: Lock, path: Path) -> None:
    if entries.layers or entries.sources:
        lock = yamlfile.load_model(path, Lock).merge(entries) if path.exists() else entries
        files.write_text_atomically(path, lock.format_yaml())
        print_status(f"Locked in {path}")
