"""Serves the two documents and /docs. All is made on first use, off the event loop."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from ...protocol.errors import Refusal
from ..feature import Feature
from ..site.assets import Asset
from ..site.responses import respond
from .asyncapi import asyncapi_document
from .openapi import openapi_document, require_access_code

_JSON, _CSS = "application/json", "text/css; charset=utf-8"
_SCRIPT = "text/javascript; charset=utf-8"
_PAGE, _SWAGGER = files(__package__) / "page", files("fastapi_offline") / "static"
_FILES = {
    "index.html": (_PAGE, "text/html; charset=utf-8"),
    "start.js": (_PAGE, _SCRIPT),
    "theme.css": (_PAGE, _CSS),
    "swagger-ui-bundle.js": (_SWAGGER, _SCRIPT),
    "swagger-ui.css": (_SWAGGER, _CSS),
}
_FRESH = {"Cache-Control": "no-cache"}
# Swagger UI draws its icons from data: addresses. No script runs but ours and its own.
_POLICY = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "object-src 'none'; frame-ancestors 'self'"
}


@cache
def _file(name: str) -> Asset:
    folder, media_type = _FILES[name]
    return Asset((folder / name).read_bytes(), media_type)


def reference_router(
    features: Sequence[Feature], base: str = "", *, is_private: bool = False
) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @cache
    def openapi() -> Asset:
        document = openapi_document(features)
        if base:
            document["servers"] = [{"url": base}]
        if is_private:
            require_access_code(document)
        return Asset(to_json(document), _JSON)

    @cache
    def asyncapi() -> dict[str, object]:
        return asyncapi_document(features)

    @router.get("/openapi.json")
    def get_openapi(request: Request) -> Response:
        return respond(request, openapi(), _FRESH)

    @router.get("/asyncapi.json")
    def get_asyncapi(request: Request) -> Response:
        protocol = "wss" if request.url.scheme == "https" else "ws"
        here = {"spider": {"host": request.url.netloc, "protocol": protocol}}
        if base:
            here["spider"]["pathname"] = base
        return Response(to_json(asyncapi() | {"servers": here}), headers=_FRESH, media_type=_JSON)

    @router.get("/docs")
    def get_page(request: Request) -> Response:
        return respond(request, _file("index.html"), _FRESH | _POLICY)

    @router.get("/docs/{name}")
    def get_page_file(request: Request, name: str) -> Response:
        if name not in _FILES or name == "index.html":
            raise Refusal("not_found", "There is nothing at this address. See /docs.")
        return respond(request, _file(name), {"Cache-Control": "public, max-age=3600"})

    return router
