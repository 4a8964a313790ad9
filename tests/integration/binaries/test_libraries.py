"""Libraries, bundles, code objects and kpacks: their targets and their compatibility."""

import os
import random

import pytest

from buildkit.binaries.scan import inspect_paths
from tests.support.binary_factory import (
    build_bundle,
    build_host_elf,
    build_kpack,
    build_library,
    build_split_library,
    build_wheel,
    compress_bundle,
    write_file,
    write_tensile_files,
)
from tests.support.commands import run_buildkit
from tests.support.inspection import check_paths, run_inspect
from tests.support.rootfs import run_in_rootfs


def list_messages(problems):
    return [problem.message for problem in problems]


def test_hipcc_library_matches_roc_obj_ls(get_toolchain_rootfs, tmp_path):
    for source_name in "ab":
        (tmp_path / f"{source_name}.hip").write_text(
            f"#include <hip/hip_runtime.h>\n__global__ void {source_name}() {{}}\n"
        )
    script = """
        hipcc -fPIC -c a.hip --offload-arch=gfx803 --offload-arch=gfx906:xnack-
        hipcc -fPIC -c b.hip --offload-arch=gfx906:xnack-
        gcc -shared a.o b.o -o libk.so
        roc-obj-ls libk.so
    """
    listing = run_in_rootfs(get_toolchain_rootfs("debian-13"), script, tmp_path)
    (file,) = run_inspect(tmp_path / "libk.so")["files"]
    assert set(file["targets"]) == {
        line.split()[1].split("--")[1] for line in listing.splitlines() if "amdhsa" in line
    }
    assert file["bundles"] == listing.count("host-") == 2
    assert run_inspect(tmp_path / "libk.so", "--arch", "Radeon VII")["runs"] is True
    output = run_buildkit("inspect", tmp_path / "libk.so", "--arch", "RX 580", status=1).stdout
    assert "libk.so: only 1 of its 2 bundles have code for gfx803" in output


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("method", ["zlib", "zstd"])
@pytest.mark.parametrize("padding_size", [0, 3 << 20])
def test_compressed_bundles_are_traversed_by_size(code_objects, tmp_path, version, method, padding_size):
    trailing_data = random.Random(1).randbytes(9000) + b"CCOB" + bytes(padding_size)
    first_bundle = build_bundle(
        {"gfx803": code_objects["gfx803"] + trailing_data, "gfx1030": code_objects["gfx1030"]}
    )
    bundles = [
        compress_bundle(bundle, version, method)
        for bundle in (first_bundle, code_objects.build_bundle("gfx803"))
    ]
    path = write_file(tmp_path / "libk.so", build_library(*bundles, code_objects.build_bundle("gfx900")))
    assert inspect_paths([path]).files[0].bundles == ({"gfx803", "gfx1030"}, {"gfx803"}, {"gfx900"})


@pytest.mark.parametrize("prefix", ["hip-amdgcn-amd-amdhsa-", "hip-amdgcn-amd-amdhsa--"])
def test_reads_entry_ids_of_old_compilers(code_objects, tmp_path, prefix):
    assert check_paths(
        "gfx803", write_file(tmp_path / "k", build_bundle({"gfx803": code_objects["gfx803"]}, prefix))
    ).is_compatible


@pytest.mark.parametrize(
    "target", ["gfx803", "gfx90c", "gfx906:sramecc+:xnack-", "gfx1010:xnack+", "gfx1103"]
)
def test_reads_the_target_of_a_bare_code_object(code_objects, tmp_path, target):
    assert inspect_paths([write_file(tmp_path / "k.co", code_objects[target])]).files[0].targets == (target,)


def test_missing_target_is_reported(code_objects, tmp_path):
    path = write_file(tmp_path / "libk.so", code_objects.build_library("gfx1030", "gfx900"))
    report = run_inspect(path, "--arch", "gfx803,gfx900", status=1)
    assert report["runs"] is False
    assert [entry["problems"] for entry in report["verdicts"]] == [
        [{"path": str(path), "message": "has no code for gfx803 (it has gfx900, gfx1030)"}],
        [],
    ]


