"""Each player's ratings: one for puzzles, and one for races at each suit count."""

import json
from collections.abc import Sequence
from typing import Final, NamedTuple

from ..protocol.ratings import Rating
from ..storage.erasure import PLAYER_IN_VIEW
from ..storage.sql import Sql
from . import queries
from .skill import Skill, after_result, combined

PUZZLES: Final = "puzzles"
_MOST_POINTS = 120


def race_kind(suits: int) -> str:
    return f"races/{suits}"


class Standing(NamedTuple):
    """One player's rating of one kind. The defaults are a newcomer's."""

    skill: Skill = Skill()
    games: int = 0
    # The moment and the rating after past results, oldest first.
    history: tuple[tuple[int, int], ...] = ()

    def shown(self) -> Rating:
        return Rating(
            rating=round(self.skill.rating), games=self.games, provisional=self.skill.is_provisional
        )


class Change(NamedTuple):
    """What one result did to a rating."""

    before: Skill
    after: Skill

    @property
    def points(self) -> int:
        """The difference between the two whole numbers that a player sees."""
        return round(self.after.rating) - round(self.before.rating)


def of_player(sql: Sql, player_id: str) -> dict[str, Standing]:
    """By kind. A kind that the player has no result in is left out."""
    rows = sql.rows(
        "SELECT kind, rating, deviation, games, history FROM ratings WHERE player_id = ?", player_id
    )
    return {
        kind: Standing(Skill(rating, deviation), games, tuple(map(tuple, json.loads(history))))
        for kind, rating, deviation, games, history in rows
    }


def standing_of(sql: Sql, player_id: str, kind: str) -> Standing:
    return of_player(sql, player_id).get(kind, Standing())


def record_result(
    sql: Sql, kind: str, entrants: Sequence[str | Skill], places: Sequence[int], now: int
) -> list[Change]:
    """Rate one contest of two or more. Call it in the transaction that stores the result.

    An entrant is a player's id, or the skill of something that has no row here, such as a computer
    or a puzzle. The lowest place is best, and equal places are a tie.
    """
    player_ids = sorted(entrant for entrant in entrants if isinstance(entrant, str))
    # Two results of one player take turns, so that neither is lost.
    queries.lock(sql, player_ids)
    standings = {player_id: standing_of(sql, player_id, kind) for player_id in player_ids}
    before = [standings[each].skill if isinstance(each, str) else each for each in entrants]
    after = after_result(before, places)
    for entrant, skill in zip(entrants, after, strict=True):
        if isinstance(entrant, str):
            _, games, history = standings[entrant]
            _save(sql, entrant, kind, Standing(skill, games + 1, _extended(history, now, skill)))
    return [Change(*pair) for pair in zip(before, after, strict=True)]


def merge(sql: Sql, source: str, target: str) -> None:
    """The games add up, and the chart goes on from the history of whoever had played more."""
    own = of_player(sql, target)
    for kind, standing in of_player(sql, source).items():
        if (kept := own.get(kind)) is not None:
            skill = combined(kept.skill, standing.skill)
            longer = max(kept, standing, key=lambda each: each.games).history
            latest = max(kept.history[-1][0], standing.history[-1][0])
            standing = Standing(
                skill, kept.games + standing.games, _extended(longer, latest, skill)
            )
        _save(sql, target, kind, standing)
    sql.execute("DELETE FROM ratings WHERE player_id = ?", source)


def _extended(
    history: tuple[tuple[int, int], ...], now: int, skill: Skill
) -> tuple[tuple[int, int], ...]:
    """A full history loses every other point of its older half, so that a row stays small."""
    if len(history) >= _MOST_POINTS:
        history = history[: _MOST_POINTS // 2 : 2] + history[_MOST_POINTS // 2 :]
    return (*history, (now, round(skill.rating)))


def _save(sql: Sql, player_id: str, kind: str, standing: Standing) -> None:
    """Writes nothing for a player who has been deleted meanwhile."""
    sql.execute(
        "INSERT INTO ratings (player_id, kind, rating, deviation, games, history)"
        f" SELECT id, ?, ?, ?, ?, ? FROM players WHERE id = ? AND {PLAYER_IN_VIEW}"
        " ON CONFLICT (player_id, kind) DO UPDATE SET rating = excluded.rating,"
        " deviation = excluded.deviation, games = excluded.games, history = excluded.history",
        kind,
        float(standing.skill.rating),
        float(standing.skill.deviation),
        standing.games,
        json.dumps(standing.history, separators=(",", ":")),
        player_id,
    )
