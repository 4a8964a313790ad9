"""The JSON schemas, and shell completion."""

import json

import jsonschema
import pytest
import yaml

from tests.support.commands import REPOSITORY_ROOT
from tests.support.workspace import replace_text

PATTERNS_BY_KIND = {"recipe": "*.yaml", "stack": "stacks/*", "step": "steps/*", "targets": "targets.yaml"}


@pytest.fixture
def load_validator(invoke_buildkit):
    return lambda kind: jsonschema.Draft202012Validator(json.loads(invoke_buildkit("schema", kind).stdout))


def list_schema_errors(validator, path):
    # Like an editor, this reads 6.10 as a number and every key as a string.
    document = json.loads(json.dumps(yaml.load(path.read_text(), yaml.CSafeLoader)))
    return [error.message for error in validator.iter_errors(document)]


@pytest.mark.parametrize("kind", PATTERNS_BY_KIND)
def test_every_shipped_file_matches_its_schema(load_validator, kind):
    validator = load_validator(kind)
    validator.check_schema(validator.schema)
    candidates = (REPOSITORY_ROOT / "recipes").glob(PATTERNS_BY_KIND[kind])
    paths = [path for path in candidates if (path.stem == "targets") == (kind == "targets")]
    assert paths
    assert {path.name: errors for path in paths if (errors := list_schema_errors(validator, path))} == {}


@pytest.mark.parametrize(
    ("old_text", "new_text"),
    [("configure:", "configur:"), ("disk-gib: 0.1", "disk-gib: lots"), ("format: 1", "format: 2")],
)
def test_the_schema_rejects_an_invalid_recipe(load_validator, recipe_path, old_text, new_text):
    validator = load_validator("recipe")
    assert not list_schema_errors(validator, recipe_path)
    replace_text(recipe_path, old_text, new_text)
    assert list_schema_errors(validator, recipe_path)


@pytest.mark.parametrize(
    ("command_line", "expected"),
    [
        ("pu", ["publish"]),
        ("build --arch gfx110", ["gfx1100", "gfx1101", "gfx1102", "gfx1103"]),
        ("run --arch gfx803 torch", ["torchvision", "torchaudio"]),
        ("lock --stack rocm", ["rocm-6.4", "rocm-5.0"]),
        ("plan --recipes recipes ti", ["tiny"]),
    ],
)
def test_bash_completes_commands_targets_recipes_and_stacks(
    invoke_buildkit, recipe_path, monkeypatch, command_line, expected
):
    monkeypatch.chdir(recipe_path.parents[1])
    variables = {"COMP_WORDS": f"buildkit {command_line}", "COMP_CWORD": str(len(command_line.split()))}
    result = invoke_buildkit(env={"_BUILDKIT_COMPLETE": "bash_complete", **variables})
    assert [line.removeprefix("plain,") for line in result.stdout.split()] == expected