@pytest.mark.parametrize("encode_bundle", [bytes, compress_bundle])
@pytest.mark.parametrize(
    ("label", "actual_target"), [("gfx803", "gfx900"), ("gfx906", "gfx906:xnack+"), ("gfx803", None)]
)
def test_label_is_checked_against_the_code_object(
    code_objects, tmp_path, encode_bundle, label, actual_target
):
    bundle = encode_bundle(build_bundle({label: code_objects[actual_target] if actual_target else b""}))
    result = check_paths(label, write_file(tmp_path / "libk.so", build_library(bundle)))
    expected_description = f"code for {actual_target}" if actual_target else "no code object"
    assert list_messages(result.problems) == [
        f"a bundle entry labelled {label} contains {expected_description}"
    ]


@pytest.mark.parametrize(
    ("built_target", "gpu_id", "is_compatible"),
    [
        ("gfx906", "gfx906:xnack+", True),
        ("gfx906:xnack-", "gfx906:xnack-", True),
        ("gfx906:xnack-", "gfx906:xnack+", False),
        ("gfx906:sramecc+:xnack-", "gfx906:sramecc-", False),
    ],
)
def test_feature_settings_must_match(code_objects, tmp_path, built_target, gpu_id, is_compatible):
    assert (
        check_paths(
            gpu_id, write_file(tmp_path / "libk.so", code_objects.build_library(built_target))
        ).is_compatible
        is is_compatible
    )


def test_unspecified_feature_must_be_equal_for_all_files(code_objects, tmp_path):
    write_file(tmp_path / "off.so", code_objects.build_library("gfx1010:xnack-"))
    assert list_messages(check_paths("gfx1010", tmp_path).notes) == [
        "runs only on a GPU in the mode gfx1010:xnack-"
    ]
    write_file(tmp_path / "on.so", code_objects.build_library("gfx1010:xnack+"))
    assert not check_paths("gfx1010", tmp_path).is_compatible


@pytest.mark.parametrize(
    ("built_target", "gpu_id", "override"),
    [
        ("gfx1030", "gfx1032", "10.3.0"),
        ("gfx900", "gfx90c", "9.0.0"),
        ("gfx1030", "gfx1010", None),
        ("gfx900", "gfx906", None),
        ("gfx1100", "gfx1103", None),
    ],
)
def test_only_a_safe_override_is_suggested(code_objects, tmp_path, built_target, gpu_id, override):
    result = check_paths(gpu_id, write_file(tmp_path / "libk.so", code_objects.build_library(built_target)))
    assert (result.is_compatible, result.override) == (False, override)


def test_override_must_be_compatible_with_every_file(code_objects, tmp_path):
    write_file(tmp_path / "a.so", code_objects.build_library("gfx1030"))
    assert (
        "HSA_OVERRIDE_GFX_VERSION=10.3.0"
        in run_buildkit("inspect", tmp_path, "--arch", "gfx1032", status=1).stdout
    )
    write_file(tmp_path / "b.so", code_objects.build_library("gfx1032"))
    assert check_paths("gfx1032", tmp_path).override is None


def test_kernel_files_for_other_targets_are_not_errors(code_objects, tmp_path):
    write_file(tmp_path / "lib/libk.so", code_objects.build_library("gfx803", "gfx900"))
    other_target_file = write_file(tmp_path / "share/k_gfx1030.co", code_objects["gfx1030"])
    write_file(tmp_path / "share/k_gfx803.co", code_objects["gfx803"])
    assert check_paths("gfx803", tmp_path).notes == ()
    result = check_paths("gfx900", tmp_path)
    assert result.is_compatible
    assert list_messages(result.notes) == ["has no kernel file for gfx900 (it has gfx803, gfx1030)"]
    assert not check_paths("gfx900", tmp_path / "share").is_compatible
    assert not check_paths("gfx900", tmp_path / "lib", other_target_file).is_compatible


