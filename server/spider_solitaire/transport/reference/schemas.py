"""Turns pydantic's JSON Schemas into the ones that both documents publish."""

import re
from typing import Any, TypeAlias

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

Json: TypeAlias = dict[str, Any]

SCHEMAS = "#/components/schemas/"
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")


def schemas_of(*types: Any) -> Json:
    """The named schemas of these types, and of all that they hold."""
    mode: JsonSchemaMode = "serialization"
    adapters = [(index, mode, TypeAdapter(each)) for index, each in enumerate(types)]
    _, shared = TypeAdapter.json_schemas(adapters, ref_template=SCHEMAS + "{model}")
    return dict(shared["$defs"])


def published_name(name: str) -> str:
    return re.sub(r"Page_(\w+)_$", r"\1Page", name)


def published(schema: Json) -> Json:
    """Without the titles that only repeat a name, and with growing lists of words left open."""
    result: Json = {}
    for keyword, value in schema.items():
        if keyword == "properties":
            result[keyword] = {name: published(each) for name, each in value.items()}
        elif keyword in ("anyOf", "oneOf"):
            result[keyword] = [published(each) for each in value]
        elif keyword == "items":
            result[keyword] = published(value)
        elif keyword == "$ref":
            result[keyword] = published_name(value)
        elif keyword in _BOUNDS:
            result[keyword] = int(value)
        elif keyword != "title":
            result[keyword] = value
    # A closed enum would make a generated client fail on the first word that we add.
    if result.pop("x-extensible", False):
        words = result.pop("enum", None) or [result.pop("const")]
        listed = f"One of {', '.join(f'`{word}`' for word in words)}; more may be added."
        result["description"] = f"{result.get('description', '')} {listed}".strip()
        result["x-extensible-enum"] = words
    return result


def example_references(*names: str) -> Json:
    return {name: {"$ref": f"#/components/examples/{name}"} for name in names}


def content_of(name: str) -> Json:
    return {"schema": {"$ref": SCHEMAS + name}, "examples": example_references(name)}
