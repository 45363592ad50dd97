"""The one place where a game ends: by a win, by resigning, or because its contest is over."""

from functools import partial

from ...rules import SETS_TO_WIN
from ...storage.log import Entry
from .. import queries
from ..queries import Outcome
from ..state.change import Change, Effect
from ..state.live import LiveGame
from ..state.timeline import Timeline
from . import counting

_OUTCOME_OF_KIND: dict[str, Outcome] = {"resign": "resigned", "end": "ended"}


def resignation(live: LiveGame, player_id: str) -> Change | None:
    return None if live.timeline.is_over else Change("resign", player_id, running=False)


def ending(live: LiveGame) -> Change | None:
    return None if live.timeline.is_over else Change("end", running=False)


def outcome_of(before: Timeline, entry: Entry) -> Outcome | None:
    """How the next entry ends the game, if it does."""
    if entry.sets == SETS_TO_WIN and not before.is_over:
        return "won"
    return _OUTCOME_OF_KIND.get(entry.kind)


def effects_of_finish(
    live: LiveGame, before: Timeline, last: Entry, outcome: Outcome, *, is_late: bool
) -> list[Effect]:
    row = live.row
    finish = partial(queries.finish, game_id=row.id, outcome=outcome, now=last.at)
    if outcome != "won":
        return [finish, partial(counting.count_given_up, game=row, at=last.at)]
    count = partial(
        counting.count_won, game=row, last=last, undos=before.game.undos, is_late=is_late
    )
    return [finish, count, *live.mode.effects_of_win(row, last)]
