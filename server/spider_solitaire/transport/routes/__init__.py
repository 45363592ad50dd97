"""The core's HTTP routes. A route's function name is its operation id, and so is fixed."""

from collections.abc import Sequence

from fastapi import APIRouter

from ..feature import Feature
from . import games, players, sessions


def include_api(router: APIRouter, features: Sequence[Feature]) -> None:
    """Each part is included directly, since FastAPI matches a path anew at every level."""
    for part in (sessions.router, players.router, games.router, *(f.router for f in features)):
        router.include_router(
            part, prefix="/api/v1", generate_unique_id_function=lambda route: route.name
        )
