"""The paths of the built-in data and of the cache."""

import os
from pathlib import Path

lazy import platformdirs

PACKAGE_DIRECTORY = Path(__file__).parent
# A wheel holds the data inside the package; a checkout holds it beside the package.
DATA_DIRECTORY = (
    PACKAGE_DIRECTORY / "data" if (PACKAGE_DIRECTORY / "data").is_dir() else PACKAGE_DIRECTORY.parent
)
RECIPES_DIRECTORY = DATA_DIRECTORY / "recipes"
SCRIPTS_DIRECTORY = PACKAGE_DIRECTORY / "runners" / "scripts"


def get_cache_directory() -> Path:
    directory = os.environ.get("BUILDKIT_CACHE_DIR") or platformdirs.user_cache_dir("rocm-buildkit")
    return Path(directory).expanduser().resolve()


def read_script(name: str) -> str:
    return (SCRIPTS_DIRECTORY / name).read_text()
