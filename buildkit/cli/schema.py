"""`buildkit schema`."""

import json

import click

from buildkit.catalog.schema import MODELS_BY_KIND, build_json_schema


@click.command()
@click.argument("kind", type=click.Choice(list(MODELS_BY_KIND)), default="recipe")
def command(kind: str) -> None:
    """Print the JSON schema of a recipe, or of another kind of file, for your editor."""
    click.echo(json.dumps(build_json_schema(kind), indent=2))
