"""Chooses puzzles that suit a player, at a cost that does not grow with the server's history."""

import random
from bisect import bisect
from collections.abc import Iterable, Mapping

from ...players import ratings
from ...players.skill import Skill, opponent_for_chance
from ...storage.sql import Sql
from . import queries
from .collection import Entry

CHANCE_TO_SOLVE = 2 / 3
# The next puzzle is drawn from this many of the nearest, so that players get different ones.
_NEIGHBOURS = 120
_DRAWS = 24
# A device's supply reaches this far either way, because a rating moves while it is offline.
_SUPPLY_REACH = 300


class Ladder:
    """Puzzles in the order of their ratings."""

    def __init__(self, entries: Iterable[Entry], learned: Mapping[str, float]) -> None:
        rungs = sorted((learned.get(each.id, each.first_rating), each.id) for each in entries)
        self._ratings = [rating for rating, _ in rungs]
        self._ids = [puzzle_id for _, puzzle_id in rungs]

    def next_for(self, sql: Sql, player_id: str | None, chance: random.Random) -> str | None:
        """None once the player has tried them all."""
        target = _target_for(sql, player_id)
        last_start = max(0, len(self._ids) - _NEIGHBOURS)
        start = min(max(0, bisect(self._ratings, target) - _NEIGHBOURS // 2), last_start)
        near = self._ids[start : start + _NEIGHBOURS]
        drawn = chance.sample(near, min(_DRAWS, len(near)))
        tried = queries.tried(sql, player_id, drawn) if player_id else set()
        if untried := [puzzle_id for puzzle_id in drawn if puzzle_id not in tried]:
            return untried[0]
        assert player_id is not None
        return self._nearest(target, queries.tried(sql, player_id))

    def supply_for(
        self, sql: Sql, player_id: str | None, count: int, chance: random.Random
    ) -> list[str]:
        """Spread evenly around the player's level. Fewer if no more are left untried."""
        target = _target_for(sql, player_id)
        taken = queries.tried(sql, player_id) if player_id else set()
        chosen = []
        for step in range(count):
            offset = _SUPPLY_REACH * (2 * (step + chance.random()) / count - 1)
            if (puzzle_id := self._nearest(target + offset, taken)) is not None:
                taken.add(puzzle_id)
                chosen.append(puzzle_id)
        return chosen

    def _nearest(self, target: float, taken: set[str]) -> str | None:
        middle = bisect(self._ratings, target)
        sides = (range(middle - 1, -1, -1), range(middle, len(self._ids)))
        firsts = (next((at for at in side if self._ids[at] not in taken), None) for side in sides)
        found = [at for at in firsts if at is not None]
        nearest = min(found, key=lambda at: abs(self._ratings[at] - target), default=None)
        return None if nearest is None else self._ids[nearest]


def _target_for(sql: Sql, player_id: str | None) -> float:
    skill = ratings.standing_of(sql, player_id, ratings.PUZZLES).skill if player_id else Skill()
    return opponent_for_chance(skill, CHANCE_TO_SOLVE)
