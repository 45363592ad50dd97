"""A game's invitations, and the game to which its owner went on."""

from typing import NamedTuple

from ...games import help_record
from ...games.queries import GameRow, take_seat
from ...games.writing import counting
from ...storage.sql import Conflict, Sql


class Successor(NamedTuple):
    """The game to which an owner went on."""

    next_id: str
    can_follow: bool


def invite(sql: Sql, game_id: str, code_hash: str) -> None:
    sql.execute(
        "INSERT INTO invitations (game_id, code_hash) VALUES (?, ?) ON CONFLICT DO NOTHING",
        game_id,
        code_hash,
    )


def count_invitations(sql: Sql, game_id: str) -> int:
    [(count,)] = sql.rows("SELECT count(*) FROM invitations WHERE game_id = ?", game_id)
    return int(count)


def withdraw(sql: Sql, game_id: str) -> None:
    sql.execute("DELETE FROM invitations WHERE game_id = ?", game_id)


def is_invited(sql: Sql, game_id: str, code_hash: str) -> bool:
    query = "SELECT 1 FROM invitations WHERE game_id = ? AND code_hash = ?"
    return sql.row(query, game_id, code_hash) is not None


def seat_partner(sql: Sql, game: GameRow, player_id: str, code_hash: str, now: int) -> None:
    if not is_invited(sql, game.id, code_hash):
        raise Conflict("the invitation was withdrawn meanwhile")
    take_seat(sql, game.id, player_id, now)
    help_record.note_partner(sql, game.id)
    counting.uncount(sql, game)


def successor(sql: Sql, game_id: str) -> Successor | None:
    row = sql.row("SELECT next_id, can_follow FROM successors WHERE game_id = ?", game_id)
    return Successor(*row) if row else None


def set_successor(sql: Sql, game_id: str, chosen: Successor | None) -> None:
    if chosen is None:
        sql.execute("DELETE FROM successors WHERE game_id = ?", game_id)
    else:
        sql.execute(
            "INSERT INTO successors (game_id, next_id, can_follow) VALUES (?, ?, ?)"
            " ON CONFLICT (game_id)"
            " DO UPDATE SET next_id = excluded.next_id, can_follow = excluded.can_follow",
            game_id,
            *chosen,
        )


def unseat_partners(sql: Sql, game: GameRow) -> None:
    sql.execute("DELETE FROM seats WHERE game_id = ? AND player_id <> ?", game.id, game.owner_id)
