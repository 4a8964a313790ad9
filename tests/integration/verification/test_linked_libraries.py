"""The part of `inspected` that resolves an artifact's libraries in the run-time environment."""

import shutil
import zipfile

import pytest

from buildkit.catalog.target import load_targets, parse_archs
from buildkit.runners.base import SITE
from buildkit.verification.inspected import check_linked_libraries, hash_built_libraries
from tests.support.commands import run_checked

LIBTINY_PATH = "usr/lib/x86_64-linux-gnu/libtiny.so.1"


@pytest.fixture
def check_wheel(built_workspace, tmp_path):
    """Checks a wheel that links libtiny. Both are installed below tmp_path."""
    (deb_path,) = built_workspace.get_dist_directory().glob("*.deb")
    run_checked("dpkg-deb", "--extract", deb_path, tmp_path)
    library_path, wheel_path = tmp_path / SITE / "libclient.so", tmp_path / "client.whl"
    library_path.parent.mkdir(parents=True)
    run_checked(
        "gcc", "-shared", "-nostdlib", "-Wl,--no-as-needed", "-o", library_path, tmp_path / LIBTINY_PATH
    )
    with zipfile.ZipFile(wheel_path, "w") as wheel:
        wheel.write(library_path, library_path.name)

    def check_libraries(arch, is_dependency):
        targets = load_targets()
        libraries = hash_built_libraries([wheel_path])
        dependency_libraries = hash_built_libraries([deb_path] if is_dependency else [])
        archs = parse_archs([arch], targets)
        report = check_linked_libraries(libraries, dependency_libraries, tmp_path, "", archs, targets)
        # libtiny's own dependencies, such as libc, are not installed here.
        return [
            error for error in report.errors if not error.startswith("libtiny.so.1 needs")
        ], report.unsupported

    return check_libraries


def test_a_built_dependency_must_be_the_library_that_resolves(check_wheel, tmp_path):
    assert check_wheel("gfx803", is_dependency=True) == ([], {})
    shadowing_path = tmp_path / LIBTINY_PATH.removeprefix("usr/")
    shadowing_path.parent.mkdir(parents=True)
    shadowing_path.write_bytes((tmp_path / LIBTINY_PATH).read_bytes() + b"stock")
    expected = "libtiny.so.1 resolves to /lib/x86_64-linux-gnu/libtiny.so.1, which is not the built one"
    assert check_wheel("gfx803", is_dependency=True) == ([expected], {})


def test_a_system_library_without_the_target_is_reported_and_a_missing_one_is_an_error(check_wheel, tmp_path):
    assert check_wheel("gfx803", is_dependency=False) == ([], {})
    unsupported = {"libtiny.so.1": "has no code for gfx1103 (it has gfx803)"}
    assert check_wheel("gfx1103", is_dependency=False) == ([], unsupported)
    shutil.rmtree((tmp_path / LIBTINY_PATH).parent)
    errors, _ = check_wheel("gfx803", is_dependency=False)
    assert errors == ["libclient.so needs libtiny.so.1, which the run-time system lacks"]
