"""Builds the challenges' service and registers it."""

from ...core import Core
from ...games.events import GameFinished
from ...storage.lifecycle import TableRules
from ...transport.feature import Feature
from . import queries
from .mode import AttemptMode
from .previews import preview_of_challenge
from .reference import REFERENCE
from .routes import router
from .service import Challenges


def build(core: Core) -> list[object]:
    def review_rights(event: GameFinished) -> None:
        if event.challenge_id is not None:
            core.connections.review_rights_where(
                lambda live: live.row.challenge_id == event.challenge_id and live.room.watchers
            )

    core.modes.register("challenge", AttemptMode(core.store))
    core.lifecycle.add(
        TableRules("challenges", erase="cascade", merge="with_game"),
        TableRules(
            "challenge_results", erase="at_once", merge=queries.BOARD.merge, hidden_with_game=True
        ),
    )
    core.bus.subscribe(GameFinished, review_rights)
    core.moderation.results.append(queries.BOARD)
    return [Challenges(core)]


FEATURE = Feature(build, router, REFERENCE, previews={"/c/{challenge_id}": preview_of_challenge})
