"""Finds the GPU code in files, directories and archives."""

import os
import posixpath
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache, partial
from glob import escape, glob
from pathlib import Path
from typing import Any, NoReturn

from buildkit.binaries import archives, binary, elf, kpack, tensile
from buildkit.binaries.binary import Binary
from buildkit.binaries.region import CorruptBinaryError, Region, format_read_error, open_region
from buildkit.binaries.tensile import CodeFile, TensileDirectory
from buildkit.errors import InvalidInputError

type Parser[T] = Callable[[Region], T]
type Loader[T] = Callable[[], T]


@dataclass(frozen=True)
class Problem:
    path: str
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}"


@dataclass
class Inspection:
    """An archive member has the path ARCHIVE/MEMBER."""

    input_paths: tuple[str, ...]
    binaries: list[Binary] = field(default_factory=list)
    tensile_directories: dict[str, TensileDirectory] = field(default_factory=dict)
    read_errors: list[Problem] = field(default_factory=list)
    archive_paths: list[str] = field(default_factory=list)

    def strip_archive_prefix(self, path: str) -> str:
        """Archives that are inspected together are assumed to be extracted into the same root."""
        archive = next((archive for archive in self.archive_paths if path.startswith(f"{archive}/")), "")
        return path.removeprefix(archive)

    @property
    def files(self) -> tuple[Binary | TensileDirectory, ...]:
        """Every binary and directory that has GPU code."""
        return (*self.binaries, *self.tensile_directories.values())


def inspect_paths(paths: Sequence[Path]) -> Inspection:
    """An unreadable path raises InvalidInputError. An unreadable file inside one goes to `read_errors`."""
    scanner = _Scanner(Inspection(tuple(map(str, paths))))
    for path in dict.fromkeys(paths):
        try:
            scanner.scan_path(path)
        except (CorruptBinaryError, OSError) as error:
            raise InvalidInputError(f"{path} {format_read_error(error)}") from None
    scanner.resolve_kpack_references()
    return scanner.inspection


