"""Tensile's real generator and assembler, on targets that tensile_targets.py adds."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from buildkit.binaries.scan import inspect_paths
from buildkit.catalog.catalog import Catalog
from tests.support.commands import REPOSITORY_ROOT
from tests.support.rootfs import run_in_rootfs

pytestmark = pytest.mark.slow

LOGIC_DIRECTORY = "library/src/blas3/Tensile/Logic/asm_full"
TOOLCHAIN_EXPORTS = """export PATH=/usr/lib/llvm-17/bin:$PATH PYTHONPATH=tensile
export TENSILE_ROCM_ASSEMBLER_PATH=clang++ TENSILE_ROCM_OFFLOAD_BUNDLER_PATH=clang-offload-bundler
"""


@pytest.fixture
def add_targets(get_upstream_tree, tmpfs_path):
    """Returns a function that adds targets to a copy of Tensile. Each logic file keeps one solution."""
    ignore_filter = shutil.ignore_patterns(".git", "Tests", "configs")
    shutil.copytree(get_upstream_tree("tensile"), tmpfs_path / "tensile", ignore=ignore_filter)
    (tmpfs_path / LOGIC_DIRECTORY).mkdir(parents=True)
    for name in ("vega10", "navi21", "navi33"):
        for path in (get_upstream_tree("rocblas-5") / LOGIC_DIRECTORY / name).glob("*Ailk_Bjlk_[SH]B.yaml"):
            logic = yaml.load(path.read_text(), yaml.CSafeLoader)
            logic[5] = [
                {**next(row for row in logic[5] if row["KernelLanguage"] == "Assembly"), "SolutionIndex": 0}
            ]
            logic[7] = [[logic[7][0][0], [0, 1.0]]]
            (tmpfs_path / LOGIC_DIRECTORY / path.name).write_text(yaml.dump(logic, default_flow_style=None))

    def run_helper(names):
        siblings = ",".join(Catalog().targets[name].tensile_like for name in names)
        helper = [sys.executable, REPOSITORY_ROOT / "recipes/helpers/tensile_targets.py", ".", "tensile"]
        subprocess.run([*helper, "--archs", " ".join(names), "--likes", siblings], cwd=tmpfs_path, check=True)

    return run_helper


def test_sibling_kernels_are_assembled_for_every_added_debian_13_target(
    add_targets, get_toolchain_rootfs, tmpfs_path
):
    catalog = Catalog()
    supported_targets = catalog.load_stack("debian-13").value.components["rocblas"].targets
    added_targets = [name for name in supported_targets if catalog.targets[name].tensile_like]
    add_targets(added_targets)
    # Debian's tarball lacks this directory, which Tensile reads.
    (tmpfs_path / "tensile/Tensile/ReplacementKernels-cov3").mkdir(exist_ok=True)
    options = (
        f"--merge-files --no-enumerate --code-object-version=default --architecture={'_'.join(added_targets)}"
    )
    generator = "python3 tensile/Tensile/bin/TensileCreateLibrary"
    script = f"{TOOLCHAIN_EXPORTS}{generator} {options} {LOGIC_DIRECTORY} out HIP"
    run_in_rootfs(get_toolchain_rootfs("debian-13"), script, tmpfs_path)
    code_files = inspect_paths(sorted(tmpfs_path.glob("out/library/*.co"))).files
    assert {Path(file.path).name: list(file.targets) for file in code_files} == {
        f"TensileLibrary_{name}.co": [name]
        for name in added_targets
        if catalog.targets[name].tensile_like != "gfx1010"
    }


def test_adding_targets_is_idempotent(add_targets, tmpfs_path):
    def read_contents():
        return {path: path.read_bytes() for path in tmpfs_path.rglob("*") if path.is_file()}

    original_contents = read_contents()
    add_targets(["gfx803", "gfx1030"])
    assert read_contents() == original_contents
    add_targets(["gfx1103", "gfx90c"])
    modified_contents = read_contents()
    add_targets(["gfx1103", "gfx90c"])
    assert read_contents() == modified_contents != original_contents
