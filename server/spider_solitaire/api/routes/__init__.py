"""The HTTP API. A route's function name is its operation id, and so part of the contract."""

from fastapi import APIRouter

from . import advice, daily, files, gallery, games, players, races, sessions, sharing


def api_router() -> APIRouter:
    router = APIRouter(prefix="/api/v1", generate_unique_id_function=lambda route: route.name)
    for module in (sessions, players, games, files, advice, sharing, races, daily, gallery):
        router.include_router(module.router)
    return router