def test_hipblaslt_is_optional_when_other_gpu_code_exists(code_objects, tmp_path):
    hipblaslt = write_file(tmp_path / "libhipblaslt.so.0", code_objects.build_library("gfx1100"))
    tensile_directory = write_tensile_files(tmp_path / "hipblaslt/library", "gfx1100", code_objects)
    assert not check_paths("gfx803", tmp_path).is_compatible
    write_file(tmp_path / "libtorch_hip.so", code_objects.build_library("gfx803"))
    result = check_paths("gfx803", tmp_path)
    assert result.is_compatible
    assert [note.path for note in result.notes] == [str(hipblaslt), str(tensile_directory)]


def test_directory_scan_lists_each_gpu_binary_once(code_objects, tmp_path):
    library = write_file(tmp_path / "lib/libk.so.1", code_objects.build_library("gfx803"))
    (tmp_path / "lib/libk.so").symlink_to(library.name)
    (tmp_path / "lib/dangling").symlink_to("missing")
    (tmp_path / "lib/loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "lib/pipe")
    write_file(tmp_path / "lib/libcpu.so", build_host_elf({".text": b"\xc3"}))
    write_file(tmp_path / "README", b"gfx900")
    assert [file["path"] for file in run_inspect(tmp_path, library)["files"]] == [str(library)]


def test_accepts_a_file_name_that_is_not_utf8(code_objects, tmp_path):
    write_file(tmp_path / os.fsdecode(b"caf\xe9.so"), code_objects.build_library("gfx803"))
    assert "gfx803" in run_buildkit("inspect", tmp_path).stdout


def test_split_library_is_resolved_to_its_kpacks(code_objects, tmp_path):
    host_path = write_file(
        tmp_path / "lib/libk.so", build_split_library("lib/libk.so", "../.kpack/k_@GFXARCH@.kpack")
    )
    assert "../.kpack/k_*.kpack" in check_paths("gfx1100", host_path).problems[0].message
    bundle_keys = ["lib/libk.so#0", "lib/libk.so#1"]
    for target, keys in {
        "gfx1100": bundle_keys,
        "gfx1030": bundle_keys[:1],
        "gfx900": ["lib/other.so#0"],
    }.items():
        write_file(tmp_path / f".kpack/k_{target}.kpack", build_kpack(keys, target, code_objects[target]))
    for path in (host_path, tmp_path):
        assert check_paths("gfx1100", path).is_compatible
        assert list_messages(check_paths("gfx1030", path).problems) == [
            "only 1 of its 2 bundles have code for gfx1030"
        ]
        assert not check_paths("gfx900", path).is_compatible


def test_host_wheel_requires_its_device_wheel(code_objects, tmp_path):
    library = build_split_library("libk.so", "../.kpack/k_@GFXARCH@.kpack")
    host_path = write_file(tmp_path / "host.whl", build_wheel({"k/lib/libk.so": library}))
    kpack = build_kpack(["libk.so"], "gfx1100", code_objects["gfx1100"])
    device_wheel = write_file(tmp_path / "device.whl", build_wheel({"k/.kpack/k_gfx1100.kpack": kpack}))
    assert not check_paths("gfx1100", host_path).is_compatible
    assert check_paths("gfx1100", host_path, device_wheel).is_compatible


def test_accepts_a_user_defined_target(code_objects, tmp_path):
    write_file(
        tmp_path / "targets.yaml", b"format: 1\ntargets:\n  - {name: gfx908, chip: Arcturus, wave-size: 64}\n"
    )
    library = write_file(tmp_path / "libk.so", code_objects.build_library("gfx908"))
    assert run_inspect(library, "--arch", "gfx908", "--recipes", tmp_path)["runs"] is True
