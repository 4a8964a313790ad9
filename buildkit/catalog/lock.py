"""A lock: every version and hash that a stack resolves to. It names files, never a mirror."""

from typing import Annotated

import yaml
from pydantic import StringConstraints

from buildkit.catalog.source import Commit, ImageName, Sha256
from buildkit.catalog.yamlfile import Model, Versioned

PoolPath = Annotated[str, StringConstraints(pattern=r"^(pool|pip)(/\w[\w.+~-]*)+$")]
Snapshot = Annotated[str, StringConstraints(pattern=r"^\d{8}T\d{6}Z$")]


class LockedFile(Model):
    version: str
    size: int
    file: PoolPath
    sha256: Sha256

    @property
    def name(self) -> str:
        return self.file.rpartition("/")[2]

    @property
    def is_wheel(self) -> bool:
        return self.file.startswith("pip/")


class LockedFiles(Model):
    # Times at which Debian's snapshot service had these files.
    snapshots: tuple[Snapshot, ...] = ()
    files: dict[str, LockedFile] = {}


class LockedLayer(LockedFiles):
    # The package requests. `asked` and `after` are keys of the released format.
    asked: tuple[str, ...]
    # The `package_key` of the layer that this one was resolved on.
    after: str = ""
    installed_size: int = 0
    # For a base that is an image: NAME@DIGEST, or its ID if it came from no registry.
    image: ImageName | None = None


class LockedSource(LockedFiles):
    asked: str
    commit: Commit | None = None
    sha256: Sha256 | None = None


class Lock(Versioned):
    layers: dict[str, LockedLayer] = {}
    sources: dict[str, LockedSource] = {}

    def format_yaml(self) -> str:
        data = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        for entries in (data.get("layers", {}), data.get("sources", {})):
            for entry in entries.values():
                entry["files"] = entry.pop("files", {})
        body = yaml.safe_dump(data, sort_keys=False, default_flow_style=None, width=1000)
        return f"# Written by `buildkit lock`.\n{body}"

    def merge(self, newer: Lock) -> Lock:
        return Lock(format="1", layers=self.layers | newer.layers, sources=self.sources | newer.sources)
