"""A recipe's steps and prune rules, evaluated."""

from collections.abc import Sequence
from dataclasses import dataclass

from buildkit.catalog.catalog import Catalog
from buildkit.catalog.recipe import InputValue, PruneRule, SharedStep, Step
from buildkit.catalog.source import require_relative_path
from buildkit.catalog.yamlfile import Document, KeyPath
from buildkit.errors import InvalidInputError, suggest_closest_name
from buildkit.planning.expressions import Scope

_TYPES = {"text": str, "list": list, "map": dict}


@dataclass(frozen=True)
class PlannedStep:
    shell: str
    variables: dict[str, str]
    inputs: dict[str, str | list[str]]
    is_incremental: bool = False


@dataclass(frozen=True)
class PlannedPrune:
    pattern: str
    location: str


def _expand_input(value: InputValue, scope: Scope, location: str) -> str | list[str]:
    if isinstance(value, dict):
        return [
            f"{name}={scope.expand(text, location)}"
            for name, text in value.items()
            if not scope.evaluates_to_none(text, location)
        ]
    return (
        [scope.expand(text, location) for text in value]
        if isinstance(value, list)
        else scope.expand(value, location)
    )


def _expand_inputs(
    step: Step, shared_step: SharedStep, scope: Scope, document: Document, keys: KeyPath
) -> dict[str, str | list[str]]:
    for name in step.with_.keys() - shared_step.inputs.keys():
        location = document.locate(*keys, "with", name)
        raise InvalidInputError(
            f"{location}: {step.uses} has no input {name}", suggest_closest_name(name, shared_step.inputs)
        )
    inputs: dict[str, str | list[str]] = {}
    for name, declaration in shared_step.inputs.items():
        location = document.locate(*keys, "with", name)
        value = step.with_.get(name, declaration.default)
        if value is None:
            raise InvalidInputError(f"{location}: {step.uses} needs the input {name}")
        if not isinstance(value, _TYPES[declaration.type]):
            raise InvalidInputError(f"{location}: {name} must be a {declaration.type}")
        inputs[name.replace("-", "_")] = _expand_input(value, scope, location)
    return inputs


def plan_steps(
    catalog: Catalog, steps: Sequence[Step], recipe_scope: Scope, document: Document, *phase: str
) -> list[PlannedStep]:
    planned = []
    for index, step in enumerate(steps):
        keys: KeyPath = (*phase, index)
        scope = recipe_scope.narrow(step.when, document.locate(*keys, "when"))
        if scope is None:
            continue
        variables = scope.expand_variables(step.variables, document, *keys, "variables")
        if step.uses:
            shared_step = catalog.load_step(step.uses, document.locate(*keys, "uses"))
            inputs = _expand_inputs(step, shared_step, scope, document, keys)
            planned.append(PlannedStep(shared_step.run, variables, inputs, shared_step.incremental))
        else:
            planned.append(PlannedStep(step.run or "", variables, {}))
    return planned


def plan_prunes(rules: Sequence[PruneRule], recipe_scope: Scope, document: Document) -> list[PlannedPrune]:
    """A rule applies once for each target for which its `when` holds."""
    planned = {}
    for index, rule in enumerate(rules):
        location = document.locate("prune", index, "path")
        scope = recipe_scope.narrow(rule.when, document.locate("prune", index, "when"))
        for arch in scope.archs if scope else ():
            pattern = Scope((arch,), recipe_scope.version, recipe_scope.constants).expand(rule.path, location)
            try:
                planned[pattern] = PlannedPrune(require_relative_path(pattern), location)
            except ValueError as error:
                raise InvalidInputError(f"{location}: {error}") from None
    return list(planned.values())
