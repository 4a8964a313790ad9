"""Compares two builds: each GPU function's machine code, and the symbols that the libraries export.

    python benchmarks/compare_gpu_code.py DIRECTORY DIRECTORY

Each directory contains a build's extracted files, or its objects. It reads uncompressed bundles only.
"""

import io
import re
import struct
import sys
from collections import defaultdict
from pathlib import Path

from elftools.elf.elffile import ELFFile

BUNDLE_MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"
# s_getpc_b64, then two additions whose constants are a PC-relative offset, which depends on the layout.
RELATIVE_ADDRESS = re.compile(
    rb"(\x00[\x1c\x1f\x47][\x80-\xff]\xbe.\xff.\x80)....(.\xff.\x82)....", re.DOTALL
)


def read_code_objects(elf):
    if elf["e_machine"] == "EM_AMDGPU":
        yield elf
    elif section := elf.get_section_by_name(".hip_fatbin"):
        data = section.data()
        for start in (match.start() for match in re.finditer(BUNDLE_MAGIC, data)):
            position = start + len(BUNDLE_MAGIC) + 8
            for _ in range(struct.unpack_from("<Q", data, position - 8)[0]):
                offset, size, name_size = struct.unpack_from("<3Q", data, position)
                position += 24 + name_size
                if size:
                    yield ELFFile(io.BytesIO(data[start + offset : start + offset + size]))


def read_functions(code_object):
    text_section = code_object.get_section_by_name(".text")
    code = text_section.data() if text_section else b""
    for symbol in code_object.get_section_by_name(".symtab").iter_symbols():
        if symbol["st_info"]["type"] == "STT_FUNC":
            start = symbol["st_value"] - text_section["sh_addr"]
            yield symbol.name, RELATIVE_ADDRESS.sub(rb"\1\2", code[start : start + symbol["st_size"]])


def read_build(directory):
    code_by_function, symbol_bindings = defaultdict(set), {}
    for path in Path(directory).rglob("*"):
        if path.is_file() and not path.is_symlink() and re.search(r"\.(so[.\d]*|o|co|hsaco)$", path.name):
            elf = ELFFile(io.BytesIO(path.read_bytes()))
            for name, code in (
                function for code_object in read_code_objects(elf) for function in read_functions(code_object)
            ):
                code_by_function[name].add(code)
            if elf["e_machine"] != "EM_AMDGPU" and (table := elf.get_section_by_name(".dynsym")):
                defined_symbols = (
                    symbol for symbol in table.iter_symbols() if symbol["st_shndx"] != "SHN_UNDEF"
                )
                # clang derives these names from its command line.
                for symbol in (symbol for symbol in defined_symbols if not symbol.name.startswith("__hip_")):
                    symbol_bindings[symbol.name] = symbol["st_info"]["bind"]
    return code_by_function, symbol_bindings


def main(first_directory, second_directory):
    (first_code, first_bindings), (second_code, second_bindings) = (
        read_build(first_directory),
        read_build(second_directory),
    )
    unmatched_bindings = {
        name: (first_bindings.get(name) or second_bindings[name])
        for name in first_bindings.keys() ^ second_bindings.keys()
    }
    differences = {
        "GPU functions in one build only": first_code.keys() ^ second_code.keys(),
        "GPU functions with different machine code": {
            name for name in first_code.keys() & second_code.keys() if first_code[name] != second_code[name]
        },
        "strong symbols in one build only": {
            name for name in unmatched_bindings if unmatched_bindings[name] == "STB_GLOBAL"
        },
        # Copies of inline functions and templates, which a compiler keeps where it did not inline them.
        "weak symbols in one build only": {
            name for name in unmatched_bindings if unmatched_bindings[name] != "STB_GLOBAL"
        },
    }
    print(f"{len(first_code)} GPU functions and {len(first_bindings)} exported symbols in {first_directory}")
    for kind, names in differences.items():
        print(f"{len(names)} {kind}", *sorted(names), sep="\n  ")
    return any(differences.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
