#!/usr/bin/env python3
"""Prunes a packaged rocBLAS's Tensile directory in place, without compiling.

A lazy index has a row of tuned logic for its processor, then a catch-all row of fallback logic. Without
the first row, rocBLAS selects the fallback source kernels, as it does when it is built without that logic.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgpack

TARGET_IN_FILE_NAME = re.compile(r"[_-](gfx[0-9a-f]+)(?:[_-]xnack[+-])?\.(?:dat|co|hsaco)$")


class RepackError(Exception):
    pass


def find_node_values(node_type: str, node: Any) -> Iterator[str]:
    """The value of every node of `node_type` in a logic subtree."""
    if isinstance(node, dict) and node.get("type") == node_type:
        yield node["value"]
    elif isinstance(node, (dict, list)):
        for child in node.values() if isinstance(node, dict) else node:
            yield from find_node_values(node_type, child)


def parse_file_target(file: Path) -> str | None:
    match = TARGET_IN_FILE_NAME.search(file.name)
    return match[1] if match else None


def require_index(directory: Path, target: str) -> Path:
    index_path = directory / f"TensileLibrary_lazy_{target}.dat"
    if not index_path.is_file():
        raise RepackError(f"{directory} has no lazy index for {target}")
    return index_path


def prune_index(index_path: Path, target: str) -> tuple[bytes, list[Path]]:
    """Returns the index without its tuned rows, and the files that only those rows refer to."""
    try:
        logic = msgpack.unpackb(index_path.read_bytes(), strict_map_key=False)
        rows = logic["library"]["rows"]
        tuned_rows = [row for row in rows if target in find_node_values("Processor", row["predicate"])]
    except (ValueError, TypeError, KeyError, msgpack.UnpackException):
        raise RepackError(f"{index_path} is not a Tensile index") from None
    if not tuned_rows:
        raise RepackError(f"{index_path.name} has no tuned logic for {target}: the prune matches nothing")
    remaining_rows = logic["library"]["rows"] = [row for row in rows if row not in tuned_rows]
    fallback_stems = set(find_node_values("Placeholder", remaining_rows))
    if not fallback_stems:
        raise RepackError(f"{index_path.name} has no fallback logic: pruning would leave {target} no kernels")
    tuned_stems = set(find_node_values("Placeholder", tuned_rows)) - fallback_stems
    files = [
        file
        for file in index_path.parent.iterdir()
        if re.sub(r"[_-]xnack[+-]$", "", file.stem) in tuned_stems
    ]
    return msgpack.packb(logic), sorted(files)


def repack_directory(directory: Path, retained_targets: list[str], pruned_targets: list[str]) -> None:
    for target in retained_targets:
        require_index(directory, target)
    if retained_targets and (excluded_targets := sorted(set(pruned_targets) - set(retained_targets))):
        raise RepackError(f"--prune names {', '.join(excluded_targets)}, which --targets excludes")
    # All validation precedes the first write.
    pruned_indexes = {
        target: prune_index(require_index(directory, target), target) for target in pruned_targets
    }

    for target, (content, files) in pruned_indexes.items():
        index_path = require_index(directory, target)
        index_path.unlink()  # it may be a hard link to the installed file
        index_path.write_bytes(content)
        print(f"{target}: removed the tuned logic from {index_path.name}")
        for file in files:
            file.unlink()
            print(f"{target}: removed {file.name}")
    if retained_targets:
        file_targets = {file: parse_file_target(file) for file in directory.iterdir()}
        for target in sorted(set(filter(None, file_targets.values())) - set(retained_targets)):
            files = [file for file, file_target in file_targets.items() if file_target == target]
            for file in files:
                file.unlink()
            print(f"{target}: removed all {len(files)} files")


def get_processor(target_id: str) -> str:
    return target_id.partition(":")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="a copy of the Tensile directory")
    list_options: dict[str, Any] = {
        "nargs": "*",
        "action": "extend",
        "type": get_processor,
        "metavar": "TARGET",
    }
    parser.add_argument(
        "--targets", default=[], help="keep only these targets (default: all)", **list_options
    )
    parser.add_argument("--prune", default=[], help="remove the tuned logic of these targets", **list_options)
    arguments = parser.parse_args()
    try:
        repack_directory(arguments.directory, arguments.targets, arguments.prune)
    except (RepackError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
