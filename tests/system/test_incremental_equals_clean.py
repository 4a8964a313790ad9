"""After each of a random sequence of edits, the incremental build has the bytes of a clean build.

BUILDKIT_TEST_SEEDS=100-120 runs other seeds, and BUILDKIT_TEST_STEPS=40 runs longer sequences.
"""

import os
import random

import pytest

from tests.support.projects import Project
from tests.support.random_project import CONTENT_EDIT_NAMES, EDIT_NAMES, RandomProject

FIRST_SEED, _, LAST_SEED = os.environ.get("BUILDKIT_TEST_SEEDS", "1").partition("-")
STEP_COUNT = int(os.environ.get("BUILDKIT_TEST_STEPS", "7"))


def choose_edits(generator):
    """Yields the edits of each step. Every kind occurs once before any kind repeats."""
    remaining_names = []
    for _ in range(STEP_COUNT):
        if generator.random() < 0.25:
            yield [generator.choice(CONTENT_EDIT_NAMES)]
            continue
        remaining_names = remaining_names or generator.sample(EDIT_NAMES, len(EDIT_NAMES))
        edit_count = generator.choice([1, 1, 2, 3])
        yield remaining_names[:edit_count]
        del remaining_names[:edit_count]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(FIRST_SEED), int(LAST_SEED or FIRST_SEED) + 1))
def test_incremental_equals_clean(project, create_workspace, seed):
    generator = random.Random(seed)
    random_project = RandomProject(project, generator)
    # It has a cache and a dist/ of its own, and reads the same recipes and sources.
    clean_project = Project(create_workspace(BUILDKIT_RECIPES=str(project.directory / "recipes")))
    project.build_components("app")
    applied_edits = []
    for edit_names in choose_edits(generator):
        for name in edit_names:
            getattr(random_project, name)()
        applied_edits.append(edit_names)
        clean_project.clear_build_state()
        for each_project in (project, clean_project):
            each_project.build_components("app")
        expected_packages = clean_project.workspace.read_packages()
        assert "libapp_1_amd64.deb" in expected_packages
        is_equal = project.workspace.read_packages() == expected_packages
        assert is_equal, f"seed {seed} gives a stale artifact after {applied_edits}"
