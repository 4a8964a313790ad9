"""Every key that release 0.2.0 read or wrote still has its name and its value."""

import json

import pytest
import yaml

from buildkit.catalog.lock import Lock
from buildkit.catalog.recipe import Recipe, SharedStep
from buildkit.catalog.stack import Stack
from buildkit.catalog.target import TargetTable
from buildkit.catalog.yamlfile import load_model
from buildkit.diagnostics.rules import RuleFile
from buildkit.distribution.site import SiteMarker
from buildkit.store.records import CheckedArtifact, Evidence, Manifest
from tests.support.golden import GOLDEN_DIRECTORY, PROJECT_PLACEHOLDER, list_key_paths

RECIPE_DIRECTORY = GOLDEN_DIRECTORY / "project/recipes"


def remove_new_keys(actual, expected):
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: remove_new_keys(actual[key], value) for key, value in expected.items() if key in actual}
    if isinstance(expected, list):
        return [remove_new_keys(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


@pytest.mark.parametrize(
    ("pattern", "model"),
    [
        ("cache/store/*/manifest.json", Manifest),
        ("cache/store/*/evidence/*.json", Evidence),
        ("**/*.manifest.json", CheckedArtifact),
        ("site/cache/*.json", CheckedArtifact),
        ("site/buildkit-site.json", SiteMarker),
    ],
)
def test_a_record_is_read_and_written_again_without_loss(pattern, model):
    paths = list(GOLDEN_DIRECTORY.glob(pattern))
    assert paths
    for path in paths:
        expected = json.loads(path.read_text())
        actual = json.loads(model.model_validate_json(path.read_text()).format_json())
        assert remove_new_keys(actual, expected) == expected


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("complete-recipe.yaml", Recipe),
        ("steps/write-report.yaml", SharedStep),
        ("stacks/golden.yaml", Stack),
        ("stacks/golden-image.yaml", Stack),
        ("targets.yaml", TargetTable),
        ("failures/golden.yaml", RuleFile),
    ],
)
def test_no_key_of_a_users_file_is_rejected_or_ignored(name, model):
    path = RECIPE_DIRECTORY / name
    loaded = load_model(path, model).model_dump(mode="json", by_alias=True, exclude_unset=True)
    assert list_key_paths(loaded) >= list_key_paths(yaml.safe_load(path.read_text()))


def test_a_lock_is_read_and_written_again_with_the_same_text():
    path = RECIPE_DIRECTORY / "locks/golden.yaml"
    assert PROJECT_PLACEHOLDER in path.read_text()
    assert load_model(path, Lock).format_yaml() == path.read_text()
