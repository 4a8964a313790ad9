"""`buildkit inspect`."""

import json
from pathlib import Path

import click

from buildkit.cli import options
from buildkit.errors import InvalidInputError
lazy from buildkit.binaries.compatibility import check_compatibility
lazy from buildkit.binaries.report import build_json_report, format_report_lines
lazy from buildkit.binaries.scan import inspect_paths
lazy from buildkit.catalog.catalog import Catalog


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.arch_option(required=False, help="Check compatibility with this GPU.")
@options.recipes_option
@options.json_option
@click.pass_context
def command(
    ctx: click.Context, paths: tuple[Path, ...], archs: tuple[str, ...], recipes: Path | None, as_json: bool
) -> None:
    """List the GPUs that a binary has code for, without loading it.

    A PATH is a wheel, a deb, a library, a code object, a Tensile directory, or a whole prefix such as a
    ROCm installation or a virtual environment. With --arch, the exit status is 1 if it will not run.
    """
    targets = Catalog(recipes).targets if archs else {}
    requested_archs = options.parse_arch_option(archs, targets) if archs else ()
    inspection = inspect_paths(paths)
    results = {str(arch): check_compatibility(inspection, arch, targets) for arch in requested_archs}
    if as_json:
        click.echo(json.dumps(build_json_report(inspection, results), indent=2))
    else:
        click.echo(click.format_filename("\n".join(format_report_lines(inspection, results))))
    if inspection.read_errors and not results:
        messages = (f"{problem.path} {problem.message}" for problem in inspection.read_errors)
        raise InvalidInputError("\nerror: ".join(messages))
    if not all(result.is_compatible for result in results.values()):
        ctx.exit(1)
