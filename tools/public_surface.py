"""List, a fact a line, everything that a program may depend on.

At a release, `uv run python -m tools.public_surface URL > tests/fixtures/surface-vN.txt` freezes
the part of the list that the user docs show. tests/released/test_surface.py fails when a frozen
line is no longer true.
"""

import argparse
import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import httpx
from prometheus_client.parser import text_string_to_metric_families
from pydantic import BaseModel

from spider_solitaire import bots, cli, client
from spider_solitaire.settings import Settings

Json = dict[str, Any]

ROOT = Path(__file__).parents[1]
USER_DOCS = ("README.md", "docs/players/*", "docs/hosts/*", "docs/programmers/*")


def surface(url: str) -> set[str]:
    with httpx.Client(base_url=url, trust_env=False) as http:
        return {
            *routes(http.get("/openapi.json").json()),
            *messages(http.get("/asyncapi.json").json()),
            *metrics(http.get("/metrics").text),
            *commands(),
            *(f"setting SPIDER_{name.upper()}" for name in Settings.model_fields),
            *python_names(),
        }


def documented(facts: set[str], docs: str) -> set[str]:
    """Leave out the facts about Python names that `docs` never show as code.

    The API's documents, `--help` and the table of settings show everything else.
    """
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`\n]+`", docs))
    shown = {*re.findall(r"\w+", code), "__init__", "__enter__"}

    def is_shown(fact: str) -> bool:
        found = re.match(r"(?:client|bots) ([\w.]+)(?: takes (\w+)| is a (\w+))?", fact)
        names = re.findall(r"\w+", " ".join(found.groups(""))) if found else []
        # Programs catch the errors, and never make them.
        is_constructor = "__init__" in names and not names[0].endswith("Client")
        return shown.issuperset(names) and not is_constructor

    return set(filter(is_shown, facts))


def routes(document: Json) -> Iterator[str]:
    schemas = _Schemas(document)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"route {operation['operationId']}"
            yield f"{route} is {method.upper()} {path}"
            # Generated clients have a module for each tag.
            yield from (f"{route} is tagged {tag}" for tag in operation["tags"])
            parameters = operation.get("parameters", [])
            required = sorted(each["name"] for each in parameters if each.get("required"))
            yield f"{route} requires only {required}"
            for each in parameters:
                yield from schemas.facts(f"{route} {each['in']} {each['name']}", each["schema"])
            body = operation.get("requestBody", {})
            if not body.get("required"):
                yield f"{route} needs no body"
            for content in body.get("content", {}).values():
                yield from schemas.facts(f"{route} body", content["schema"], is_input=True)
            for status, response in operation["responses"].items():
                yield f"{route} answers {status}"
                for content in response.get("content", {}).values():
                    yield from schemas.facts(f"{route} {status}", content["schema"])


def messages(document: Json) -> Iterator[str]:
    schemas = _Schemas(document)
    for name, channel in document["channels"].items():
        yield f"socket {name} is {channel['address']}"
        for parameter in channel["bindings"]["ws"]["query"]["properties"]:
            yield f"socket {name} query {parameter}"
    for name, operation in document["operations"].items():
        for message in operation["messages"]:
            payload = document["components"]["messages"][_last_part(message["$ref"])]["payload"]
            is_input = operation["action"] == "receive"
            yield from schemas.facts(f"socket {name}", payload, is_input=is_input)


def metrics(text: str) -> Iterator[str]:
    for family in text_string_to_metric_families(text):
        if family.name.startswith("spider_"):
            yield f"metric {family.name} is a {family.type}"


def commands() -> Iterator[str]:
    parse_args = patch.object(
        argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit
    )
    with parse_args as called, suppress(SystemExit):
        cli.main([])
    return _arguments("spider", called.call_args.args[0])


def python_names() -> Iterator[str]:
    yield from (f"bots {name}" for name in bots.__all__)
    for name in client.__all__:
        yield f"client {name}"
        value = getattr(client, name)
        if inspect.isfunction(value):
            yield from _parameters(name, value)
        elif inspect.isclass(value):
            yield from _members(name, value)


class _Schemas:
    """Generated clients name their classes after the schemas, so those names are facts too."""

    def __init__(self, document: Json) -> None:
        self._named, self._seen = document["components"]["schemas"], set[tuple[str, bool]]()

    def facts(self, place: str, schema: Json, *, is_input: bool = False) -> Iterator[str]:
        if "$ref" in schema:
            name = _last_part(schema["$ref"])
            yield f"{place} is {name}"
            if (name, is_input) not in self._seen:
                self._seen.add((name, is_input))
                yield from self.facts(f"schema {name}", self._named[name], is_input=is_input)
        if "type" in schema:
            yield f"{place} is {schema['type']}"
        constant = [schema["const"]] if "const" in schema else []
        for word in (*schema.get("enum", ()), *schema.get("x-extensible-enum", ()), *constant):
            yield f"{place} may be {word}"
        for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
            yield from self.facts(place, option, is_input=is_input)
        if "items" in schema:
            yield from self.facts(f"{place}[]", schema["items"], is_input=is_input)
        for name, field in schema.get("properties", {}).items():
            yield f"{place}.{name}"
            yield from self.facts(f"{place}.{name}", field, is_input=is_input)
        required = sorted(schema.get("required", ()))
        if not is_input:
            yield from (f"{place}.{name} is always there" for name in required)
        elif "properties" in schema:
            yield f"{place} requires only {required}"


def _last_part(reference: str) -> str:
    return reference.rpartition("/")[2]


def _arguments(command: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    yield f"command {command}"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from _arguments(f"{command} {name}", subparser)
            continue
        for name in action.option_strings or [action.dest]:
            yield f"command {command} {name}"
            yield from (f"command {command} {name} may be {each}" for each in action.choices or ())


def _members(name: str, kind: type) -> Iterator[str]:
    if issubclass(kind, BaseModel):
        yield from (f"client {name}.{field}" for field in kind.model_fields)
        return
    if is_dataclass(kind):
        yield from (f"client {name}.{field.name}" for field in fields(kind))
    ours = [base for base in kind.__mro__ if base.__module__.startswith("spider_solitaire")]
    for base in ours:
        if base.__name__ in client.__all__:
            yield f"client {name} is a {base.__name__}"
        for member in (*vars(base), *inspect.get_annotations(base)):
            # These come from a client, so their constructors are private.
            is_handed_out = name.removeprefix("Async") in ("Game", "Race", "Tournament")
            is_built_by_users = member == "__init__" and not is_handed_out
            if not member.startswith("_") or member == "__enter__" or is_built_by_users:
                yield f"client {name}.{member}"
                if inspect.isfunction(method := getattr(kind, member, None)):
                    yield from _parameters(f"{name}.{member}", method)


def _parameters(name: str, function: Any) -> Iterator[str]:
    parameters = inspect.signature(function).parameters.values()
    for index, each in enumerate(parameters):
        yield f"client {name} takes {each.name}"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"client {name} takes {each.name} at {index}"
    required = [each.name for each in parameters if each.default is each.empty]
    yield f"client {name} requires only {required}"


if __name__ == "__main__":
    pages = [page.read_text("utf-8") for pattern in USER_DOCS for page in ROOT.glob(pattern)]
    print(*sorted(documented(surface(sys.argv[1]), "\n".join(pages))), sep="\n")
