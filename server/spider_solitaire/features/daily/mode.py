"""How a game of the daily deal differs from a solo game."""

from collections.abc import Sequence
from functools import partial

from ...games.queries import GameRow
from ...games.state.change import Effect
from ...games.state.modes import NO_CONTEST, Contest, Mode
from ...runtime.calendar import Calendar
from ...runtime.wallclock import now_ms
from ...storage import Store
from ...storage.log import Entry
from . import queries


class PastDealMode(Mode):
    """A day's deal that was begun after that day. It is not ranked."""

    is_dealt = True
    is_solo = can_be_local = False


class AttemptMode(Mode):
    """A player's one ranked attempt. Until the day ends, only those who have finished see it."""

    is_dealt = is_contest = True
    is_solo = can_be_local = False

    def __init__(self, store: Store, calendar: Calendar) -> None:
        self._store, self._calendar = store, calendar

    async def contest(self, row: GameRow, viewer_ids: Sequence[str]) -> Contest:
        if row.day is None or now_ms() >= self._calendar.end_of(row.day):
            return NO_CONTEST
        key = (row.day, row.suits)
        return Contest(
            is_on=True,
            # A hint that a watcher took could be passed on, and would leave the attempt unmarked.
            watchers_get_hints=False,
            faces_public=False,
            admitted=await self._store.read(queries.BOARD.finished_among, key, viewer_ids),
            why_no_hints="in today's daily attempt they are only for its player",
            closed_until="the daily deal's day ends",
        )

    def effects_of_win(self, row: GameRow, last: Entry) -> list[Effect]:
        is_on_the_day = row.day == self._calendar.day_of(last.at)
        rank = partial(
            queries.BOARD.rank_win, game_id=row.id, time_ms=last.elapsed_ms, moves=last.moves
        )
        return [rank] if is_on_the_day else []
