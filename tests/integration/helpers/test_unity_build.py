"""unity_build.cmake, with a stack's real CMake and clang."""

import shutil

from tests.support.commands import REPOSITORY_ROOT
from tests.support.rootfs import run_in_rootfs

SOURCE_NAMES = ["x/a", "x/b", "x/c", "x/d", "x/flagged", "x/e", "x/f", "x/conflict", "x/g", "y/h", "y/i"]
CMAKE_LISTS = """cmake_minimum_required(VERSION 3.25)
project(parts CXX)
include(helpers/unity_build.cmake)
set(sources {sources} main.cpp)
list(TRANSFORM sources PREPEND "${{CMAKE_SOURCE_DIR}}/")
add_executable(parts ${{sources}})
set_property(SOURCE x/flagged.cpp PROPERTY COMPILE_DEFINITIONS FILE_FLAG)
buildkit_add_unity_batches(parts FOR "/[xy]/" EXCEPT conflict BATCH_SIZE 3)
"""


def test_adjacent_sources_are_batched_and_keep_their_initialization_order_and_flags(
    get_toolchain_rootfs, tmp_path
):
    shutil.copytree(REPOSITORY_ROOT / "recipes/helpers", tmp_path / "helpers")
    for name in SOURCE_NAMES:
        path = tmp_path / f"{name}.cpp"
        path.parent.mkdir(exist_ok=True)
        variable_name = "g" if path.stem == "conflict" else path.stem
        guard = "#ifndef FILE_FLAG\n#error\n#endif\n" if path.stem == "flagged" else ""
        path.write_text(
            f'{guard}extern "C" int puts(const char*);\nstatic int {variable_name} = puts("{name}");\n'
        )
    (tmp_path / "main.cpp").write_text("int main() {}\n")
    sources = " ".join(f"{name}.cpp" for name in SOURCE_NAMES)
    (tmp_path / "CMakeLists.txt").write_text(CMAKE_LISTS.format(sources=sources))

    script = "CXX=/usr/lib/llvm-17/bin/clang++ cmake -GNinja -B obj >&2; ninja -C obj >&2; obj/parts"
    assert run_in_rootfs(get_toolchain_rootfs("debian-13"), script, tmp_path).split() == SOURCE_NAMES
    object_names = {path.name.split(".")[0] for path in (tmp_path / "obj/CMakeFiles/parts.dir").rglob("*.o")}
    assert object_names == {"a", "d", "flagged", "e", "conflict", "g", "h", "main"}
