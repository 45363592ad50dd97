"""Each player's wins in quick races, and the lists of the best."""

from typing import NamedTuple

from ....players.bans import not_banned
from ....players.ratings import race_kind
from ....protocol.races import RACES_TO_BE_LISTED
from ....storage.erasure import PLAYER_IN_VIEW
from ....storage.sql import Sql


class Record(NamedTuple):
    """A player's rating and results at one suit count."""

    player_id: str
    rating: float
    races: int
    wins: int
    bot: bool  # whether they are listed with the bots


_RECORDS = (
    "FROM ratings JOIN race_records ON race_records.player_id = ratings.player_id"
    " WHERE kind = ? AND suits = ?"
)
_SELECT = f"SELECT ratings.player_id, rating, games, wins, bot {_RECORDS}"
_IS_LISTED = f"bot = ? AND games >= {RACES_TO_BE_LISTED} AND {not_banned('ratings.player_id')}"
_ADD_UP = (
    "ON CONFLICT (player_id, suits) DO UPDATE"
    " SET wins = race_records.wins + excluded.wins, bot = race_records.bot OR excluded.bot"
)


def add(sql: Sql, player_id: str, suits: int, *, has_won: bool, as_bot: bool) -> None:
    """Writes nothing for a player who has been deleted meanwhile."""
    sql.execute(
        "INSERT INTO race_records (player_id, suits, wins, bot)"
        f" SELECT id, ?, ?, ? FROM players WHERE id = ? AND {PLAYER_IN_VIEW} {_ADD_UP}",
        *(suits, int(has_won), as_bot, player_id),
    )


def merge(sql: Sql, source: str, target: str) -> None:
    sql.execute(
        "INSERT INTO race_records (player_id, suits, wins, bot)"
        f" SELECT ?, suits, wins, bot FROM race_records WHERE player_id = ? {_ADD_UP}",
        *(target, source),
    )


def best(sql: Sql, suits: int, bots: bool, limit: int) -> list[Record]:
    query = f"{_SELECT} AND {_IS_LISTED} ORDER BY rating DESC, ratings.player_id LIMIT ?"
    return [Record(*row) for row in sql.rows(query, race_kind(suits), suits, bots, limit)]


def of_player(sql: Sql, suits: int, bots: bool, player_id: str) -> tuple[Record, int | None] | None:
    """Their record, with their place if they are on that list. None before their first race."""
    pool = (race_kind(suits), suits)
    if (row := sql.row(f"{_SELECT} AND ratings.player_id = ?", *pool, player_id)) is None:
        return None
    record, listed = Record(*row), f"{_RECORDS} AND {_IS_LISTED}"
    if sql.row(f"SELECT 1 {listed} AND ratings.player_id = ?", *pool, bots, player_id) is None:
        return record, None
    [(above,)] = sql.rows(f"SELECT count(*) {listed} AND rating > ?", *pool, bots, record.rating)
    return record, above + 1
