"""Formats an inspection and its compatibility results as text or JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from buildkit.binaries.binary import Binary
from buildkit.binaries.compatibility import CompatibilityResult
from buildkit.binaries.scan import Inspection, Problem
from buildkit.binaries.tensile import TensileDirectory

_MAX_PROBLEM_LINES = 20


def build_json_report(
    inspection: Inspection, results_by_arch: Mapping[str, CompatibilityResult]
) -> dict[str, Any]:
    report: dict[str, Any] = {
        "format": 1,
        "files": [_serialize_file(file) for file in inspection.files],
        "unreadable": [asdict(problem) for problem in inspection.read_errors],
    }
    if results_by_arch:
        report["runs"] = all(result.is_compatible for result in results_by_arch.values())
        report["verdicts"] = [
            {"arch": arch, "runs": result.is_compatible, **asdict(result)}
            for arch, result in results_by_arch.items()
        ]
    return report


def _serialize_file(file: Binary | TensileDirectory) -> dict[str, Any]:
    fields: dict[str, Any] = {"path": file.path, "kind": file.kind, "targets": file.targets}
    if isinstance(file, Binary):
        fields["bundles"] = len(file.bundles)
        fields["mislabelled"] = [
            {"label": label, "holds": payload} for label, payload in file.mislabelled_entries
        ]
    return fields


def format_report_lines(
    inspection: Inspection, results_by_arch: Mapping[str, CompatibilityResult]
) -> Iterator[str]:
    for file in inspection.files:
        if isinstance(file, Binary):
            yield from _format_binary(file)
        else:
            yield f"{file.path} (Tensile directory)"
            yield f"  {' '.join(file.targets) or 'no target has both an index and code'}"
    if not inspection.files:
        yield "No GPU code found."
    for arch, result in results_by_arch.items():
        yield ""
        yield f"{arch}: {'has the code to run' if result.is_compatible else 'will not run'}"
        yield from _format_problems(result.problems, "")
        yield from _format_problems(result.notes, "note: ")
        if result.override:
            yield f"  It would run with the safe override HSA_OVERRIDE_GFX_VERSION={result.override}."


def _format_binary(file: Binary) -> Iterator[str]:
    def format_target(target: str) -> str:
        count = sum(target in bundle for bundle in file.bundles)
        return target if count == len(file.bundles) else f"{target} ({count} of {len(file.bundles)} bundles)"

    yield f"{file.path} ({file.kind})"
    yield f"  {' '.join(map(format_target, file.targets)) or 'no usable code'}"
    yield from (
        f"  an entry labelled {label} contains {payload}" for label, payload in file.mislabelled_entries
    )


def _format_problems(problems: tuple[Problem, ...], prefix: str) -> Iterator[str]:
    yield from (f"  {prefix}{problem}" for problem in problems[:_MAX_PROBLEM_LINES])
    if len(problems) > _MAX_PROBLEM_LINES:
        yield f"  {prefix}and {len(problems) - _MAX_PROBLEM_LINES} more; --json lists them all"
