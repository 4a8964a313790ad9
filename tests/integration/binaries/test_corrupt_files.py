"""A corrupt file produces an error message, never a traceback or a large allocation."""

import contextlib
import os
import random
import struct
import tracemalloc
from compression import zstd

import pytest

from buildkit.binaries import linking
from buildkit.binaries.scan import inspect_paths
from buildkit.errors import BuildkitError, InvalidInputError
from tests.support.binary_factory import (
    ALIGNMENT,
    build_bundle,
    build_deb,
    build_kpack,
    build_split_library,
    build_wheel,
    compress_bundle,
    write_file,
    write_tensile_files,
)
from tests.support.commands import run_buildkit
from tests.support.inspection import check_paths, run_inspect

MUTANT_COUNT = 250
MAX_MEMORY_BYTES = 32 << 20
SAMPLE_FACTORIES = {
    "code object": lambda code_objects: code_objects["gfx803"],
    "bundle": lambda code_objects: code_objects.build_bundle("gfx803", "gfx900"),
    "library": lambda code_objects: code_objects.build_library("gfx803", "gfx900"),
    "zlib 1": lambda code_objects: compress_bundle(code_objects.build_bundle("gfx803"), 1, "zlib"),
    "zstd 1": lambda code_objects: compress_bundle(code_objects.build_bundle("gfx803"), 1),
    "zlib 2": lambda code_objects: compress_bundle(code_objects.build_bundle("gfx803"), 2, "zlib"),
    "zstd 3": lambda code_objects: compress_bundle(code_objects.build_bundle("gfx803"), 3),
    "kpack": lambda code_objects: build_kpack(["libk.so#0"], "gfx803", b"code"),
    "split library": lambda code_objects: build_split_library("libk.so", "k_@GFXARCH@.kpack"),
    "wheel": lambda code_objects: build_wheel({"libk.so": code_objects.build_library("gfx803")}),
    "zstd deb": lambda code_objects: build_deb({"libk.so": code_objects.build_library("gfx803")}),
    "xz deb": lambda code_objects: build_deb({"libk.so": code_objects.build_library("gfx803")}, "xz"),
    "gzip deb": lambda code_objects: build_deb({"libk.so": code_objects.build_library("gfx803")}, "gz"),
    "plain deb": lambda code_objects: build_deb(
        {"x" * 120 + ".so": code_objects.build_library("gfx803")}, ""
    ),
}


def generate_mutants(data):
    """Half of the mutations are near the start or the end, where the headers and tables are."""
    generator = random.Random(803)
    for _ in range(MUTANT_COUNT):
        mutant = bytearray(data)
        for _ in range(generator.randint(1, 3)):
            offset = generator.choice(
                [generator.randrange(len(data)), generator.randrange(-256, 256) % len(data)]
            )
            extreme_value = generator.choice(
                [b"\xff" * 8, b"\xff\xff\xff\x7f", b"\xdd\x7f\xff\xff\xff", bytes(8)]
            )
            replacement = generator.choice([extreme_value, generator.randbytes(1)])
            mutant[offset : offset + len(replacement)] = replacement
        yield bytes(mutant[: generator.randrange(len(data))] if generator.random() < 0.1 else mutant)


@pytest.fixture
def memory_limit():
    tracemalloc.start()
    yield
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < MAX_MEMORY_BYTES


@pytest.mark.parametrize("kind", SAMPLE_FACTORIES)
def test_mutated_files_raise_one_line_errors(code_objects, tmp_path, kind, memory_limit):
    error_messages = []
    for mutant in generate_mutants(SAMPLE_FACTORIES[kind](code_objects)):
        try:
            check_paths("gfx803", write_file(tmp_path / "sample", mutant))
        except BuildkitError as error:
            error_messages.append(str(error))
    assert error_messages
    assert all(str(tmp_path / "sample") in text and "\n" not in text for text in error_messages)


@pytest.mark.parametrize("name", ["lazy_gfx900.dat", "Type_SS_gfx900.dat", "Type_SS_gfx900.co"])
def test_mutated_tensile_files_are_detected(code_objects, tmp_path, name, memory_limit):
    file = write_tensile_files(tmp_path, "gfx900", code_objects, tuned=True) / f"TensileLibrary_{name}"
    results = {
        check_paths("gfx900:xnack-", write_file(file, mutant).parent).is_compatible
        for mutant in generate_mutants(file.read_bytes())
    }
    assert False in results


