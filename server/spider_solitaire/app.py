"""Puts the core, the features and the transport together."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.types import ASGIApp

from .core import Core
from .features import FEATURES
from .settings import Settings
from .storage import Store
from .transport import health
from .transport.base_path import UnderBasePath
from .transport.cors import CrossOrigin
from .transport.gate import Gate
from .transport.guard import Guard
from .transport.problems import answer_failures_as_problems
from .transport.reference.routes import reference_router
from .transport.routes import include_api
from .transport.site import Facts, Site
from .transport.site.previews import previewer_for
from .transport.sockets import SocketsFirst, socket_kinds

logger = logging.getLogger(__name__)


def create_app(settings: Settings, store: Store) -> ASGIApp:
    """The application owns the store from here on, and closes it when it stops."""
    core, base = Core(settings, store), settings.base_path

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        access = "private" if settings.access_code else "open"
        logger.info(
            "starting", extra={"store": store.name, "node": store.bus.node_id, "access": access}
        )
        await core.start()
        try:
            yield
        finally:
            await core.stop()
            logger.info("stopped")

    app = FastAPI(
        title="Spider", version=version("spider-solitaire"), lifespan=lifespan, openapi_url=None
    )
    services = [core, *(service for feature in FEATURES for service in feature.build(core))]
    app.state.services = {type(service): service for service in services}
    site = Site(
        previewer_for(FEATURES),
        base=base,
        name=settings.site_name,
        generated_names=settings.names == "generated",
        pages_off={path for feature in FEATURES for path in feature.pages_off(settings)},
        facts=Facts.of(settings, has_solver=core.solver.enabled),
    )
    # Routes are tried in order, and a first visit asks for some eighty files.
    app.include_router(site.assets_router)
    include_api(app.router, FEATURES)
    app.include_router(health.router)
    app.include_router(reference_router(FEATURES, base, is_private=bool(settings.access_code)))
    app.include_router(site.router)
    app.add_middleware(Guard, limits=core.limits, max_body_bytes=settings.max_body_bytes)
    app.add_middleware(CrossOrigin)
    answer_failures_as_problems(app, site.not_found)
    served: ASGIApp = SocketsFirst(app, socket_kinds(FEATURES))
    if settings.access_code:
        served = Gate(served, core)
    return UnderBasePath(served, base) if base else served
