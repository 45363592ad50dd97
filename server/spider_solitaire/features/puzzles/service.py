"""Hands out puzzles and rates the attempts at them."""

import random
import time
from collections.abc import Sequence
from datetime import date
from functools import cache

from ...protocol.commands import MoveCommand, command_json
from ...protocol.errors import Refusal
from ...protocol.players import Player
from ...protocol.puzzles import Goal, Puzzle, PuzzleVerdict
from ...protocol.state import ColumnState
from ...rules import Move
from ...runtime.wallclock import now_ms
from ...storage import Sql, Store
from . import queries
from .choosing import Ladder
from .collection import Entry, read_entries
from .judging import solves

# Ratings move slowly, so choosing by those of a few minutes ago is as good.
_LADDER_SECONDS = 300
# The puzzle of the day is for everybody, so it is neither a giveaway nor for experts.
_DAILY_RATINGS = range(1250, 1650)

_shipped = cache(read_entries)


@cache
def _daily_ids() -> list[str]:
    """Ids are hashes, so their order is as good as a shuffle."""
    entries = _shipped().values()
    return sorted(e.id for e in entries if e.suits < 4 and e.first_rating in _DAILY_RATINGS)


def entry_of(puzzle_id: str) -> Entry:
    if (entry := _shipped().get(puzzle_id)) is None:
        raise Refusal("not_found", "There is no puzzle with this id. Check the link.")
    return entry


def id_of_day(day: str) -> str:
    ids = _daily_ids()
    return ids[date.fromisoformat(day).toordinal() % len(ids)]


class Puzzles:
    """The shipped puzzles, with the ratings that this server's players have given them."""

    def __init__(self, store: Store, chance: random.Random | None = None) -> None:
        self._store, self._chance = store, chance or random.Random()
        # By suit count, or under None for all puzzles, each with the moment when it was made.
        self._ladders: dict[int | None, tuple[float, Ladder]] = {}

    async def get(self, puzzle_id: str) -> Puzzle:
        [puzzle] = await self._store.read(_described, [puzzle_id])
        return puzzle

    async def next_for(self, player_id: str | None, suits: int | None) -> Puzzle:
        def choose(sql: Sql) -> Puzzle:
            puzzle_id = self._ladder(sql, suits).next_for(sql, player_id, self._chance)
            if puzzle_id is None:
                raise Refusal("not_found", "You have tried every one of these puzzles.")
            return _described(sql, [puzzle_id])[0]

        return await self._store.read(choose)

    async def supply_for(
        self, player_id: str | None, suits: int | None, count: int
    ) -> list[Puzzle]:
        def choose(sql: Sql) -> list[Puzzle]:
            ids = self._ladder(sql, suits).supply_for(sql, player_id, count, self._chance)
            return sorted(_described(sql, ids), key=lambda puzzle: puzzle.rating)

        return await self._store.read(choose)

    async def attempt(self, player: Player, puzzle_id: str, moves: Sequence[Move]) -> PuzzleVerdict:
        entry = entry_of(puzzle_id)
        solved = solves(entry, moves)
        rating, change = await self._store.write(
            queries.record_attempt, player, entry, solved, now_ms()
        )
        solution = [MoveCommand.model_validate(command_json(move)) for move in entry.solution]
        return PuzzleVerdict(solved=solved, solution=solution, rating=rating, rating_change=change)

    def _ladder(self, sql: Sql, suits: int | None) -> Ladder:
        made_at, ladder = self._ladders.get(suits, (0, None))
        if ladder is None or time.monotonic() - made_at > _LADDER_SECONDS:
            entries = (each for each in _shipped().values() if suits in (None, each.suits))
            ladder = Ladder(entries, queries.all_ratings(sql))
            self._ladders[suits] = time.monotonic(), ladder
        return ladder


def _described(sql: Sql, ids: Sequence[str]) -> list[Puzzle]:
    entries = [entry_of(puzzle_id) for puzzle_id in ids]
    learned = queries.ratings_of(sql, ids)
    return [
        Puzzle(
            id=entry.id,
            suits=entry.suits,
            rating=round(learned.get(entry.id, entry.first_rating)),
            columns=[ColumnState(down=down, up=list(up)) for down, up in entry.table.columns],
            goal=Goal(kind=entry.kind, moves=len(entry.solution)),
        )
        for entry in entries
    ]
