"""Shortcuts for inspecting binaries, in process or through the command."""

import json
from functools import cache

from buildkit.binaries.compatibility import check_compatibility
from buildkit.binaries.scan import inspect_paths
from buildkit.catalog.target import load_targets, parse_arch
from tests.support.commands import run_buildkit

get_targets = cache(load_targets)


def check_paths(arch, *paths):
    """Returns the CompatibilityResult of `paths` for `arch`."""
    return check_compatibility(inspect_paths(paths), parse_arch(arch, get_targets()), get_targets())


def run_inspect(*args, status=0):
    """Returns the parsed output of `buildkit inspect --json`."""
    return json.loads(run_buildkit("inspect", "--json", *args, status=status).stdout)
