"""When the player in each seat last played. It is null until a dealt game's first move."""

from collections.abc import Sequence

from ..storage.sql import Sql

_SEATS_PER_STATEMENT = 200


def mark_begun(sql: Sql, game_id: str, now: int) -> None:
    sql.execute(
        "UPDATE seats SET played_at = ? WHERE game_id = ? AND played_at IS NULL", now, game_id
    )


def mark_played(sql: Sql, moves: Sequence[tuple[str, str, int]]) -> None:
    """Each is a game, a player and a time. A seat's time never goes back."""
    ordered = sorted(moves)  # so that two nodes lock the seats in one order
    for start in range(0, len(ordered), _SEATS_PER_STATEMENT):
        some = ordered[start : start + _SEATS_PER_STATEMENT]
        sql.execute(
            f"WITH moves (game, player, at) AS (VALUES {', '.join(['(?, ?, ?)'] * len(some))})"
            " UPDATE seats SET played_at = at FROM moves"
            " WHERE game_id = game AND player_id = player AND coalesce(played_at, 0) < at",
            *[value for move in some for value in move],
        )
