"""The JSON records that the store, dist/ and published sites hold. Field names are the formats' keys."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic

from buildkit.catalog.source import Sha256
from buildkit.hashing import EPOCH, hash_file
from buildkit.planning.actions import KEY_FORMAT

FileName = Annotated[str, pydantic.StringConstraints(pattern=r"^[^/.\n][^/\n]*$")]


class Level(StrEnum):
    INSPECTED = "inspected"
    LOADED = "loaded"
    SIMULATED = "simulated"
    GPU = "gpu"


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not run"


class Device(StrEnum):
    GPU = "gpu"
    CPU = "cpu"
    SIMULATED = "simulated"


class Record(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True, defer_build=True)

    def format_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


def load_record[R: Record](path: Path, model: type[R]) -> R | None:
    """None if `path` is missing or damaged."""
    try:
        return model.model_validate_json(path.read_bytes())
    except OSError, pydantic.ValidationError:
        return None


class StoredFile(Record):
    size: int
    sha256: Sha256

    def matches(self, path: Path) -> bool:
        if not path.is_file() or (status := path.stat()).st_size != self.size:
            return False
        return status.st_mtime == EPOCH or hash_file(path) == self.sha256


class Manifest(Record):
    format: Literal[1] = 1
    key: Sha256
    component: str
    recipe: str
    version: str
    stack: str
    files: dict[FileName, StoredFile]
    pruned: tuple[str, ...] = ()
    # The key is the SHA-256 of this, as canonical JSON.
    inputs: dict[str, Any]

    @property
    def may_be_stale(self) -> bool:
        return bool(self.inputs.get("format", 1) < KEY_FORMAT)


STALE_REASON = "built by buildkit 0.2.0 or earlier, whose incremental builds could be stale"


class SmokeGpu(Record):
    index: int
    name: str
    target: str

    def __str__(self) -> str:
        return f"{self.name} ({self.target})" if self.target else self.name


class SmokeCase(Record):
    name: str
    status: Status | Literal["unsupported"]
    # The kind of failure: "wrong numbers", "NaN", "hang", "abort", "segfault", "CPU fallback" and so on.
    fault: str = ""
    reason: str = ""
    needs: tuple[str, ...] = ()
    seconds: float = 0
    # Of the comparison with the highest ratio of error to tolerance.
    error: float | None = None
    tolerance: float | None = None
    output: str = ""


class SmokeReport(Record):
    format: Literal[1] = 1
    suite: str
    device: Device
    status: Status
    reason: str
    installed: bool = True
    card: SmokeGpu | None = None
    versions: dict[str, str] = {}
    overrides: dict[str, str] = {}
    cases: tuple[SmokeCase, ...] = ()


class Evidence(Record):
    format: Literal[1] = 1
    level: Level
    status: Status
    reason: str
    # Linked libraries that have no code for the target, each with the reason.
    unsupported: dict[str, str] = {}
    smoke: SmokeReport | None = None


def find_failure(evidence: Iterable[Evidence]) -> Evidence | None:
    """The failure that withholds an artifact. A pass on the real GPU overrules the simulator."""
    by_level = {item.level: item for item in evidence}
    if Level.GPU in by_level and by_level[Level.GPU].status is Status.PASSED:
        by_level.pop(Level.SIMULATED, None)
    return next((item for item in by_level.values() if item.status is Status.FAILED), None)


class CheckedArtifact(Record):
    """NAME.manifest.json in dist/ and in a published site."""

    format: Literal[1] = 1
    manifest: Manifest
    evidence: tuple[Evidence, ...]
    run_packages: tuple[str, ...]

    @property
    def failed(self) -> bool:
        return find_failure(self.evidence) is not None
