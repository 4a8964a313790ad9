"""Adds an unknown target to rocBLAS and Tensile, and copies a sibling target's tuned logic to it.

Their processor lists are edited by duplicating an entry, so one mechanism works for every release.
A target for which neither it nor its sibling has tuned logic uses the fallback kernels.
"""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path
from typing import Callable

LOGIC_DIRECTORY = "library/src/blas3/Tensile/Logic/asm_full"
ROCBLAS_PROCESSOR_LIST_FILES = (
    "library/src/handle.cpp",
    "library/src/include/handle.hpp",
    "library/src/tensile_host.cpp",
)

# Every release lists this processor, and never as the last entry, where the comma would be missing.
TEMPLATE_PROCESSOR = "gfx1030"
# The forms of an entry. Each only declares the processor: none defines its behaviour.
TEMPLATE_ENTRY = re.compile(
    rf"""^\ *{TEMPLATE_PROCESSOR}(\ +=\ \d+)?,\n
    | ^\ *case\ [\w:]+::{TEMPLATE_PROCESSOR}:\s+return\ "[^"]*{TEMPLATE_PROCESSOR}";\n
    | ^\ *else\ if\([^\n]*"{TEMPLATE_PROCESSOR}"[^\n]*\)\s+{{\s+return\ [\w:]+::{TEMPLATE_PROCESSOR};\s+}}\n
    | ^\ *iot::enumCase\([^\n]*"{TEMPLATE_PROCESSOR}"[^\n]*\n""",
    re.MULTILINE | re.VERBOSE,
)


def parse_isa(name: str) -> tuple[int, int, int]:
    return int(name[3:-2]), int(name[-2], 16), int(name[-1], 16)


def build_isa_pattern(name: str) -> str:
    return r"\({}, ?{}, ?{}\)".format(*parse_isa(name))


def require_match(pattern: str, path: Path) -> re.Match[str]:
    match = re.search(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)
    if not match:
        sys.exit(f"error: {path} has no match for {pattern}, so no target can be added to this release")
    return match


def insert_text(path: Path, position: int, inserted_text: str) -> None:
    text = path.read_text(encoding="utf-8")
    path.write_text(text[:position] + inserted_text + text[position:], encoding="utf-8")


def apply_substitutions(
    path: Path, *substitutions: tuple[str | re.Pattern[str], str | Callable[[re.Match[str]], str]]
) -> None:
    new_text = text = path.read_text(encoding="utf-8", errors="surrogateescape")
    for pattern, replacement in substitutions:
        new_text = re.sub(pattern, replacement, new_text)
    if new_text != text:
        path.write_text(new_text, encoding="utf-8", errors="surrogateescape")


def read_logic_prefixes(common_file: Path) -> dict[str, str]:
    """Tensile selects a target's logic files by the prefix of their file names."""
    table = require_match(r"^architectureMap = \{([^}]*)\}", common_file)[1]
    return dict(re.findall(r"""['"](gfx[^'"]+)['"] *: *['"](\w+)['"]""", table))


def add_to_generator(package_directory: Path, arch: str, sibling: str) -> None:
    common_file, name = package_directory / "Common.py", arch.partition(":")[0]
    logic_prefixes = read_logic_prefixes(common_file)
    for target_id in sorted({name, arch} - logic_prefixes.keys()):
        entry = f"{target_id!r}: {logic_prefixes.get(name, name)!r}, "
        insert_text(common_file, require_match(r"^architectureMap = \{", common_file).end(), entry)

    supported_isa_list = require_match(r'^globalParameters\["SupportedISA"\] = \[([^]]*)\]', common_file)
    if re.search(build_isa_pattern(name), supported_isa_list[1]):
        return
    if not sibling:
        sys.exit(f"error: Tensile does not know {name}, and its row has no tensile-like")
    insert_text(common_file, supported_isa_list.start(1), f"{parse_isa(name)}, ")
    for path in (*package_directory.glob("*.py"), *package_directory.glob("Components/*.py")):
        # Extends each of the generator's conditions on the sibling to the new target.
        apply_substitutions(
            path,
            (rf" ?== ?({build_isa_pattern(sibling)})", r" in [\1]"),
            (rf" in \[{build_isa_pattern(sibling)}", rf"\g<0>, {parse_isa(name)}"),
        )
    # Tensile stops unless the assembler confirms these capabilities.
    for table in filter(Path.exists, (common_file, package_directory / "AsmCaps.py")):
        apply_substitutions(
            table, (build_isa_pattern(sibling) + r": *(\{[^}]*\})", rf"{parse_isa(name)}: \1, \g<0>")
        )