def test_mutated_dynamic_tables_raise_only_input_errors(code_objects, tmp_path, memory_limit):
    parsed_count = 0
    for mutant in generate_mutants(code_objects["gfx803"]):
        with contextlib.suppress(InvalidInputError):
            linking.resolve_linked_libraries(write_file(tmp_path / "sample", mutant), root=tmp_path)
            parsed_count += 1
    assert 0 < parsed_count < MUTANT_COUNT


@pytest.mark.parametrize("kind", SAMPLE_FACTORIES)
@pytest.mark.parametrize("retained_fraction", [0.3, 0.6, 0.98])
def test_truncated_file_is_rejected(code_objects, tmp_path, kind, retained_fraction):
    data = SAMPLE_FACTORIES[kind](code_objects)
    with pytest.raises(InvalidInputError, match="sample is truncated or corrupt"):
        inspect_paths([write_file(tmp_path / "sample", data[: int(len(data) * retained_fraction)])])


def test_gigabyte_bundle_is_decompressed_in_bounded_memory(code_objects, tmp_path, memory_limit):
    gap_size, payload = 1 << 30, code_objects["gfx803"]
    header = bytearray(build_bundle({"gfx803": payload})[:ALIGNMENT])
    struct.pack_into("<Q", header, header.index(b"hipv4") - 24, len(header) + gap_size)
    compressor, zeros = zstd.ZstdCompressor(level=1), bytes(1 << 20)
    compressed_data = (
        b"".join(map(compressor.compress, [bytes(header), *[zeros] * 1024, payload])) + compressor.flush()
    )
    compressed_header = struct.pack(
        "<4sHHQQ8x", b"CCOB", 3, 1, 32 + len(compressed_data), len(header) + gap_size + len(payload)
    )
    assert check_paths(
        "gfx803", write_file(tmp_path / "k.co", compressed_header + compressed_data)
    ).is_compatible


@pytest.mark.parametrize("method", ["zlib", "zstd"])
@pytest.mark.parametrize("size_error", [-1, 1])
def test_version_1_bundle_with_a_wrong_size_is_rejected(code_objects, tmp_path, method, size_error):
    bundle = code_objects.build_bundle("gfx803") + bytes(2 << 20)  # too large to be hashed
    data = bytearray(compress_bundle(bundle, 1, method))
    struct.pack_into("<I", data, 8, len(bundle) + size_error)
    with pytest.raises(InvalidInputError, match="does not have its declared size"):
        inspect_paths([write_file(tmp_path / "k.co", data)])


def test_modified_bundle_fails_the_hash_check(code_objects, tmp_path):
    original, modified = (
        compress_bundle(build_bundle({"gfx803": code_objects["gfx803"] + suffix})) for suffix in (b"a", b"b")
    )
    with pytest.raises(InvalidInputError, match="does not match its hash"):
        inspect_paths([write_file(tmp_path / "k.co", modified[:24] + original[24:32] + modified[32:])])


def test_corrupt_tar_header_is_not_treated_as_end_of_archive(code_objects, tmp_path):
    deb = build_deb(
        {"a.so": code_objects.build_library("gfx803"), "second.so": code_objects.build_library("gfx900")}, ""
    )
    with pytest.raises(InvalidInputError, match="tar header is invalid"):
        inspect_paths([write_file(tmp_path / "k.deb", deb.replace(b"second.so", b"SECOND.so"))])


def test_corrupt_file_in_a_directory_fails_the_inspection(code_objects, tmp_path):
    write_file(tmp_path / "good.so", code_objects.build_library("gfx803"))
    write_file(tmp_path / "truncated.so", code_objects.build_library("gfx803")[:5000])
    result = run_buildkit("inspect", tmp_path, status=2)
    assert "good.so" in result.stdout
    assert "truncated.so is truncated or corrupt" in result.stderr
    assert run_inspect(tmp_path, "--arch", "gfx803", status=1)["runs"] is False


def test_paths_that_are_not_binaries_are_rejected(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    write_file(tmp_path / "page.whl", b"<html>404</html>")
    write_file(tmp_path / "empty.so", b"")
    expected_messages = {
        "pipe": "not a regular file",
        "page.whl": "not a wheel",
        "empty.so": "empty",
        "missing": "No such file",
    }
    for name, expected_message in expected_messages.items():
        assert expected_message in run_buildkit("inspect", tmp_path / name, status=2).stderr
