"""The results of checks, stored by key beside the artifact's manifest."""

from dataclasses import dataclass
from pathlib import Path

from buildkit import files
from buildkit.store.artifacts import get_entry_directory
from buildkit.store.records import Evidence, Level, Status, load_record


def _get_evidence_directory(artifact_key: str) -> Path:
    return get_entry_directory(artifact_key) / "evidence"


@dataclass(frozen=True)
class EvidenceId:
    artifact_key: str
    level: Level
    # The key of all of the check's inputs but the GPUs, and the key of those.
    check_key: str
    device_key: str

    @property
    def path(self) -> Path:
        name = f"{self.level}-{self.check_key[:24]}-{self.device_key[:8]}.json"
        return _get_evidence_directory(self.artifact_key) / name

    def get_log_path(self) -> Path:
        return self.path.with_name(f"{self.level}.log")


def load_evidence(evidence_id: EvidenceId) -> Evidence | None:
    return load_record(evidence_id.path, Evidence)


def record_evidence(evidence_id: EvidenceId, evidence: Evidence) -> None:
    """A recorded failure stands until the same check passes."""
    recorded = load_evidence(evidence_id)
    if not (recorded and recorded.status is Status.FAILED and evidence.status is Status.NOT_RUN):
        files.write_text_atomically(evidence_id.path, evidence.format_json())


def find_failure_on_any_device(evidence_id: EvidenceId) -> Evidence | None:
    """A failure of this check on any GPU, present or not. Until it has a result, earlier versions count."""
    directory, level = evidence_id.path.parent, evidence_id.level
    for pattern in (f"{level}-{evidence_id.check_key[:24]}-*.json", f"{level}-*.json"):
        records = filter(None, (load_record(path, Evidence) for path in sorted(directory.glob(pattern))))
        if results := [record for record in records if record.status is not Status.NOT_RUN]:
            return next((result for result in results if result.status is Status.FAILED), None)
    return None


def set_withheld(artifact_key: str, is_withheld: bool) -> None:
    """Records the verdict of the latest checks for `publish`, which has no plan to derive their keys from."""
    marker = _get_evidence_directory(artifact_key) / "withheld"
    if is_withheld:
        files.write_text_atomically(marker, "")
    else:
        marker.unlink(missing_ok=True)


def is_withheld(artifact_key: str) -> bool:
    return (_get_evidence_directory(artifact_key) / "withheld").exists()
