"""What the process that `forks.py` copies does once, so that no copy has to."""

import gc
from importlib import import_module

_MODULES = (
    "spider_solitaire.cli",
    "spider_solitaire.server",
    "httpx",
    "psycopg",
    "uvicorn.lifespan.on",
    "uvicorn.loops.uvloop",
    "uvicorn.protocols.http.httptools_impl",
)


def _prepare_the_web_client_once():
    """Joining and minifying the scripts is half of what is left of a server's start."""
    routes = import_module("spider_solitaire.transport.site.routes")
    prepare, usual_root = routes.Assets, routes.web_root()
    prepared = prepare(usual_root)
    for file in prepared.files.values():
        assert file.gzipped
    # Each fork has its own memory, so a site may add its files to these.
    routes.Assets = lambda root: prepared if root == usual_root else prepare(root)


def _prepare_the_routes_once():
    """FastAPI works out what each route depends on at the first request, which is slow too."""
    app, fastapi = import_module("spider_solitaire.app"), import_module("fastapi")
    prepared = fastapi.FastAPI(openapi_url=None).router
    app.include_api(prepared, app.FEATURES)
    assert list(fastapi.routing.iter_route_contexts(prepared.routes))
    app.include_api = lambda router, _: router.routes.extend(prepared.routes)


gc.disable()
for name in _MODULES:
    import_module(name)
_prepare_the_web_client_once()
_prepare_the_routes_once()
# A collection writes to every object that it walks, and a fork must then copy all those pages.
gc.freeze()
gc.enable()
