"""Checks that a Tensile directory gives rocBLAS a usable kernel for every GEMM."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from buildkit.binaries import isa
from buildkit.binaries.binary import Binary, FileKind, read_kernel_names
from buildkit.binaries.region import CorruptBinaryError, Region, format_read_error
from buildkit.binaries.tensile_logic import Logic, Solution, hash_kernel_name, read_logic

FILE_NAME = re.compile(r"(TensileLibrary|Kernels\d*\.so).*\.(dat|yaml|co|hsaco)")
CODE_SUFFIXES = (".co", ".hsaco")
_INDEX_NAME = re.compile(r"TensileLibrary(?:_lazy)?(?:_(gfx\w+))?\.(?:dat|yaml)")
# With --num-merged-files the source kernels are in numbered files, and the helper kernels in the first.
_HELPER_FILE_PREFIX = r"Kernels0?\.so-\d+"

type KernelHashesByTarget = dict[str, frozenset[int]]


@dataclass(frozen=True)
class CodeFile:
    binary: Binary
    load_kernel_hashes: Callable[[], KernelHashesByTarget]


def read_kernel_hashes(region: Region) -> KernelHashesByTarget:
    return {target: frozenset(map(hash_kernel_name, names)) for target, names in read_kernel_names(region)}


def read_logic_file(name: str, region: Region) -> Logic:
    return read_logic(region, is_index=bool(_INDEX_NAME.fullmatch(name)))


def split_tensile_path(path: str) -> tuple[str, str]:
    """(Tensile directory, relative path). A subdirectory named after a target is part of its parent."""
    directory, name = posixpath.split(path)
    parent, directory_name = posixpath.split(directory)
    if posixpath.basename(parent) == "library" and directory_name.startswith("gfx"):
        return parent, f"{directory_name}/{name}"
    return directory or ".", name


@dataclass
class TensileDirectory:
    """Logic and kernel names are loaded on demand, since most belong to other targets."""

    path: str
    logic_loaders: dict[str, Callable[[], Logic]] = field(default_factory=dict)
    code_files: dict[str, CodeFile] = field(default_factory=dict)
    # The error message of each code file whose header cannot be read.
    read_errors: dict[str, str] = field(default_factory=dict)
    kind: ClassVar[FileKind] = FileKind.TENSILE_DIRECTORY

    @property
    def targets(self) -> tuple[str, ...]:
        """The targets that have both an index and code."""
        targets = isa.sort_targets(
            target for file in self.code_files.values() for target in file.binary.targets
        )
        return tuple(target for target in targets if self.find_index(isa.get_processor(target)))

    def find_index(self, processor: str) -> str | None:
        """Follows rocBLAS's search order."""
        subdirectory = f"{processor}/"
        if not any(name.startswith(subdirectory) for name in (*self.logic_loaders, *self.code_files)):
            subdirectory = ""
        stems = (f"TensileLibrary_lazy_{processor}", f"TensileLibrary_{processor}", "TensileLibrary")
        names = (subdirectory + stem + suffix for suffix in (".dat", ".yaml") for stem in stems)
        return next((name for name in names if name in self.logic_loaders), None)

    def find_defects(self, gpu_id: str, *, reject_assembly: bool) -> Iterator[tuple[str, str]]:
        """Yields (path, message) for each defect that affects `gpu_id`."""
        processor = isa.get_processor(gpu_id)
        index_name = self.find_index(processor)
        if index_name is None:
            yield (
                self.path,
                f"has no Tensile index for {processor} (it has {isa.format_targets(self.targets)})",
            )
        elif index_name.endswith(".yaml"):
            yield posixpath.join(self.path, index_name), "is a YAML index, which cannot be checked"
        else:
            for name, message in _IndexValidator(self, index_name, gpu_id, reject_assembly).find_defects():
                yield posixpath.join(self.path, name), message


