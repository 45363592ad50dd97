"""Builds the service for game files, and registers the kinds of game that they make."""

from ...core import Core
from ...games.modes import SOLO
from ...transport.feature import Feature
from .reference import REFERENCE
from .routes import router
from .service import GameFiles


def build(core: Core) -> list[object]:
    for kind in ("import", "guess"):
        core.modes.register(kind, SOLO)
    return [GameFiles(core.store, core.games, core.players, core.limits, core.settings)]


FEATURE = Feature(build, router, REFERENCE)
