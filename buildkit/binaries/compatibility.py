"""Checks whether the inspected files have the code that a GPU needs."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from buildkit.binaries import isa, linking, tensile
from buildkit.binaries.binary import Binary, FileKind
from buildkit.binaries.scan import Inspection, Problem, inspect_paths
from buildkit.catalog.target import Arch, Target

# Callers avoid these libraries on an unsupported GPU: PyTorch falls back to rocBLAS.
_OPTIONAL_PATH = re.compile(
    r"(^|/)(libhip(blas|sparse)lt(-\w+)?\.so[.\d]*|hip(blas|sparse)lt/library(/.*)?)$"
)
_ROCBLAS_PATH = re.compile(r"(^|/)librocblas(-\w+)?\.so[.\d]*$")


class _Defect(NamedTuple):
    problem: Problem
    is_fatal: bool


@dataclass(frozen=True)
class CompatibilityResult:
    """The field names are keys of the JSON report."""

    problems: tuple[Problem, ...]
    # Non-fatal problems.
    notes: tuple[Problem, ...] = ()
    # A safe value of HSA_OVERRIDE_GFX_VERSION that would resolve every problem.
    override: str | None = None

    @property
    def is_compatible(self) -> bool:
        return not self.problems


def check_compatibility(
    inspection: Inspection, arch: Arch, targets: Mapping[str, Target]
) -> CompatibilityResult:
    inspection, rocblas_defects = _add_rocblas_tensile_directories(inspection)
    result = _check_feature_modes(inspection, rocblas_defects, arch)
    if not result.is_compatible and (override_target := targets.get(arch.target.runs_code_of)):
        override_arch = Arch(override_target, arch.settings)
        if _check_feature_modes(inspection, rocblas_defects, override_arch).is_compatible:
            return replace(result, override=override_target.version)
    return result


def _add_rocblas_tensile_directories(inspection: Inspection) -> tuple[Inspection, list[_Defect]]:
    """Adds the Tensile directory that each librocblas would read, and reports a library that has none."""
    directories = inspection.tensile_directories
    if any(path in inspection.input_paths and not _OPTIONAL_PATH.search(path) for path in directories):
        return inspection, []  # an explicit directory is equivalent to ROCBLAS_TENSILE_LIBPATH
    installed_directories = [inspection.strip_archive_prefix(path) for path in directories]
    additional_directories, defects = [], []
    for library in (file.path for file in inspection.binaries if _ROCBLAS_PATH.search(file.path)):
        installed_library = inspection.strip_archive_prefix(library)
        if any(
            linking.is_default_tensile_directory(installed_library, path) for path in installed_directories
        ):
            continue
        if Path(library).is_file() and (
            path := linking.find_tensile_directory(Path(library), environment={})
        ):
            additional_directories.append(path)
        else:
            problem = Problem(library, "finds no Tensile directory at rocblas/library, which GEMM requires")
            defects.append(_Defect(problem, is_fatal=library not in inspection.input_paths))
    additional_inspection = inspect_paths(additional_directories)
    merged_inspection = replace(
        inspection,
        tensile_directories=directories | additional_inspection.tensile_directories,
        read_errors=inspection.read_errors + additional_inspection.read_errors,
    )
    return merged_inspection, defects


def _check_feature_modes(
    inspection: Inspection, rocblas_defects: list[_Defect], arch: Arch
) -> CompatibilityResult:
    """A feature that `arch` does not specify may be on or off, but has the same setting for every file."""
    settings_by_feature = (
        [setting for setting in arch.settings if setting[:-1] == feature] or [f"{feature}-", f"{feature}+"]
        for feature in sorted(arch.target.features)
    )
    gpu_ids = [":".join((arch.target.name, *settings)) for settings in product(*settings_by_feature)]
    results = {gpu_id: _check_gpu(inspection, rocblas_defects, gpu_id, arch.target) for gpu_id in gpu_ids}
    normalized_results = {_replace_gpu_id(result, gpu_id, str(arch)) for gpu_id, result in results.items()}
    if len(normalized_results) == 1:
        return normalized_results.pop()  # the mode has no effect, so the messages omit it
    best_result = min(results.values(), key=lambda result: len(result.problems))
    compatible_ids = [gpu_id for gpu_id, result in results.items() if result.is_compatible]
    if best_result.is_compatible and compatible_ids != gpu_ids:
        message = f"runs only on a GPU in the mode {' or '.join(compatible_ids)}"
        return replace(best_result, notes=(*best_result.notes, Problem(_format_inputs(inspection), message)))
    return best_result


def _format_inputs(inspection: Inspection) -> str:
    return ", ".join(inspection.input_paths) or "none"


def _replace_gpu_id(result: CompatibilityResult, old_id: str, new_id: str) -> CompatibilityResult:
    def rewrite_messages(problems: tuple[Problem, ...]) -> tuple[Problem, ...]:
        return tuple(
            Problem(problem.path, problem.message.replace(f"for {old_id}", f"for {new_id}"))
            for problem in problems
        )

    return CompatibilityResult(rewrite_messages(result.problems), rewrite_messages(result.notes))


def _check_gpu(
    inspection: Inspection, rocblas_defects: list[_Defect], gpu_id: str, target: Target
) -> CompatibilityResult:
    defects = [*_check_binaries(inspection, gpu_id), *_check_tensile_directories(inspection, gpu_id, target)]
    defects += rocblas_defects
    problems = tuple(problem for problem, is_fatal in defects if is_fatal)
    notes = tuple(problem for problem, is_fatal in defects if not is_fatal and problem not in problems)
    if problems or any(isa.has_compatible_target(file.targets, gpu_id) for file in inspection.files):
        return CompatibilityResult(problems, notes)
    # No file has code for this GPU, so every note is fatal.
    return CompatibilityResult(notes or (Problem(_format_inputs(inspection), "contains no GPU code"),))


def _check_binaries(inspection: Inspection, gpu_id: str) -> Iterator[_Defect]:
    for problem in inspection.read_errors:
        # The Tensile check reports the unreadable Tensile files that this GPU needs.
        yield _Defect(problem, is_fatal=not tensile.FILE_NAME.fullmatch(posixpath.basename(problem.path)))
    per_target_files: dict[str, list[Binary]] = {}
    for file in inspection.binaries:
        if _is_per_target_file(file):
            directory = re.sub(r"(^|/)gfx[^/]*$", "", posixpath.dirname(file.path))
            per_target_files.setdefault(directory, []).append(file)
        else:
            for problem in _find_missing_code(file, gpu_id):
                yield _Defect(problem, is_fatal=not _OPTIONAL_PATH.search(file.path))
    for directory, files in per_target_files.items():
        targets = isa.sort_targets(target for file in files for target in file.targets)
        if isa.has_compatible_target(targets, gpu_id):
            continue
        if len(files) == 1 or files[0].path in inspection.input_paths:
            for file in files:
                for problem in _find_missing_code(file, gpu_id):
                    yield _Defect(problem, is_fatal=file.path in inspection.input_paths)
        elif directory not in inspection.tensile_directories:
            message = f"has no kernel file for {gpu_id} (it has {isa.format_targets(targets)})"
            yield _Defect(Problem(directory or ".", message), is_fatal=False)


def _check_tensile_directories(inspection: Inspection, gpu_id: str, target: Target) -> Iterator[_Defect]:
    for directory in inspection.tensile_directories.values():
        if not _OPTIONAL_PATH.search(directory.path):
            for path, message in directory.find_defects(gpu_id, reject_assembly=target.faulty_assembly_gemm):
                yield _Defect(Problem(path, message), is_fatal=True)
        elif not isa.has_compatible_target(directory.targets, gpu_id):
            message = f"has no kernels for {gpu_id} (it has {isa.format_targets(directory.targets)})"
            yield _Defect(Problem(directory.path, message), is_fatal=False)


def _is_per_target_file(file: Binary) -> bool:
    """Libraries install one such file per target in a directory, and open only the one for the GPU."""
    if file.kind == FileKind.BUNDLE:
        return len(set(map(isa.get_processor, file.targets))) == 1 and not file.mislabelled_entries
    return file.kind != FileKind.LIBRARY


def _find_missing_code(file: Binary, gpu_id: str) -> Iterator[Problem]:
    compatible_count, bundle_count = file.count_compatible_bundles(gpu_id), len(file.bundles)
    mismatches = [
        Problem(file.path, f"a bundle entry labelled {label} contains {payload_description}")
        for label, payload_description in file.mislabelled_entries
        if isa.has_compatible_target([label], gpu_id)
    ]
    if mismatches:
        yield from mismatches
    elif not compatible_count:
        reference = file.kpack_reference
        location = f" in {', '.join(reference.archive_patterns) or 'none'}" if reference else ""
        yield Problem(
            file.path, f"has no code for {gpu_id}{location} (it has {isa.format_targets(file.targets)})"
        )
    elif compatible_count < bundle_count:
        yield Problem(
            file.path, f"only {compatible_count} of its {bundle_count} bundles have code for {gpu_id}"
        )
