"""Builds containers around real code objects: bundles, kpacks, Tensile directories, wheels and debs."""

import hashlib
import io
import struct
import subprocess
import tarfile
import zipfile
import zlib
from compression import zstd

import msgpack

ALIGNMENT = 4096
SOURCE_KERNEL, ASSEMBLY_KERNEL = "Cijk_source", "Cijk_assembly"


def write_file(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def read_files(directory):
    return {
        str(path.relative_to(directory)): path.read_bytes() for path in directory.rglob("*") if path.is_file()
    }


def pad_to_alignment(data):
    return data + bytes(-len(data) % ALIGNMENT)


def build_bundle(payloads, id_prefix="hipv4-amdgcn-amd-amdhsa--"):
    entries = {
        "host-x86_64-unknown-linux": b"",
        **{id_prefix + label: data for label, data in payloads.items()},
    }
    header, body = b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(entries)), b""
    for entry_id, data in entries.items():
        body = pad_to_alignment(body)
        header += struct.pack("<QQQ", ALIGNMENT + len(body), len(data), len(entry_id)) + entry_id.encode()
        body += data
    return pad_to_alignment(header) + body


def compress_bundle(bundle, version=3, method="zstd"):
    compressed_data = zstd.compress(bundle) if method == "zstd" else zlib.compress(bundle)
    size_fields = {
        1: struct.pack("<I", len(bundle)),
        2: struct.pack("<II", 24 + len(compressed_data), len(bundle)),
        3: struct.pack("<QQ", 32 + len(compressed_data), len(bundle)),
    }
    header = b"CCOB" + struct.pack("<HH", version, method == "zstd") + size_fields[version]
    return header + hashlib.md5(bundle).digest()[:8] + compressed_data


def build_host_elf(sections):
    """An x86-64 ELF file that contains only `sections`."""
    name_table = b"".join(name.encode() + b"\0" for name in ("", ".shstrtab", *sections))
    section_table, body = bytes(64), b""
    for name, data in {".shstrtab": name_table, **sections}.items():
        name_offset = name_table.index(name.encode() + b"\0")
        section_table += struct.pack("<II16xQQ24x", name_offset, 1, 64 + len(body), len(data))
        body += data
    header = struct.pack(
        "<7s9xHH20xQ10xHHH", b"\x7fELF\2\1\1", 3, 62, 64 + len(body), 64, len(sections) + 2, 1
    )
    return header + body + section_table


def build_library(*bundles):
    return build_host_elf({".hip_fatbin": b"".join(map(pad_to_alignment, bundles))})


def build_split_library(name, *search_paths):
    reference = msgpack.packb({"kernel_name": name, "kpack_search_paths": search_paths})
    return build_host_elf({".hip_fatbin": bytes(ALIGNMENT), ".rocm_kpack_ref": reference})


def build_kpack(keys, target, code_object):
    entry = {target: {"type": "hsaco", "ordinal": 0, "original_size": len(code_object)}}
    table = {
        "format_version": 1,
        "gfx_arches": [target],
        "compression_scheme": "none",
        "toc": dict.fromkeys(keys, entry),
        "blobs": [{"offset": 64, "size": len(code_object)}],
    }
    return struct.pack("<4sIQ48x", b"KPAK", 1, 64 + len(code_object)) + code_object + msgpack.packb(table)


def build_solution(index, name):
    return {"index": index, "name": name, "sizeMapping": {"sourceKernel": name != ASSEMBLY_KERNEL}}


def build_matching_table(solution_index):
    return {"type": "Matching", "table": [{"key": [64, 64, 64], "index": solution_index, "speed": 1.5}]}


def build_logic(library, *solutions):
    return msgpack.packb({"solutions": solutions, "library": library})


def build_hardware_table(target, tuned_library, fallback_library):
    target_predicate = {"type": "AMDGPU", "value": {"type": "Processor", "value": target}}
    rows = [
        {"predicate": target_predicate, "library": tuned_library},
        {"predicate": {"type": "TruePred"}, "library": fallback_library},
    ]
    return {"type": "Hardware", "rows": [row for row in rows if row["library"]]}


def write_tensile_files(directory, target, code_objects, *, tuned=False, fallback=True):
    """Adds `target` to `directory`, in rocBLAS 6's lazy-loading layout."""
    tuned_stem, fallback_stem = f"TensileLibrary_Type_SS_{target}", "TensileLibrary_Type_SS_fallback"
    index = build_hardware_table(
        target,
        tuned and {"type": "Placeholder", "value": tuned_stem},
        fallback and {"type": "Placeholder", "value": fallback_stem},
    )
    write_file(directory / f"TensileLibrary_lazy_{target}.dat", build_logic(index))
    write_file(directory / f"Kernels.so-000-{target}.hsaco", code_objects[target, "helper"])
    if tuned:
        logic = build_logic(build_matching_table(1), build_solution(1, ASSEMBLY_KERNEL))
        write_file(directory / f"{tuned_stem}.dat", logic)
        write_file(directory / f"{tuned_stem}.co", code_objects[target])
    if fallback:
        logic = build_logic(build_matching_table(2), build_solution(2, SOURCE_KERNEL))
        write_file(directory / f"{fallback_stem}.dat", logic)
        write_file(directory / f"{fallback_stem}_{target}.hsaco", code_objects[target])
    return directory


def build_wheel(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def build_deb(members, compression="zst"):
    """A member whose value is a str is a symlink to that path."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(data, str):
                info.type, info.linkname, data = tarfile.SYMTYPE, data, b""
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    program = {"zst": "zstd", "xz": "xz", "gz": "gzip", "": "cat"}[compression]
    data_tar = subprocess.run([program], input=buffer.getvalue(), capture_output=True, check=True).stdout
    # An odd size exercises ar's padding.
    ar_members = {
        "debian-binary": b"2.0\n",
        "control.tar": b"odd",
        f"data.tar.{compression}".rstrip("."): data_tar,
    }
    records = (
        f"{name:48}{len(data):<10}`\n".encode() + data + b"\n" * (len(data) % 2)
        for name, data in ar_members.items()
    )
    return b"!<arch>\n" + b"".join(records)
