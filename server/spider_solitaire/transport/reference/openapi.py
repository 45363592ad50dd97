"""The OpenAPI document: what FastAPI reads from the routes, with our errors and examples."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from itertools import groupby
from typing import Any

from fastapi import APIRouter
from fastapi.dependencies.models import Dependant
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts

from ...protocol.errors import ErrorCode, Problem, Refusal, status_of
from ...protocol.players import ACCESS_HEADER
from ..callers import Contestant, Me, ViewerId
from ..feature import Feature, Reference
from ..routes import include_api
from .asyncapi import socket_summary
from .examples import DETAILS, GAME_ID, all_examples
from .schemas import (
    SCHEMAS,
    Json,
    content_of,
    example_references,
    published,
    published_name,
    schemas_of,
)

_DESCRIPTION = """\
Play, watch and race Spider Solitaire. The browser uses this API and no other.

1. `POST /api/v1/sessions` gives a token. Send it as `Authorization: Bearer TOKEN`; this page does
   that for you once you have tried the route.
2. `POST /api/v1/games` deals a game, and its `state.targets` lists every legal move.
3. `POST /api/v1/games/{game_id}/commands` plays one.

A card is a rank of `A23456789TJQK` and a suit of `SHDC`, such as `TS`. Columns count from 0, cards
are listed deepest first, and times are in milliseconds. An error is `application/problem+json`
with a stable `code`, and a refused request changes nothing. Within `/api/v1` nothing is removed or
renamed, but ignore any field, word or message that you do not know.

A private server answers 403 `access_required` until its code comes in an `X-Access-Code` header.