class _Scanner:
    def __init__(self, inspection: Inspection) -> None:
        self.inspection = inspection
        self._visited_inodes: set[tuple[int, int]] = set()

    def scan_path(self, path: Path) -> None:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            self._scan_directory(str(path))
            return
        if not stat.S_ISREG(status.st_mode):
            raise InvalidInputError(f"{path} is not a regular file or a directory")
        with open_region(path) as region:
            magic = region.peek_bytes(binary.MAX_MAGIC_SIZE)
            if magic.startswith(archives.MAGICS):
                self._scan_archive(path)
            elif not magic.startswith((*binary.MAGICS, elf.MAGIC[:4])):
                raise InvalidInputError(
                    f"{path} is {'not a' if magic else 'empty, not a'} wheel, deb, library or code object",
                    "Pass the whole Tensile directory." if tensile.FILE_NAME.fullmatch(path.name) else "",
                )
            elif self._mark_visited(status):
                self._add_binary(str(path), region)

    def _mark_visited(self, status: os.stat_result) -> bool:
        """Returns True on the first visit of the inode."""
        inode = (status.st_dev, status.st_ino)
        is_first_visit = inode not in self._visited_inodes
        self._visited_inodes.add(inode)
        return is_first_visit

    @contextmanager
    def _record_read_error(self, path: str) -> Iterator[None]:
        try:
            yield
        except (CorruptBinaryError, OSError) as error:
            self.inspection.read_errors.append(Problem(path, format_read_error(error)))

    def _scan_directory(self, root: str) -> None:
        def handle_error(error: OSError) -> None:
            if error.filename == root:
                raise error
            self.inspection.read_errors.append(Problem(error.filename, format_read_error(error)))

        paths = [
            Path(parent, name) for parent, _, names in os.walk(root, onerror=handle_error) for name in names
        ]
        # Symlinks come last, so that a library is listed under its real path.
        for path in sorted(paths, key=lambda path: (path.is_symlink(), str(path))):
            with self._record_read_error(str(path)):
                if path.is_file():
                    self._scan_directory_entry(path)

    def _scan_directory_entry(self, path: Path) -> None:
        if tensile.FILE_NAME.fullmatch(path.name):
            with open_region(path) as region:
                self._add_tensile_file(str(path), region, partial(_create_lazy_loader, path))
        elif self._mark_visited(path.stat()):
            with open_region(path) as region:
                if path.suffix in archives.SUFFIXES:
                    self._scan_archive(path)
                else:
                    self._add_binary(str(path), region)

    def _scan_archive(self, archive_path: Path) -> None:
        self.inspection.archive_paths.append(str(archive_path))
        tensile_links = []
        with archives.open_archive(archive_path) as members:
            for member in members:
                path = f"{archive_path}/{member.name}"
                is_tensile_file = tensile.FILE_NAME.fullmatch(posixpath.basename(path))
                if isinstance(member, archives.Link):
                    if is_tensile_file:
                        tensile_links.append((path, f"{archive_path}/{member.target}"))
                    continue
                magic = member.stream.read(binary.MAX_MAGIC_SIZE)
                if is_tensile_file or magic.startswith(binary.MAGICS):
                    with member.open_region(magic) as region, self._record_read_error(path):
                        if is_tensile_file:
                            self._add_tensile_file(path, region, partial(_create_eager_loader, region))
                        else:
                            self._add_binary(path, region)
        for path, target_path in tensile_links:
            self._add_tensile_link(path, target_path)

    def _add_binary(self, path: str, region: Region) -> None:
        if gpu_binary := binary.read_binary(path, region):
            self.inspection.binaries.append(gpu_binary)

    def _register_tensile_directory(self, file_path: str) -> tuple[TensileDirectory, str]:
        """Returns the directory that contains `file_path`, and the file's relative path."""
        path, name = tensile.split_tensile_path(file_path)
        return self.inspection.tensile_directories.setdefault(path, TensileDirectory(path)), name

    def _add_tensile_file(
        self, path: str, region: Region, create_loader: Callable[[Parser[Any]], Loader[Any]]
    ) -> None:
        directory, name = self._register_tensile_directory(path)
        if not name.endswith(tensile.CODE_SUFFIXES):
            parser = partial(tensile.read_logic_file, posixpath.basename(name))
            directory.logic_loaders[name] = create_loader(parser)
            return
        try:
            if not (gpu_binary := binary.read_binary(path, region)):
                raise CorruptBinaryError("it contains no code object")
        except CorruptBinaryError as error:
            directory.read_errors[name] = format_read_error(error)
            raise
        directory.code_files[name] = CodeFile(gpu_binary, create_loader(tensile.read_kernel_hashes))

    def _add_tensile_link(self, link_path: str, target_path: str) -> None:
        target_parent, target_name = tensile.split_tensile_path(target_path)
        target_directory = self.inspection.tensile_directories.get(
            target_parent, TensileDirectory(target_parent)
        )
        directory, name = self._register_tensile_directory(link_path)
        if target_name in target_directory.logic_loaders:
            directory.logic_loaders[name] = target_directory.logic_loaders[target_name]
        elif target_name in target_directory.code_files:
            directory.code_files[name] = target_directory.code_files[target_name]

    def resolve_kpack_references(self) -> None:
        """Sets the bundles of each split library from the kpack archives that it refers to."""
        for index, library in enumerate(self.inspection.binaries):
            if reference := library.kpack_reference:
                tables = [
                    table
                    for pattern in reference.archive_patterns
                    for table in self._find_kpack_tables(library, pattern)
                ]
                self.inspection.binaries[index] = replace(
                    library, bundles=kpack.collect_bundles(reference, tables)
                )

    def _find_kpack_tables(self, library: Binary, pattern: str) -> Iterator[kpack.TableOfContents]:
        if Path(library.path).is_file():
            directory = escape(str(Path(library.path).resolve().parent))
            for path in glob(posixpath.join(directory, pattern.replace("\0", ""))):  # noqa: PTH207
                with self._record_read_error(path), open_region(path) as region:
                    yield kpack.read_table_of_contents(region)
        else:
            # A host wheel and its device wheel are installed into the same directory.
            for candidate in self.inspection.binaries:
                if fnmatchcase(Path(candidate.path).name, posixpath.basename(pattern)):
                    yield candidate.kpack_table


def _create_lazy_loader[T](path: Path, parser: Parser[T]) -> Loader[T]:
    @cache
    def load_file() -> T:
        with open_region(path) as region:
            return parser(region)

    return load_file


def _create_eager_loader[T](region: Region, parser: Parser[T]) -> Loader[T]:
    """An archive member is streamed only once. A parse error is deferred until a check needs the file."""
    try:
        value = parser(region)
    except CorruptBinaryError as error:
        return partial(_raise_corrupt_binary_error, str(error))
    return lambda: value


def _raise_corrupt_binary_error(message: str) -> NoReturn:
    raise CorruptBinaryError(message)
