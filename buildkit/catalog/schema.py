"""JSON schemas of the files that users write, for their editors."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from buildkit.catalog.recipe import Recipe, SharedStep
from buildkit.catalog.stack import Stack
from buildkit.catalog.target import TargetTable
from buildkit.catalog.yamlfile import Model

MODELS_BY_KIND: dict[str, type[Model]] = {
    "recipe": Recipe,
    "stack": Stack,
    "step": SharedStep,
    "targets": TargetTable,
}


class _EditorSchemaGenerator(GenerateJsonSchema):
    """To buildkit every scalar is text. An editor takes 6.10 for a number, and an empty value for null."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        text = super().str_schema(schema)
        if "pattern" in text:
            text["pattern"] += r"|\$\{\{"
        return text | {"type": ["string", "number", "boolean"]}

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        return {"enum": [*schema["expected"], *(int(text) for text in schema["expected"] if text.isdigit())]}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return {"anyOf": [self.generate_inner(schema["schema"]), {"type": "null"}]}

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def build_json_schema(kind: str) -> dict[str, Any]:
    return {
        "$schema": _EditorSchemaGenerator.schema_dialect,
        **MODELS_BY_KIND[kind].model_json_schema(schema_generator=_EditorSchemaGenerator),
    }
