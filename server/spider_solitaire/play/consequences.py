"""What else changes with a log entry. It is written in the same transaction, so exactly once."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from ..rules import SETS_TO_WIN
from ..storage import Sql, daily, games, last_played, stats
from ..storage.games import GameRow, Outcome
from ..storage.log import Entry
from .timeline import Timeline, action_in
from .wallclock import day_of

Effect: TypeAlias = Callable[[Sql], None]

_COUNTED_KINDS = ("deal", "race", "daily")
_GIVING_UP: dict[str, Outcome] = {"resign": "resigned", "end": "ended"}


def effects_of(row: GameRow, before: Timeline, entry: Entry) -> list[Effect]:
    effects: list[Effect] = []
    if entry.moves and not before.commands and row.kind in _COUNTED_KINDS and not before.shared:
        effects.append(partial(stats.count_played, game=row))
    if entry.moves and not before.commands and row.kind in last_played.DEALT_KINDS:
        effects.append(partial(last_played.mark_begun, game_id=row.id, now=entry.at))
    if row.listed and action_in(entry) is not None:
        minute = games.end_of_minute
        if minute(entry.at) != minute(before.last_command_at):
            effects.append(partial(games.note_activity, game_id=row.id, now=entry.at))
    if entry.sets == SETS_TO_WIN and not before.is_over:
        effects.append(partial(games.finish, game_id=row.id, outcome="won", now=entry.at))
        effects.append(partial(stats.count_won, game=row, last=entry))
        if row.ranked and row.day == day_of(entry.at):
            effects.append(partial(daily.rank_win, last=entry))
    elif outcome := _GIVING_UP.get(entry.kind):
        effects.append(partial(games.finish, game_id=row.id, outcome=outcome, now=entry.at))
        effects.append(partial(stats.count_given_up, game=row))
    elif entry.kind == "join":
        effects.append(partial(stats.uncount, game=row))
    elif entry.kind == "unshare":
        effects.append(partial(games.unseat_partners, game=row))
    return effects
