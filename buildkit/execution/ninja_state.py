"""What ninja has recorded in an object directory about earlier builds."""

import os
import re
import struct
from pathlib import Path

STATE_FILE_NAMES = (".ninja_deps", ".ninja_log", ".ninja_lock")

_DEPS_HEADER = b"# ninjadeps\n" + struct.pack("<I", 4)
_DEPENDENCY_RECORD_FLAG = 1 << 31
_COMPILE_EDGE = re.compile(rb"\nbuild .*: [A-Z]+_COMPILER__\S+ ((?:\$.|\S)+)")


def _read_file(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def list_compiler_inputs(object_directory: Path) -> list[str]:
    """The paths as ninja sees them. A source that has never compiled is only in the manifest."""
    sources = _COMPILE_EDGE.findall(_read_file(object_directory / "build.ninja"))
    unescaped_sources = (re.sub(rb"\$(.)", rb"\1", source) for source in sources)
    return [*map(os.fsdecode, unescaped_sources), *_list_logged_dependencies(object_directory)]


def _list_logged_dependencies(object_directory: Path) -> list[str]:
    content = _read_file(object_directory / ".ninja_deps")
    if not content.startswith(_DEPS_HEADER):
        return []
    paths, offset = [], len(_DEPS_HEADER)
    while offset + 4 <= len(content):
        (header,) = struct.unpack_from("<I", content, offset)
        start, offset = offset + 4, offset + 4 + (header & ~_DEPENDENCY_RECORD_FLAG)
        if not header & _DEPENDENCY_RECORD_FLAG:
            # A path record is padded with NUL bytes, and ends with a checksum.
            paths.append(os.fsdecode(content[start : offset - 4].rstrip(b"\0")))
    return paths


def list_declared_outputs(object_directory: Path) -> list[str]:
    """The paths that ninja regenerates when they are missing, as it saw them."""
    rows = (line.split(b"\t") for line in _read_file(object_directory / ".ninja_log").splitlines())
    return [os.fsdecode(row[3]) for row in rows if len(row) == 5]


def read_untracked_commands(object_directory: Path) -> bytes:
    """The text of CMake's custom commands. Without a dependency file, ninja does not learn what one reads."""
    content = _read_file(object_directory / "build.ninja")
    edges = (
        edge for edge in content.split(b"\n\n") if b": CUSTOM_COMMAND" in edge and b"  depfile = " not in edge
    )
    link_commands = re.findall(rb"\n  (?:PRE_LINK|POST_BUILD) = .*", content)
    return b"\n".join([*edges, *link_commands]).replace(b"$ ", b" ")
