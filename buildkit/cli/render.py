"""`buildkit render`."""

from dataclasses import replace
from pathlib import Path

import click

from buildkit.cli import options
from buildkit.execution.context import BuildContext
from buildkit.planning.model import Plan
from buildkit.planning.planner import make_plan
from buildkit.planning.stacks import select_stack
from buildkit.rendering import bake, standalone
from buildkit.rendering.output import write_rendering

_ENTRY_POINTS = {**standalone.ENTRY_POINTS, "bake": bake.ENTRY_POINT}


def _get_plan(context: BuildContext) -> Plan:
    """Locking an image's stack would need an engine and the image, so that one is rendered unlocked."""
    stack, _ = select_stack(context.catalog, context.request)
    return make_plan(context.catalog, context.request) if stack.value.image else context.plan


@click.command()
@options.pass_build_context
@click.option("--format", "format_name", type=click.Choice(list(_ENTRY_POINTS)), required=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, metavar="DIR")
@options.remote_cache_option
def command(context: BuildContext, format_name: str, out: Path, remote_cache: str | None) -> None:
    """Write a directory that builds without buildkit. It runs none of buildkit's checks."""
    # The directory lists the locked packages, whichever runner this machine prefers.
    request = replace(context.request, hash_host_packages=None)
    arch_groups = [(arch,) for arch in request.archs] if format_name == "bake" else [request.archs]
    plans = [
        _get_plan(replace(context, request=replace(request, archs=archs), runner_name=None))
        for archs in arch_groups
    ]
    if format_name == "bake":
        write_rendering(bake.render_bake(plans, remote_cache), out)
    else:
        write_rendering(standalone.render_standalone(plans[0], format_name, remote_cache), out)
    click.echo(click.format_filename(out / _ENTRY_POINTS[format_name]))