The sockets are listed at the end, and specified in [asyncapi.json](asyncapi.json).
"""
_TAGS = {
    "players": "Sessions, and what belongs to you.",
    "games": "Starting, reading and playing games.",
}
_PATH_PARAMETERS: dict[str, tuple[str, object]] = {
    "game_id": ("The game's `id`, which is also the end of its link.", GAME_ID),
    "device_id": ("An `id` from `GET /me/devices`.", "3f9c1a7be2d04c58"),
}
_SUCCESSES = {"200": "OK", "201": "Created", "204": "Done, with no body"}
_REFUSALS = {
    401: "The token is missing or not known",
    403: "You may not do this",
    404: "There is no such thing",
    409: "It cannot be done in the present state",
    413: "Past a limit on size",
    422: "The request is malformed",
    429: "Past a limit on rate",
    503: "The store or the solver cannot be used just now",
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


def openapi_document(features: Sequence[Feature]) -> Json:
    include_api(router := APIRouter(), features)
    routes, references = router.routes, [each.reference for each in features]
    tags, path_parameters = dict(_TAGS), dict(_PATH_PARAMETERS)
    for reference in references:
        tags |= reference.tags
        path_parameters |= reference.path_parameters
    document = get_openapi(
        title="Spider",
        version=version("spider-solitaire"),
        description=_DESCRIPTION,
        routes=routes,
        separate_input_output_schemas=True,
    )
    dependants = {route.name: route.dependant for route in iter_route_contexts(routes)}
    for methods in document["paths"].values():
        for operation in methods.values():
            _complete(operation, dependants[operation["operationId"]], path_parameters)

    problems = [problem for reference in references for problem in reference.problems]
    schemas = document["components"]["schemas"] | schemas_of(Problem, *problems)
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    document["components"] = {
        "schemas": {published_name(name): published(schemas[name]) for name in sorted(schemas)},
        "examples": {
            name: {"value": value} for name, value in _examples(document, references).items()
        },
        "securitySchemes": {
            "token": {"type": "http", "scheme": "bearer", "description": "A session's token."},
            "admin": {"type": "http", "scheme": "bearer", "description": "`SPIDER_ADMIN_TOKEN`."},
        },
    }
    tags["sockets"] = socket_summary(features)
    document["tags"] = [{"name": name, "description": text} for name, text in tags.items()]
    return document


def require_access_code(document: Json) -> None:
    """On a private server, so that /docs and generated clients ask for the code."""
    scheme = {"type": "apiKey", "in": "header", "name": ACCESS_HEADER}
    document["components"]["securitySchemes"]["access_code"] = scheme
    for methods in document["paths"].values():
        for operation in methods.values():
            ways = operation["security"] or [{}]
            operation["security"] = [way | {"access_code": []} for way in ways]


def _complete(
    operation: Json, dependant: Dependant, path_parameters: dict[str, tuple[str, object]]
) -> None:
    operation["summary"] = operation["summary"].capitalize().replace(" qr ", " QR ")
    # Only these dependencies look at the token, so the document cannot disagree with the route.
    needs_token, takes_token = _depends_on(dependant, Me), _depends_on(dependant, ViewerId)
    security: list[Json] = [{"token": []}] if needs_token else [{}, {"token": []}] * takes_token
    operation.setdefault("security", security)

    parameters = operation.get("parameters", [])
    for parameter in parameters:
        parameter["schema"] = published(_not_null(parameter["schema"]))
        parameter["schema"].pop("description", None)
        if parameter["in"] == "path":
            parameter["description"], parameter["example"] = path_parameters[parameter["name"]]

    if "requestBody" in operation:
        _illustrate(operation["requestBody"]["content"]["application/json"])
    responses = operation["responses"]
    responses.pop("422", None)
    for status, response in responses.items():
        if response["description"] == "Successful Response":
            response["description"] = _SUCCESSES[status]
        for content in response.get("content", {}).values():
            _illustrate(content)

    codes: list[ErrorCode] = [*operation.pop("x-refuses", ()), "rate_limited", "unavailable"]
    if needs_token or takes_token:
        codes.append("unauthenticated")
    if _depends_on(dependant, Contestant):
        codes.append("forbidden")
    if any(parameter["in"] == "path" for parameter in parameters):
        codes.append("not_found")
    if "requestBody" in operation:
        codes += ["too_large", "invalid"]
    if any(not parameter["name"].endswith("_id") for parameter in parameters):
        codes.append("invalid")
    for status, group in groupby(sorted(dict.fromkeys(codes), key=status_of), status_of):
        responses[str(status)] = _refusal(status, list(group))
    if problem := operation.pop("x-invalid", None):
        content = content_of(problem)
        # A header can be at fault too, and then the answer is a plain one.
        if any(parameter["in"] == "header" for parameter in parameters):
            content["schema"] = {"anyOf": [content["schema"], content_of("Problem")["schema"]]}
        responses["422"]["content"] = {"application/problem+json": content}


def _depends_on(dependant: Dependant, annotated: Any) -> bool:
    wanted = annotated.__metadata__[0].dependency
    return dependant.call is wanted or any(
        _depends_on(each, annotated) for each in dependant.dependencies
    )


def _not_null(schema: Json) -> Json:
    """A query or a body that may be left out is not thereby one that may be `null`."""
    if "anyOf" not in schema:
        return schema
    [only] = (option for option in schema["anyOf"] if option != {"type": "null"})
    return dict(only)


def _illustrate(content: Json) -> None:
    schema = content["schema"] = published(_not_null(content["schema"]))
    names = (each["$ref"].removeprefix(SCHEMAS) for each in schema.get("oneOf", [schema]))
    content["examples"] = example_references(*names)


def _refusal(status: int, codes: list[ErrorCode]) -> Json:
    content = {"schema": {"$ref": SCHEMAS + "Problem"}, "examples": example_references(*codes)}
    return {
        "description": f"{_REFUSALS[status]}: {', '.join(f'`{code}`' for code in codes)}",
        **({"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {}),
        "content": {"application/problem+json": content},
    }


def _examples(document: Json, references: list[Reference]) -> Json:
    """Those that some route shows."""
    known = all_examples(references)
    for code, detail in DETAILS.items():
        known[code] = Refusal(code, detail).problem().model_dump()
    return {name: known[name] for name in sorted(set(_shown(document["paths"])))}


def _shown(part: Json) -> Iterator[str]:
    for key, value in part.items():
        if isinstance(value, dict):
            yield from value if key == "examples" else _shown(value)
