"""Parses Tensile's logic files: an index, and the sublibraries that it loads lazily."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from buildkit.binaries.region import Region, open_msgpack

# The processors that a row applies to (empty: all), and a solution index or a sublibrary name.
type Selection = tuple[frozenset[str], int | str]


def hash_kernel_name(name: bytes) -> int:
    """Valid within this process. The kernel names of one Tensile directory can take 100 MB."""
    return hash(name.removesuffix(b".kd"))


class Solution(NamedTuple):
    kernel_hash: int
    is_assembly: bool


@dataclass(frozen=True)
class Logic:
    solutions: dict[int, Solution]
    selections: frozenset[Selection]

    def find_selectable(self, processor: str) -> set[int | str]:
        """The solution indexes and sublibrary names that can be selected on `processor`."""
        return {value for processors, value in self.selections if not processors or processor in processors}


def read_logic(region: Region, *, is_index: bool) -> Logic:
    """Skips a sublibrary's selection tables: they are large, and refer only to the same file's solutions."""
    solutions: dict[int, Solution] | None = None
    selections: frozenset[Selection] = frozenset()
    with open_msgpack(region, "the Tensile logic", _reduce_selection_table if is_index else None) as unpacker:
        for _ in range(unpacker.read_map_header()):
            key = unpacker.unpack()
            if key == "solutions":
                solution_count = unpacker.read_array_header()
                solutions = dict(_parse_solution(unpacker.unpack()) for _ in range(solution_count))
            elif key == "library" and is_index:
                selections = frozenset(_find_selections(unpacker.unpack(), frozenset()))
            else:
                unpacker.skip()
        if solutions is None:
            raise KeyError("solutions")
    return Logic(solutions, selections)


def _parse_solution(fields: dict[str, Any]) -> tuple[int, Solution]:
    is_assembly = not fields["sizeMapping"].get("sourceKernel")
    return fields["index"], Solution(hash_kernel_name(fields["name"].encode()), is_assembly)


def _reduce_selection_table(node: dict[str, Any]) -> Any:
    """An object hook that replaces a selection table by the set of its solution indexes."""
    if node.get("type") == "Single" or ("key" in node and "index" in node):
        return frozenset([node["index"]])
    if "key" in node and "value" in node:
        return node["value"]
    if "table" in node and all(isinstance(row, frozenset) for row in node["table"]):
        return frozenset().union(*node["table"])
    return node


def _get_children(node: Any) -> Any:
    return node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()


def _find_selections(node: Any, processors: frozenset[str]) -> Iterator[Selection]:
    if isinstance(node, frozenset):
        yield from ((processors, solution_index) for solution_index in node)
    elif isinstance(node, dict) and node.get("type") == "Placeholder":
        yield processors, str(node["value"])
    elif isinstance(node, dict) and "predicate" in node:
        row_processors = frozenset(_find_processors(node["predicate"]))
        yield from _find_selections(node["library"], row_processors or processors)
    else:
        for child in _get_children(node):
            yield from _find_selections(child, processors)


def _find_processors(predicate: Any) -> Iterator[str]:
    if isinstance(predicate, dict) and predicate.get("type") == "Processor":
        yield str(predicate["value"])
    else:
        for child in _get_children(predicate):
            yield from _find_processors(child)
