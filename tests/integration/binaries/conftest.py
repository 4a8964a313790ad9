import pytest

from tests.support.binary_factory import ASSEMBLY_KERNEL, SOURCE_KERNEL, build_bundle, build_library
from tests.support.rootfs import run_in_rootfs


class CodeObjectCache(dict):
    """Real code objects, compiled on first access. A key is a target, or (target, kernel names...)."""

    def __init__(self, rootfs, work_directory):
        self.rootfs, self.work_directory = rootfs, work_directory

    def __missing__(self, key):
        target, *kernel_names = (key, SOURCE_KERNEL, ASSEMBLY_KERNEL) if isinstance(key, str) else key
        source = "".join(f"kernel void {name}(void) {{}}\n" for name in kernel_names)
        (self.work_directory / "k.cl").write_text(source)
        compiler = "clang-17 -target amdgcn-amd-amdhsa -nogpulib -cl-no-stdinc -O1"
        run_in_rootfs(self.rootfs, f"{compiler} -mcpu={target} k.cl -o k.co", self.work_directory)
        self[key] = (self.work_directory / "k.co").read_bytes()
        return self[key]

    def build_bundle(self, *targets):
        return build_bundle({target: self[target] for target in targets})

    def build_library(self, *targets):
        return build_library(self.build_bundle(*targets))


@pytest.fixture(scope="session")
def code_objects(get_toolchain_rootfs, tmp_path_factory):
    return CodeObjectCache(get_toolchain_rootfs("debian-13"), tmp_path_factory.mktemp("code_objects"))