def add_to_processor_lists(paths: list[Path], name: str) -> None:
    # As HIP numbers it: gfx90c is 912.
    number = sum(part * weight for part, weight in zip(parse_isa(name), (100, 10, 1)))

    def append_entry(match: re.Match[str]) -> str:
        entry = re.sub(r" += \d+,", f" = {number},", match[0]).replace(TEMPLATE_PROCESSOR, name)
        # A list's first entry has no "else", and its last entry has no comma.
        entry_pattern = r"\s+".join(re.escape(word) for word in entry.rstrip(",\n").split() if word != "else")
        return match[0] if re.search(entry_pattern, match.string) else match[0] + entry

    for path in paths:
        apply_substitutions(path, (TEMPLATE_ENTRY, append_entry))


def copy_logic(logic_directory: Path, logic_prefixes: dict[str, str], name: str, sibling: str) -> int:
    """The ISA in each solution determines what is assembled, and the header which GPU selects it."""
    target_prefix, sibling_prefix = logic_prefixes[name], logic_prefixes[sibling]
    if any(logic_directory.rglob(f"{target_prefix}_*.yaml")):
        return 0
    sources = sorted(logic_directory.rglob(f"{sibling_prefix}_*.yaml"))
    for source in sources:
        text = source.read_text(encoding="utf-8")
        text, header_count = re.subn(
            rf"(?m)^- {sibling_prefix}\n(- .*){sibling}", rf"- {target_prefix}\n\g<1>{name}", text, count=1
        )
        sibling_isa_pattern = r"\bISA:[\s\[-]+{}[\s,-]+{}[\s,-]+{}\]?".format(*parse_isa(sibling))
        text, solution_count = re.subn(sibling_isa_pattern, f"ISA: {list(parse_isa(name))}", text)
        if not header_count or solution_count != len(re.findall(r"\bISA:", text)):
            sys.exit(f"error: {source} is not exclusively for {sibling}")
        text = text.replace("_ISA{}{}{}_".format(*parse_isa(sibling)), "_ISA{}{}{}_".format(*parse_isa(name)))
        (logic_directory / target_prefix).mkdir(exist_ok=True)
        (logic_directory / target_prefix / source.name.replace(sibling_prefix, target_prefix, 1)).write_text(
            text, encoding="utf-8"
        )
    return len(sources)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rocblas", type=Path)
    parser.add_argument("tensile", type=Path)
    parser.add_argument("--archs", type=str.split, required=True)
    parser.add_argument("--likes", required=True, help="comma-separated: the sibling of each arch, or empty")
    options = parser.parse_args()
    package_directory = options.tensile / "Tensile"
    library_directory = package_directory / "Source/lib"
    list_files = [
        path
        for part in ("include", "source")
        for path in sorted((library_directory / part).rglob("*.[ch]pp"))
    ]
    list_files += [
        path for path in map(options.rocblas.joinpath, ROCBLAS_PROCESSOR_LIST_FILES) if path.exists()
    ]

    for arch, sibling in zip(options.archs, options.likes.split(",")):
        name = arch.partition(":")[0]
        add_to_generator(package_directory, arch, sibling)
        add_to_processor_lists(list_files, name)
        for header in ("AMDGPU.hpp", "Serialization/Predicates.hpp"):
            require_match(f"Processor::{name}", library_directory / "include/Tensile" / header)
        if sibling and copy_logic(
            options.rocblas / LOGIC_DIRECTORY,
            read_logic_prefixes(package_directory / "Common.py"),
            name,
            sibling,
        ):
            print(f"{name} uses the tuned logic of {sibling}")


if __name__ == "__main__":
    main()
