"""`buildkit list`."""

import json
from pathlib import Path

import click

from buildkit.catalog.catalog import Catalog
from buildkit.cli import options
from buildkit.planning.support import format_support_table, get_support_status


@click.command()
@options.recipes_option
@options.json_option
def command(recipes: Path | None, as_json: bool) -> None:
    """List the stacks, their components, and what each serves."""
    catalog = Catalog(recipes)
    if not as_json:
        click.echo(format_support_table(catalog))
        return
    stacks = {
        stack.name: {
            name: {
                row.name: get_support_status(catalog, stack.value, name, row)
                for row in catalog.targets.values()
            }
            for name in catalog.list_components(stack.value)
        }
        for stack in catalog.stacks
    }
    gpu_names = {row.name: row.cards for row in catalog.targets.values()}
    choices = {
        stack.name: {name: list(option.choices) for name, option in stack.value.options.items()}
        for stack in catalog.stacks
    }
    click.echo(json.dumps({"format": 1, "stacks": stacks, "options": choices, "cards": gpu_names}, indent=2))
