"""Plans through the library, without the command line."""

from buildkit.catalog.catalog import Catalog
from buildkit.catalog.target import parse_archs
from buildkit.planning.model import Request
from buildkit.planning.planner import make_plan


def create_plan(*names, arch="gfx803", recipe_directory=None, **request_fields):
    catalog = Catalog(recipe_directory)
    return make_plan(catalog, Request(names, parse_archs([arch], catalog.targets), **request_fields))
