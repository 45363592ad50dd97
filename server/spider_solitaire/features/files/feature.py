"""Builds the service for game files, and registers the kinds of game that they make."""

from ...core import Core
from ...games.state.modes import SOLO, Mode
from ...transport.feature import Feature
from .reference import REFERENCE
from .routes import router
from .service import GameFiles


class _GuessMode(Mode):
    can_be_local = False  # a correction changes its cards, so no copy of them stays true
    restarts_as_itself = True


def build(core: Core) -> list[object]:
    core.modes.register("import", SOLO)
    core.modes.register("guess", _GuessMode())
    return [GameFiles(core.store, core.games, core.players, core.limits, core.settings)]


FEATURE = Feature(build, router, REFERENCE)
