"""The fetch and prepare phases of the stacks on AMD's images, on git repositories of the closest sources."""

import os
import re
import shlex
import shutil
import subprocess
from functools import cache

import pytest

from buildkit import files
from buildkit.catalog.catalog import Catalog
from tests.support.commands import run_buildkit, run_checked, run_git

pytestmark = pytest.mark.slow

LOGIC_DIRECTORY = "library/src/blas3/Tensile/Logic/asm_full"
# Read by CMake, rocm-cmake or the compiler's driver, and not by the project's build files.
GENERIC_OPTION = re.compile(r"CMAKE_.*|FETCHCONTENT_.*|CC|CXX|CXXFLAGS")


@cache
def create_repository(source_directory):
    run_git(source_directory, "init", "--quiet")
    run_git(source_directory, "-c", "core.compression=0", "add", "--force", ".")
    run_git(source_directory, "commit", "--quiet", "--message=Upstream")
    run_git(source_directory, "tag", "closest")
    return f"file://{source_directory}#closest"


@pytest.fixture
def prepare_component(tmpfs_path):
    """Runs a component's rendered fetch and prepare phases. Checks its options, and returns the tree."""

    def run_phases(stack, name, arch, sources):
        source_options = [f"--source={source}={address}" for source, address in sources.items()]
        output_directory = tmpfs_path / "rendered"
        request = ("--stack", stack, "--arch", arch, name, *source_options)
        run_buildkit("render", *request, "--format=script", "--out", output_directory)
        assert "https://" not in (output_directory / name / "fetch.sh").read_text()
        for phase in ("fetch", "prepare"):
            command = ["bash", output_directory / "tools/phase.sh", name, phase, "1"]
            run_checked(*command, env=os.environ | {"WORK": str(tmpfs_path)})
        assert not list_unknown_options(
            stack, name, output_directory / name / "configure.sh", tmpfs_path / "src"
        )
        return tmpfs_path / "src"

    return run_phases


def list_unknown_options(stack, name, script_path, source_directory):
    catalog = Catalog()
    recipe = catalog.load_recipe(catalog.load_stack(stack).value.components[name].recipe or name).value
    text = script_path.read_text() if script_path.exists() else ""
    defines = [
        word for line in re.findall(r"^defines=\((.*)\)$", text, re.MULTILINE) for word in shlex.split(line)
    ]
    options = [*recipe.variables, *(define.partition("=")[0] for define in defines if "=" in define)]
    options += ["AMDGPU_TARGETS", "BUILD_FILE_REORG_BACKWARD_COMPATIBILITY"] * ("gpu_targets=gfx" in text)
    assert options
    include_options = [
        f"--include={pattern}"
        for pattern in ("CMakeLists.txt", "*.cmake", "setup.py", "extension.py", "cmake.py")
    ]
    return [
        option
        for option in options
        if not GENERIC_OPTION.fullmatch(option)
        and subprocess.run(["grep", "-rqw", *include_options, option, source_directory]).returncode
    ]


def test_rocblas_6_has_the_defective_logic_directory_pruned_and_new_targets_added(
    get_upstream_tree, prepare_component
):
    sources = {
        "rocblas": create_repository(get_upstream_tree("rocblas-6")),
        "tensile": create_repository(get_upstream_tree("tensile")),
    }
    assert (get_upstream_tree("rocblas-6") / LOGIC_DIRECTORY / "r9nano").is_dir()
    source_directory = prepare_component("rocm-6.4", "rocblas", "gfx803,gfx1103", sources)
    logic_directory = source_directory / LOGIC_DIRECTORY
    assert not list(logic_directory.rglob("r9nano*"))
    assert len(list(logic_directory.glob("gfx1103/*"))) == len(list(logic_directory.glob("navi33/*"))) > 0
    for name in ("handle.cpp", "include/handle.hpp", "tensile_host.cpp"):
        assert "gfx1103" in (source_directory / "library/src" / name).read_text()


def test_rocblas_2_has_the_defective_logic_files_pruned(get_upstream_tree, prepare_component, tmpfs_path):
    old_tree = shutil.copytree(get_upstream_tree("rocblas-5"), tmpfs_path / "old", copy_function=os.link)
    for path in list((old_tree / LOGIC_DIRECTORY).glob("*/*.yaml")):
        if path.name.startswith(("r9nano_", "hip_")):
            path.rename(old_tree / LOGIC_DIRECTORY / path.name)
        else:
            path.unlink()
    assert list((old_tree / LOGIC_DIRECTORY).glob("r9nano_*.yaml"))
    sources = {
        "rocblas": create_repository(old_tree),
        "tensile": create_repository(get_upstream_tree("tensile")),
    }
    source_directory = prepare_component("rocm-5.0", "rocblas", "gfx803", sources)
    assert {path.name.partition("_")[0] for path in (source_directory / LOGIC_DIRECTORY).iterdir()} == {"hip"}


@pytest.mark.parametrize("name", ["rocrand", "rocfft", "rocsparse", "rocsolver", "torchvision", "torchaudio"])
def test_a_library_is_cloned_and_defines_every_option(get_upstream_tree, prepare_component, name):
    source_directory = prepare_component(
        "rocm-6.4", name, "gfx1103", {name: create_repository(get_upstream_tree(name))}
    )
    assert (source_directory / "CMakeLists.txt").is_file()


@pytest.mark.parametrize(("stack", "arch"), [("rocm-6.4", "gfx1010"), ("rocm-5.0", "gfx803")])
def test_pytorch_is_cloned_and_hipified(get_upstream_tree, prepare_component, stack, arch):
    # The tarball lacks the submodules. This is the only submodule file that a step reads.
    header_path = "third_party/composable_kernel/include/ck/ck.hpp"
    files.write_text_atomically(
        get_upstream_tree("pytorch") / header_path, "// CK_BUFFER_RESOURCE_3RD_DWORD\n"
    )
    source_directory = prepare_component(
        stack, "pytorch", arch, {"pytorch": create_repository(get_upstream_tree("pytorch"))}
    )
    assert (source_directory / "aten/src/ATen/native/hip/SoftMax.hip").is_file()
    assert ("0x31014000" in (source_directory / header_path).read_text()) == (stack == "rocm-6.4")


def test_onnxruntime_finds_each_dependency_at_the_path_that_deps_txt_implies(
    get_upstream_tree, prepare_component, tmpfs_path
):
    sources = Catalog().load_stack("rocm-6.4").value.components["onnxruntime"].sources
    archives = {name: source for name, source in sources.items() if source.archive}
    (tmpfs_path / "stub").mkdir()
    (tmpfs_path / "stub/file").touch()
    replacements = {
        "onnxruntime": create_repository(get_upstream_tree("onnxruntime")),
        "eigen": tmpfs_path / "stub",
    }
    source_directory = prepare_component(
        "rocm-6.4", "onnxruntime", "gfx1030", replacements | dict.fromkeys(archives, tmpfs_path / "stub/file")
    )
    dependency_list = (source_directory / "cmake/deps.txt").read_text()
    assert f"/{sources['eigen'].commit}/" in dependency_list
    for source in archives.values():
        assert f";{source.archive};" in dependency_list
        assert (source_directory / "mirror" / source.archive.removeprefix("https://")).is_file()
