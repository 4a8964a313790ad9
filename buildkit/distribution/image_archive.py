"""Writes an image as an archive that `docker load` and `podman load` take, with no engine."""

import hashlib
import io
import json
import tarfile
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

from buildkit.distribution import image_contents
from buildkit.hashing import EPOCH
from buildkit.planning.model import Plan
from buildkit.runners.base import SITE

_LAYER_NAME = "layer.tar"


class _HashingWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.digest = hashlib.sha256()
        self.size = 0

    def write(self, data: bytes) -> None:
        self.digest.update(data)
        self.size += self._file.write(data)

    def tell(self) -> int:
        return self.size


def _create_header(name: str, size: int) -> tarfile.TarInfo:
    info = tarfile.TarInfo(name)
    info.size, info.mtime = size, EPOCH
    return info


def _build_configuration(plan: Plan, layer_digest: str) -> dict[str, Any]:
    created = f"{datetime.fromtimestamp(EPOCH, UTC):%Y-%m-%dT%H:%M:%SZ}"
    variables = {
        "PATH": "/usr/local/bin:/usr/bin:/usr/sbin",
        "HOME": image_contents.HOME,
        "LC_ALL": "C.UTF-8",
        "PYTHONPATH": f"/{SITE}",
        **plan.run_variables,
    }
    names, archs = (
        ", ".join(component.name for component in plan.exported),
        ", ".join(map(str, plan.requested_archs)),
    )
    labels = {
        "org.opencontainers.image.title": f"{names} for {archs}",
        "org.opencontainers.image.description": plan.stack.summary,
        "org.opencontainers.image.version": plan.exported[-1].version,
        "org.opencontainers.image.created": created,
        **{f"buildkit.key.{component.name}": component.key for component in plan.exported},
    }
    return {
        "architecture": "amd64",
        "os": "linux",
        "created": created,
        "config": {
            "User": image_contents.USER,
            "WorkingDir": image_contents.HOME,
            "Env": [f"{name}={value}" for name, value in variables.items()],
            "Entrypoint": ["bash", "/buildkit/enter.sh"],
            "Cmd": ["bash"],
            "Labels": labels,
        },
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{layer_digest}"]},
        "history": [{"created": created, "created_by": "buildkit image"}],
    }


def write_image_archive(
    plan: Plan, entries: Iterable[image_contents.TarEntry], tag: str, path: Path
) -> tuple[str, int]:
    """Returns the image's ID and its unpacked size."""
    with path.open("wb") as file:
        # The layer is written in place, and its header once its size is known.
        file.seek(tarfile.BLOCKSIZE)
        layer = _HashingWriter(file)
        with tarfile.TarFile(fileobj=layer, mode="w", format=tarfile.GNU_FORMAT, copybufsize=1 << 20) as tar:  # type: ignore[arg-type]
            for info, content in entries:
                info.mtime = EPOCH
                tar.addfile(info, content)

        configuration = json.dumps(
            _build_configuration(plan, layer.digest.hexdigest()), sort_keys=True
        ).encode()
        image_id = hashlib.sha256(configuration).hexdigest()
        manifest = json.dumps(
            [{"Config": f"{image_id}.json", "RepoTags": [tag], "Layers": [_LAYER_NAME]}]
        ).encode()
        with tarfile.open(fileobj=file, mode="w") as tar:
            for name, text in ((f"{image_id}.json", configuration), ("manifest.json", manifest)):
                tar.addfile(_create_header(name, len(text)), io.BytesIO(text))
        file.seek(0)
        file.write(_create_header(_LAYER_NAME, layer.size).tobuf(tarfile.GNU_FORMAT))
    return f"sha256:{image_id}", layer.size
