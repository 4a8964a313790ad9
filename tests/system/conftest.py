import tempfile
from functools import cache
from pathlib import Path

import pytest

from buildkit.catalog.source import Source
from tests.support.commands import run_checked
from tests.support.engines import mount_tmpfs
from tests.support.toolchains import open_debian_archive

# Debian's `orig` tarballs are upstream's trees without vendored code. These are the closest to AMD's tags.
# Each value is a source package requirement and the part of the file name that identifies the tarball.
UPSTREAM_TARBALLS = {
    "rocblas-6": ("rocblas=6.4.*", ".orig.tar"),
    "rocblas-5": ("rocblas=5.5.*", ".orig.tar"),
    "tensile": ("rocblas=5.5.*", ".orig-tensile.tar"),
    **{name: (f"{name}=6.4.*", ".orig.tar") for name in ("rocrand", "rocfft", "rocsparse", "rocsolver")},
    "pytorch": ("pytorch=2.6.*", ".orig.tar"),
    "torchvision": ("pytorch-vision=0.21.*", ".orig.tar"),
    "torchaudio": ("pytorch-audio=2.6.*", ".orig.tar"),
    "onnxruntime": ("onnxruntime=1.21.*", ".orig.tar"),
}
# Large directories that no step under test reads.
EXCLUDED_PATTERNS = (
    "*/Logic/archive",
    "*/asm_full/a[lqr]*",
    "*/asm_lite",
    "*/Tensile/Configs",
    "*/testdata",
    "*/test",
    "*/docs",
)


@pytest.fixture(scope="session")
def tmpfs_root(require_root):
    with mount_tmpfs("6g") as directory:
        yield directory


@pytest.fixture
def tmpfs_path(tmpfs_root):
    """Like tmp_path, but in memory and deleted after the test: for source trees with many files."""
    with tempfile.TemporaryDirectory(dir=tmpfs_root) as directory:
        yield Path(directory)


@pytest.fixture(scope="session")
def get_upstream_tree(tmpfs_root):
    """Maps a key of UPSTREAM_TARBALLS to the unpacked source tree."""
    tarball_paths = {}
    with open_debian_archive("debian-rocm-6.4") as (resolve_source, download_files):
        for name, (requirement, infix) in UPSTREAM_TARBALLS.items():
            locked_source = resolve_source(Source(debian_source=requirement))
            tarballs = {
                file_name: locked_file
                for file_name, locked_file in locked_source.files.items()
                if infix in file_name and not file_name.endswith(".asc")
            }
            (tarball_paths[name],) = download_files(
                locked_source.model_copy(update={"files": tarballs})
            ).values()

    @cache
    def unpack_tarball(name):
        options = [f"--exclude={pattern}" for pattern in EXCLUDED_PATTERNS]
        (tmpfs_root / name).mkdir()
        run_checked(
            "tar", *options, "-xf", tarball_paths[name], "-C", tmpfs_root / name, "--strip-components=1"
        )
        return tmpfs_root / name

    return unpack_tarball
