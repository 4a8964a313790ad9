"""The host runner's keys cover the packages that a build uses, and no others."""

import pytest

from buildkit.host.packages import HostPackages
from tests.support.plans import create_plan

INSTALLED_PACKAGES = {
    "hipcc": "Depends: clang-17 | clang, virtual-linker",
    "clang-17": "Pre-Depends: libllvm17 (>= 1)",
    "libllvm17": "",
    "lld": "Provides: virtual-linker",
    "coreutils": "Essential: yes",
    "firefox": "Depends: libllvm17",
}


@pytest.mark.parametrize("upgraded_name", INSTALLED_PACKAGES)
def test_an_upgrade_changes_the_key_unless_the_package_is_unrelated(
    recipe_path, tmp_path, monkeypatch, upgraded_name
):
    monkeypatch.setenv("DPKG_ADMINDIR", str(tmp_path))

    def get_key(versions):
        paragraphs = (
            f"Package: {name}\nStatus: install ok installed\n"
            f"Version: {versions.get(name, 1)}\nArchitecture: all\n{fields}"
            for name, fields in INSTALLED_PACKAGES.items()
        )
        (tmp_path / "status").write_text("".join(f"{paragraph.strip()}\n\n" for paragraph in paragraphs))
        plan = create_plan(
            "tiny", recipe_directory=recipe_path.parent, hash_host_packages=HostPackages().hash_closure
        )
        return plan.components[0].key

    assert (get_key({}) == get_key({upgraded_name: 2})) == (upgraded_name == "firefox")
