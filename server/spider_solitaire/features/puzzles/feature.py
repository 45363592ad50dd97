"""Builds the puzzles' service and registers it."""

from ...core import Core
from ...storage.lifecycle import TableRules
from ...transport.feature import Feature
from . import queries
from .previews import preview_of_puzzle
from .reference import REFERENCE
from .routes import router
from .service import Puzzles


def build(core: Core) -> list[object]:
    # A player has at most one row for each shipped puzzle, so they can all go in one write.
    core.lifecycle.add(TableRules("puzzle_attempts", erase="at_once", merge=queries.merge_attempts))
    return [Puzzles(core.store)]


FEATURE = Feature(
    build,
    router,
    REFERENCE,
    previews=dict.fromkeys(("/puzzles", "/puzzles/{puzzle_id}"), preview_of_puzzle),
)
