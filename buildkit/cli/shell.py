"""`buildkit shell`."""

import re

import click

from buildkit.cli import options
from buildkit.errors import InvalidInputError
from buildkit.execution.context import BuildContext
from buildkit.execution.repair import RepairLoop


@click.command(cls=options.CommandWithTrailingArgv)
@options.pass_build_context
@click.option("--save", metavar="NAME", help="Turn the edits into a patch beside the --recipes directory.")
@click.option("--add", multiple=True, metavar="PATH", help="With --save: a new file of the tree to include.")
@click.option("--discard", is_flag=True, help="Undo the edits, and delete new files.")
@options.simulate_option
def command(
    context: BuildContext,
    save: str | None,
    add: tuple[str, ...],
    discard: bool,
    simulate: bool,
    argv: list[str],
) -> None:
    """Open a component's work tree in its build environment, or run COMMAND there.

    Edit the sources, then --save them as a patch: the next build compiles only what it changes.
    """
    if len(context.request.names) > 1:
        raise InvalidInputError("shell takes one recipe")
    if sum(map(bool, (save, discard, argv))) > 1 or (add and not save):
        raise InvalidInputError("give one of --save, --discard and a command; --add goes with --save")
    if save:
        if not (recipe_directory := context.catalog.user_directory):
            raise InvalidInputError(
                "--save needs your own recipes directory", "mkdir recipes, and add --recipes recipes."
            )
        name = re.sub(r"\W+", "-", save.lower()).strip("-") or "edit"
        click.echo(click.format_filename(RepairLoop(context).save_patch(name, add, recipe_directory)))
    elif discard:
        RepairLoop(context).discard_edits()
    else:
        raise click.exceptions.Exit(RepairLoop(context).open_shell(argv, simulate))
