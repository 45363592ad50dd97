"""The AsyncAPI document, from the models that the sockets read and write."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, get_args

from pydantic import BaseModel

from ..feature import Feature, SocketKind
from ..sockets import socket_kinds
from .examples import all_examples
from .schemas import SCHEMAS, Json, published, schemas_of

_DESCRIPTION = """\
Every message is JSON in a text frame. Anyone may listen. A player is known by the `Authorization`
header, by an `auth` message, or by the cookie on the server's own pages; a token never goes in a
URL. A refused message is answered with an `error`, and the socket stays open. A refused connection
gets an `error` and is closed with 4000 plus the HTTP status, such as 4404. After any other close,
reconnect. Ignore any message type, field or word that you do not know.
"""


def asyncapi_document(features: Sequence[Feature]) -> Json:
    sockets, examples = socket_kinds(features), all_examples(each.reference for each in features)
    unions = [union for each in sockets for union in (each.from_server, each.from_client)]
    schemas = schemas_of(*unions)
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Spider's sockets",
            "version": version("spider-solitaire"),
            "description": _DESCRIPTION,
        },
        "defaultContentType": "application/json",
        "servers": {"spider": {"host": "localhost:8000", "protocol": "ws"}},
        "channels": {socket.name: _channel(socket) for socket in sockets},
        # An action is the server's own, so it receives what a client sends.
        "operations": {
            f"{action}_{socket.name}_messages": _operation(action, socket.name, union)
            for socket in sockets
            for action, union in (("send", socket.from_server), ("receive", socket.from_client))
        },
        "components": {
            "messages": {model.__name__: _message(model, examples) for model in _models(*unions)},
            "schemas": {name: _draft_7(published(schema)) for name, schema in schemas.items()},
        },
    }


def socket_summary(features: Sequence[Feature]) -> str:
    """Markdown, for the page that shows the OpenAPI document."""
    parts = [_DESCRIPTION]
    for socket in socket_kinds(features):
        rows = [
            f"| {sender} | {', '.join(f'`{word}`' for word in _types(model))} | {_summary(model)} |"
            for sender, union in (("server", socket.from_server), ("client", socket.from_client))
            for model in _models(union)
        ]
        table = "\n".join(["| From | Type | Meaning |", "|---|---|---|", *rows])
        parts.append(f"### {socket.address}\n\n{socket.description}\n\n{table}\n")
    return "\n".join(parts)


def _models(*unions: Any) -> list[type[BaseModel]]:
    return [model for union in unions for model in get_args(get_args(union)[0])]


def _types(model: type[BaseModel]) -> tuple[str, ...]:
    return get_args(model.model_fields["type"].annotation)


def _summary(model: type[BaseModel]) -> str:
    return (model.__doc__ or "").partition("\n")[0]


def _channel(socket: SocketKind) -> Json:
    query = {"type": "object", "properties": dict(socket.query)}
    names = (model.__name__ for model in _models(socket.from_server, socket.from_client))
    return {
        "address": socket.address,
        "description": socket.description,
        "parameters": {f"{socket.name}_id": {"description": f"The {socket.name}'s `id`."}},
        "bindings": {"ws": {"method": "GET", "query": query, "bindingVersion": "0.1.0"}},
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in names},
    }


def _operation(action: str, channel: str, union: Any) -> Json:
    place = f"#/channels/{channel}"
    return {
        "action": action,
        "summary": f"What {'the server' if action == 'send' else 'a client'} sends.",
        "channel": {"$ref": place},
        "messages": [{"$ref": f"{place}/messages/{model.__name__}"} for model in _models(union)],
    }


def _message(model: type[BaseModel], examples: Json) -> Json:
    name = model.__name__
    return {
        "name": name,
        "summary": _summary(model),
        "payload": {"$ref": SCHEMAS + name},
        "examples": [{"payload": examples[name]}],
    }


def _draft_7(schema: Any) -> Any:
    """AsyncAPI gives OpenAPI's `discriminator` another shape, and `oneOf` does without it."""
    if isinstance(schema, dict):
        return {key: _draft_7(value) for key, value in schema.items() if key != "discriminator"}
    return [_draft_7(each) for each in schema] if isinstance(schema, list) else schema
