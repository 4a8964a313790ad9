import subprocess
import tempfile

import pytest

from buildkit.binaries.scan import inspect_paths
from tests.support.binary_factory import (
    build_deb,
    build_host_elf,
    build_wheel,
    read_files,
    write_file,
    write_tensile_files,
)
from tests.support.commands import run_buildkit
from tests.support.inspection import check_paths, run_inspect


def test_cpu_only_wheel_is_incompatible(tmp_path):
    members = {"torch/__init__.py": b"", "torch/lib/libtorch_cpu.so": build_host_elf({".text": b"\xc3"})}
    wheel = write_file(tmp_path / "torch.whl", build_wheel(members))
    assert run_inspect(wheel)["files"] == []
    assert (
        "torch.whl: contains no GPU code"
        in run_buildkit("inspect", wheel, "--arch", "gfx803", status=1).stdout
    )


@pytest.mark.parametrize("compression", ["zstd", "xz", "gzip", "none"])
def test_reads_debs_built_by_dpkg(code_objects, tmp_path, compression):
    package_directory = tmp_path / "tree"
    fields = "Package: k\nVersion: 1\nArchitecture: amd64\nMaintainer: none\nDescription: k\n"
    write_file(package_directory / "DEBIAN/control", fields.encode())
    write_file(package_directory / "usr/a-large-text", bytes(3 << 20))
    write_file(
        package_directory / "usr/lib/libk.so", code_objects.build_library("gfx803") + bytes(9 << 20)
    )  # above the in-memory limit
    command = [
        "dpkg-deb",
        "--nocheck",
        f"-Z{compression}",
        "-z1",
        "-b",
        package_directory,
        tmp_path / "k.deb",
    ]
    subprocess.run(command, check=True, capture_output=True)
    (file,) = inspect_paths([tmp_path / "k.deb"]).files
    assert (file.path, file.targets) == (f"{tmp_path}/k.deb/usr/lib/libk.so", ("gfx803",))


def test_reads_xz_without_the_xz_program(code_objects, tmp_path, monkeypatch):
    deb = write_file(tmp_path / "k.deb", build_deb({"libk.so": code_objects.build_library("gfx803")}, "xz"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert check_paths("gfx803", deb).is_compatible


def test_archives_in_a_directory_are_checked_together(code_objects, tmp_path):
    tensile_files = read_files(write_tensile_files(tmp_path / "library", "gfx803", code_objects))
    data_members = {
        f"./usr/lib/rocblas/4.4.1/library/{name}": content for name, content in tensile_files.items()
    }
    write_file(
        tmp_path / "dist/rocblas.deb",
        build_deb({"./usr/lib/librocblas.so.4": code_objects.build_library("gfx803")}),
    )
    assert not check_paths("gfx803", tmp_path / "dist").is_compatible
    write_file(tmp_path / "dist/rocblas-data.deb", build_deb(data_members))
    assert check_paths("gfx803", tmp_path / "dist").is_compatible


def test_resolves_tensile_symlinks_in_a_deb(code_objects, tmp_path):
    members = read_files(write_tensile_files(tmp_path / "library", "gfx803", code_objects))
    name = "TensileLibrary_Type_SS_fallback_gfx803.hsaco"
    members["TensileLibrary_shared.hsaco"] = members[name]
    for target, is_compatible in {
        "TensileLibrary_shared.hsaco": True,
        "TensileLibrary_missing.hsaco": False,
    }.items():
        assert (
            check_paths(
                "gfx803", write_file(tmp_path / "k.deb", build_deb({**members, name: target}))
            ).is_compatible
            is is_compatible
        )


@pytest.mark.parametrize("build_archive", [build_wheel, build_deb])
def test_member_names_are_not_used_as_file_paths(code_objects, tmp_path, monkeypatch, build_archive):
    large_library = code_objects.build_library("gfx803") + bytes(9 << 20)
    archive = write_file(
        tmp_path / "in/k",
        build_archive({"../up.so": large_library, f"{tmp_path}/absolute.so": large_library}),
    )
    monkeypatch.setattr(tempfile, "tempdir", str(archive.parent))
    monkeypatch.chdir(archive.parent)
    files = inspect_paths([archive]).files
    assert [file.path for file in files] == [f"{archive}/up.so", f"{archive}{tmp_path}/absolute.so"]
    assert sorted(tmp_path.rglob("*")) == [archive.parent, archive]
