"""Builds the daily deal's service and registers it."""

from ...core import Core
from ...games.events import GameFinished
from ...storage.lifecycle import TableRules
from ...transport.feature import Feature
from . import queries
from .marks import Marks
from .mode import AttemptMode, PastDealMode
from .previews import preview_of_day
from .reference import REFERENCE
from .routes import router
from .service import DailyDeals


def build(core: Core) -> list[object]:
    def review_rights(event: GameFinished) -> None:
        # Thousands may play a day's deal, and a finish matters only where somebody watches.
        if event.day is not None:
            core.connections.review_rights_where(
                lambda live: live.row.day == event.day and live.room.watchers
            )

    attempt, past_deal = AttemptMode(core.store, core.calendar), PastDealMode()
    core.modes.register("daily", lambda row: attempt if row.ranked else past_deal)
    core.lifecycle.add(
        TableRules(
            "daily_attempts", erase="at_once", merge=queries.BOARD.merge, hidden_with_game=True
        )
    )
    core.bus.subscribe(GameFinished, review_rights)
    deals = DailyDeals(
        core.store, core.games, core.creator, core.players, core.solver, core.calendar
    )
    core.moderation.lists.append(deals.public_items)
    core.moderation.results.append(queries.BOARD)
    return [deals, Marks(core.store, deals, core.solver, core.limits)]


FEATURE = Feature(
    build, router, REFERENCE, previews=dict.fromkeys(("/daily", "/daily/{day}"), preview_of_day)
)
