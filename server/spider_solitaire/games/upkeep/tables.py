"""What becomes of games, their logs and their seats when a player is deleted or merged."""

from functools import partial

from ...storage import packing
from ...storage.lifecycle import InSteps, Lifecycle, TableRules
from ...storage.sql import Sql


def add_rules(lifecycle: Lifecycle) -> None:
    lifecycle.add(
        # The eraser deletes a player's games a few at a time, before the player's own row.
        TableRules("games", erase="cascade", merge=partial(_merge_games, lifecycle)),
        # A partner's moves stay in the log of a board that is somebody else's.
        TableRules("entries", erase="kept", merge="with_game"),
        TableRules("packs", erase="kept", merge="with_game"),
        TableRules("unpacked", erase="cascade", merge="with_game"),
        TableRules(
            "seats",
            erase=InSteps("game_id"),
            merge="with_game",
            # A computer racer's boards do not keep it. They go with it, once its race has gone.
            keeps_player="EXISTS (SELECT 1 FROM seats JOIN games ON games.id = seats.game_id"
            " WHERE seats.player_id = players.id AND games.computer IS NULL)",
        ),
        TableRules("assists", erase=InSteps("lineage"), merge=_merge_assists),
    )


def _merge_games(lifecycle: Lifecycle, sql: Sql, source: str, target: str) -> None:
    seated = "SELECT game_id FROM seats WHERE player_id = ?"
    # Only on a shared board do rights and names follow from the log, so only that is rewritten.
    shared = (
        f"{seated} AND EXISTS (SELECT 1 FROM seats AS other"
        " WHERE other.game_id = seats.game_id AND other.player_id <> seats.player_id)"
    )
    packing.replace_player(sql, source, target, shared, source)
    stays = lifecycle.any_of("stays_in_merge")
    sql.execute(f"UPDATE games SET owner_id = ? WHERE owner_id = ? AND NOT {stays}", target, source)
    sql.execute(
        f"UPDATE seats SET player_id = ? WHERE player_id = ? AND game_id NOT IN ({seated})"
        " AND game_id NOT IN (SELECT id FROM games WHERE owner_id = ?)",
        *(target, source, target, source),
    )


def _merge_assists(sql: Sql, source: str, target: str) -> None:
    sql.execute(
        "INSERT INTO assists (player_id, lineage, asked_at, suits, number)"
        " SELECT ?, lineage, asked_at, suits, number FROM assists"
        " WHERE player_id = ? ON CONFLICT (player_id, lineage) DO UPDATE"
        " SET suits = excluded.suits, number = excluded.number WHERE assists.number IS NULL",
        target,
        source,
    )
