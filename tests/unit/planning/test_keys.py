"""A key changes exactly when the artifact can change."""

import os

import pytest

from buildkit.planning import model
from tests.support.plans import create_plan
from tests.support.projects import write_recipe
from tests.support.workspace import replace_text


def get_key(recipe_path, **options):
    return create_plan("tiny", recipe_directory=recipe_path.parent, **options).components[-1].key


def get_script_key(directory, script):
    write_recipe(directory / "recipes", "app", package=[script])
    return create_plan("app", recipe_directory=directory / "recipes", stack="debian-13").components[0].key


@pytest.mark.parametrize("spelling", ["GFX803", "8.0.3", "Radeon RX 580 8GB", " gfx803, rx570 "])
def test_every_spelling_of_a_target_gives_the_same_key(recipe_path, spelling):
    assert get_key(recipe_path, arch=spelling) == get_key(recipe_path)


@pytest.mark.parametrize(
    ("old_text", "new_text", "changes_key"),
    [
        ("It is not needed.", "Another reason.", False),
        ("disk-gib: 0.1", "disk-gib: 9", False),
        ("== 42", "== 43", False),
        ("git: ../project", "git: https://127.0.0.1/moved.git", False),
        ("extra/*.txt", "extra", True),
        ("BUILD_TESTING: OFF", "BUILD_TESTING: ON", True),
        ("CXX: hipcc", "CXX: clang++", True),
        ("version: 1.10", "version: 1.1", True),
        ("    tag: v1.0", "    tag: v1.0\n    into: subdirectory", True),
        ("    tag: v1.0", "    tag: v1.0\n    submodules: false", True),
        ("- uses: ninja", "- {uses: ninja, variables: {HIPCC_COMPILE_FLAGS_APPEND: -O0}}", True),
    ],
)
def test_only_a_recipe_edit_that_affects_the_artifact_changes_the_key(
    recipe_path, old_text, new_text, changes_key
):
    original_key = get_key(recipe_path)
    replace_text(recipe_path, old_text, new_text)
    assert (get_key(recipe_path) != original_key) == changes_key


def test_the_target_stack_patch_and_source_are_in_the_key(recipe_path, tmp_path):
    keys = [
        get_key(recipe_path, **options) for options in ({}, {"arch": "gfx900"}, {"stack": "debian-rocm-6.4"})
    ]
    replace_text(next(tmp_path.glob("patches/*/*/*")), "+ 3", "+ 4")
    keys.append(get_key(recipe_path))
    sources = {"tiny": str(tmp_path / "project")}
    keys.append(get_key(recipe_path, sources=sources))
    replace_text(tmp_path / "project/scale.cpp", "*=", "+=")
    keys.append(get_key(recipe_path, sources=sources))
    assert len(set(keys)) == len(keys)
    os.utime(tmp_path / "project/scale.cpp", (0, 0))
    assert get_key(recipe_path, sources=sources) == keys[-1]


def test_a_recipe_with_its_own_packages_has_no_key_until_it_is_locked(recipe_path, run_plan):
    replace_text(recipe_path, "variables:\n  CXX", "packages:\n  build: [hello]\nvariables:\n  CXX")
    assert run_plan()["components"][0]["key"] is None


@pytest.mark.parametrize(
    "encode_text",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: ("---\n" + text.replace("version: 1.10", "version: '1.10'  ").rstrip()).encode(),
    ],
    ids=["BOM", "CRLF", "UTF-16", "quoted"],
)
def test_the_encoding_of_a_recipe_file_does_not_change_the_key(recipe_path, encode_text):
    original_key, text = get_key(recipe_path), recipe_path.read_text()
    recipe_path.unlink()
    recipe_path.with_suffix(".yml").write_bytes(encode_text(text))
    assert get_key(recipe_path) == original_key


def test_a_comment_line_in_a_script_does_not_change_the_key(tmp_path):
    assert get_script_key(tmp_path, "echo a\n  # it's a comment\necho b") == get_script_key(
        tmp_path, "echo a\necho b"
    )


@pytest.mark.parametrize(
    "template",
    [
        "cat > value.h << 'END'\n%s\nEND",
        "cat << FIRST << SECOND\nFIRST\n%s\nSECOND",
        "echo 'a\n%s\n' > value.h",
        'text="$(printf "\n%s\n")"',
        "echo $'it\\'s\n%s\n'",
        "echo a\\\n%s",
        "cat <<END\n\tEND\n%s\nEND",
    ],
)
def test_a_line_of_data_that_starts_with_a_number_sign_is_in_the_key(tmp_path, template):
    assert get_script_key(tmp_path, template % "#define A 1") != get_script_key(
        tmp_path, template % "#define A 2"
    )


@pytest.mark.parametrize("script_name", ["bootstrap.sh", "install.sh"])
def test_the_install_script_is_in_the_key_of_a_layer_and_of_what_is_built_in_it(
    recipe_path, monkeypatch, script_name
):
    def get_keys():
        component = create_plan("tiny", recipe_directory=recipe_path.parent).components[0]
        return {component.environment.key, component.key}

    original_keys, read_script = get_keys(), model.read_script
    monkeypatch.setattr(
        model, "read_script", lambda name: read_script(name) + "\ntrue" * (name == script_name)
    )
    assert original_keys.isdisjoint(get_keys())


def test_a_key_does_not_depend_on_the_other_names_in_the_command_or_on_their_order(tmp_path):
    recipe_directory = tmp_path / "recipes"
    for name in ("first", "second"):
        write_recipe(recipe_directory, name, package=["true"])
    write_recipe(recipe_directory, "middle", package=["true"], needs={"run": ["second", "first"]})
    write_recipe(recipe_directory, "app", package=["true"], needs={"build": ["first", "middle", "second"]})
    keys = set()
    for names in (["app"], ["first", "app"], ["second", "app"], ["app", "second", "first"]):
        plan = create_plan(*names, recipe_directory=recipe_directory, stack="debian-13")
        keys |= {component.key for component in plan.components if component.name == "app"}
    assert len(keys) == 1
    assert None not in keys


def test_onnxruntime_has_one_key_for_every_target():
    first_key, second_key = (
        create_plan("onnxruntime", arch=arch).components[-1].key for arch in ("gfx1030", "gfx1100")
    )
    assert first_key == second_key is not None


@pytest.mark.parametrize("kind", ["run", "build"])
def test_a_deep_dependency_graph_is_planned_in_polynomial_time(tmp_path, run_plan, kind):
    """Each component depends on the two before it, so the graph has over 10**8 paths."""
    names = [f"part{index}" for index in range(42)]
    for index, name in enumerate(names):
        write_recipe(
            tmp_path / "recipes", name, package=["true"], needs={kind: names[max(index - 2, 0) : index]}
        )
    assert [row["name"] for row in run_plan(name=names[-1])["components"]] == names
