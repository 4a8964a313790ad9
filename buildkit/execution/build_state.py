"""What a build directory's files were when buildkit last left them, and which phase wrote each."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from buildkit import files
from buildkit.execution.tree_index import Signature

_STATE_NAME = "state.json"
_FORMAT_1_STATE_NAME = "prepared.json"


@dataclass
class BuildState:
    """Paths are relative to the build directory, as in src/main.c and obj/main.o."""

    prepare_key: str = ""
    # The key of all inputs of the objects but file content. Empty if they must not be reused.
    reuse_key: str = ""
    # The digest of each prepared file as it was checked out, and as a phase rewrote or deleted it.
    digests: dict[str, str] = field(default_factory=dict)
    rewritten_digests: dict[str, str | None] = field(default_factory=dict)
    signatures: dict[str, Signature] = field(default_factory=dict)
    # The paths that each phase created, modified or deleted.
    outputs: dict[str, list[str]] = field(default_factory=dict)
    # Set on disk if a phase was killed.
    running_phase: str = ""

    @classmethod
    def load(cls, directory: Path) -> Self:
        try:
            state = cls(**json.loads((directory / _STATE_NAME).read_bytes()))
        except FileNotFoundError:
            return cls._migrate_format_1(directory / _FORMAT_1_STATE_NAME)
        state.signatures = {path: tuple(signature) for path, signature in state.signatures.items()}
        return state

    @classmethod
    def _migrate_format_1(cls, path: Path) -> Self:
        """Keeps what is needed to find the user's edits. The objects are never reused."""
        rows = json.loads(path.read_bytes()).items() if path.exists() else ()
        return cls(
            digests={f"src/{name}": prepared for name, (prepared, _, _) in rows},
            rewritten_digests={f"src/{name}": last for name, (prepared, last, _) in rows if last != prepared},
        )

    def save(self, directory: Path) -> None:
        files.write_text_atomically(directory / _STATE_NAME, json.dumps(vars(self)))
        (directory / _FORMAT_1_STATE_NAME).unlink(missing_ok=True)

    def get_outputs(self, phase: str) -> set[str]:
        return set(self.outputs.get(phase, ()))