class _IndexValidator:
    def __init__(
        self, directory: TensileDirectory, index_name: str, gpu_id: str, reject_assembly: bool
    ) -> None:
        self._directory = directory
        self._index_name = index_name
        self._gpu_id = gpu_id
        self._reject_assembly = reject_assembly
        self._processor = isa.get_processor(gpu_id)
        self._subdirectory = index_name[: index_name.rfind("/") + 1]
        self._defects: list[tuple[str, str]] = []

    def find_defects(self) -> list[tuple[str, str]]:
        """(relative path, message) pairs."""
        index_name, processor = self._index_name, self._processor
        if (index := self._load_logic(index_name)) is None:
            return self._defects
        selectable = index.find_selectable(processor)
        sublibraries = sorted(value for value in selectable if isinstance(value, str))
        solution_indexes = selectable.difference(sublibraries)
        solutions = [solution for key, solution in index.solutions.items() if key in solution_indexes]
        if len(solutions) < len(solution_indexes):
            self._defects.append((index_name, "selects solutions that it does not define"))

        helper_kernels = self._load_kernels(
            f"{_HELPER_FILE_PREFIX}-{processor}", f"Kernels.so-000-{processor}.hsaco"
        )
        if solutions:
            all_kernels = self._load_kernels(f"[^/]*{processor}", f"TensileLibrary_{processor}.co")
            self._check_kernels_exist(index_name, solutions, all_kernels)
        for sublibrary in sublibraries:
            solutions += self._check_sublibrary(sublibrary, helper_kernels or set())

        if not self._defects and all(solution.is_assembly for solution in solutions):
            self._defects.append((index_name, f"has no fallback kernels for {processor}"))
        assembly_kernels = {solution.kernel_hash for solution in solutions if solution.is_assembly}
        if assembly_kernels and self._reject_assembly:
            message = f"selects {len(assembly_kernels)} assembly GEMM kernels, known to give wrong results on"
            self._defects.append((index_name, f"{message} {processor}"))
        return list(dict.fromkeys(self._defects))

    def _check_sublibrary(self, stem: str, helper_kernels: set[int]) -> list[Solution]:
        """Returns the sublibrary's solutions."""
        name = f"{self._subdirectory}{stem}.dat"
        if (logic := self._load_logic(name)) is None:
            return []
        solutions = list(logic.solutions.values())
        if not helper_kernels.issuperset(solution.kernel_hash for solution in solutions):
            expected_name = f"{stem}.co" if self._processor in stem else f"{stem}_{self._processor}.hsaco"
            kernels = self._load_kernels(f"{re.escape(stem)}(_{self._processor})?", expected_name)
            self._check_kernels_exist(name, solutions, None if kernels is None else kernels | helper_kernels)
        return solutions

    def _load_logic(self, name: str) -> Logic | None:
        if name not in self._directory.logic_loaders:
            self._defects.append((name, f"is missing, and the index for {self._processor} refers to it"))
            return None
        try:
            return self._directory.logic_loaders[name]()
        except (CorruptBinaryError, OSError) as error:
            self._defects.append((name, format_read_error(error)))
            return None

    def _load_kernels(self, stem_pattern: str, expected_name: str) -> set[int] | None:
        """The GPU's kernel hashes in the files that rocBLAS would load, or None after recording a defect."""
        directory, gpu_id = self._directory, self._gpu_id
        pattern = re.compile(
            rf"{re.escape(self._subdirectory)}{stem_pattern}(?:[-_](xnack[+-]))?\.(?:co|hsaco)"
        )
        matches = filter(None, map(pattern.fullmatch, (*directory.code_files, *directory.read_errors)))
        names = [match[0] for match in matches if match.groups()[-1] in (None, *gpu_id.split(":"))]
        kernels: set[int] = set()
        defects = []
        if not names:
            defects.append((self._subdirectory + expected_name, f"is missing, and is needed for {gpu_id}"))
        for name in names:
            if (file := directory.code_files.get(name)) is None:
                defects.append((name, directory.read_errors[name]))
                continue
            if not isa.has_compatible_target(file.binary.targets, gpu_id):
                actual_targets = isa.format_targets(file.binary.targets)
                defects.append((name, f"has no code for {gpu_id} (it has {actual_targets})"))
                continue
            try:
                for target, kernel_hashes in file.load_kernel_hashes().items():
                    if isa.has_compatible_target([target], gpu_id):
                        kernels |= kernel_hashes
            except (CorruptBinaryError, OSError) as error:
                defects.append((name, format_read_error(error)))
        self._defects += defects
        return None if defects else kernels

    def _check_kernels_exist(self, name: str, solutions: list[Solution], kernels: set[int] | None) -> None:
        required_kernels = {solution.kernel_hash for solution in solutions}
        if kernels is not None and (missing_kernels := required_kernels - kernels):
            fraction = f"{len(missing_kernels)} of the {len(required_kernels)}"
            self._defects.append(
                (name, f"{fraction} kernels that it refers to have no code for {self._gpu_id}")
            )
