"""The stack that matches the host's own ROCm. It is only mentioned: it never changes the selection."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

from buildkit.catalog.catalog import Catalog
from buildkit.errors import InvalidInputError
from buildkit.planning.model import Request, SelectedStack
from buildkit.planning.stacks import open_stack, select_stack


def find_host_stack(catalog: Catalog, request: Request, root: Path = Path("/")) -> SelectedStack | None:
    """The stack, with its options, whose ROCm is installed below `root`, if it provides `request`."""
    os_release_path = root / "etc/os-release"
    os_release = (
        os_release_path.read_text().replace('"', "").splitlines() if os_release_path.is_file() else []
    )
    for entry in (entry for entry in catalog.stacks if entry.value.os_release):
        options = entry.value.options
        for values in product(*(option.choices for option in options.values())):
            stack = open_stack(catalog, entry.name, dict(zip(options, values, strict=True)))
            expected_lines = {f"{name}={value}" for name, value in stack.value.os_release.items()}
            if (root / stack.value.toolchain.clang.lstrip("/")).is_dir() and expected_lines <= set(
                os_release
            ):
                with suppress(InvalidInputError):
                    return select_stack(catalog, replace(request, stack=stack.name, options=stack.options))[0]
    return None
