"""Daily deals, and the attempts at them."""

from itertools import pairwise
from typing import NamedTuple

from ...contests.ranked_board import RankedBoard, Result
from ...games import help_record
from ...games import queries as game_queries
from ...games.queries import GameRow
from ...rules import Difficulty, SuitCount
from ...storage.migrations.v2_daily_places import SPAN_WIDTHS_MS
from ...storage.sql import Sql, columns


class DealRow(NamedTuple):
    """A day's cards at one suit count."""

    day: str
    suits: SuitCount
    layout: str
    difficulty: Difficulty | None


def deal(sql: Sql, day: str, suits: SuitCount) -> DealRow | None:
    query = f"SELECT {columns(DealRow, 'daily_deals')} FROM daily_deals WHERE day = ? AND suits = ?"
    row = sql.row(query, day, suits)
    return DealRow(*row) if row else None


def propose_deal(sql: Sql, proposal: DealRow) -> DealRow:
    """The first proposal for a day is kept, whichever node made it."""
    sql.execute(
        "INSERT INTO daily_deals (day, suits, layout, difficulty) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        *proposal,
    )
    return deal(sql, proposal.day, proposal.suits) or proposal


def begin_attempt(sql: Sql, game: GameRow, bot: bool) -> None:
    """Raises `Conflict` if the player has one already."""
    game_queries.create(sql, game)
    sql.execute(
        "INSERT INTO daily_attempts (player_id, day, suits, game_id, bot) VALUES (?, ?, ?, ?, ?)",
        game.owner_id,
        game.day,
        game.suits,
        game.id,
        bot,
    )


def _place_expression() -> str:
    """The wins in wide spans before mine, then in ever narrower ones, and last one by one."""
    same_board = "other.day = mine.day AND other.suits = mine.suits AND other.bot = mine.bot"
    wins = f"SELECT coalesce(sum(wins), 0) FROM daily_win_counts AS other WHERE {same_board}"
    widest, narrowest = SPAN_WIDTHS_MS[0], SPAN_WIDTHS_MS[-1]
    parts = [
        f"{wins} AND width = {widest}"
        f" AND (other.hinted, span) < (mine.hinted, mine.time_ms / {widest})",
        *(
            f"{wins} AND width = {width} AND other.hinted = mine.hinted"
            f" AND span >= mine.time_ms / {wider} * {wider // width}"
            f" AND span < mine.time_ms / {width}"
            for wider, width in pairwise(SPAN_WIDTHS_MS)
        ),
        f"SELECT count(*) FROM daily_attempts AS other WHERE {same_board}"
        " AND other.hinted = mine.hinted AND other.time_ms IS NOT NULL AND NOT other.hidden"
        f" AND other.time_ms BETWEEN mine.time_ms / {narrowest} * {narrowest} AND mine.time_ms"
        " AND (other.time_ms < mine.time_ms OR other.game_id <= mine.game_id)",
    ]
    return " + ".join(f"({part})" for part in parts)


BOARD = RankedBoard("daily_attempts", ("day", "suits"), "game_id", place=_place_expression())


def latest_unranked(sql: Sql, player_id: str, lineage: str, layout: str) -> Result | None:
    """The player's newest game that starts from these cards, other than a ranked attempt."""
    row = sql.row(
        "SELECT id, outcome, coalesce(elapsed_ms, 0), coalesce(moves, 0), coalesce(sets, 0)"
        f" FROM games {game_queries.WITH_LAST_ENTRY}"
        " WHERE owner_id = ? AND lineage = ? AND layout = ? AND NOT ranked"
        " ORDER BY created_at DESC, id DESC LIMIT 1",
        *(player_id, lineage, layout),
    )
    if row is None:
        return None
    game_id, outcome, time_ms, moves, sets = row
    record = help_record.of_game(sql, game_id)
    helped = help_record.had_help(record)
    return Result(player_id, game_id, outcome, time_ms, moves, sets, helped, record)


def days_won(sql: Sql, player_id: str) -> list[str]:
    rows = sql.rows(
        "SELECT DISTINCT day FROM daily_attempts WHERE player_id = ? AND time_ms IS NOT NULL"
        " ORDER BY day",
        player_id,
    )
    return [day for (day,) in rows]


def wins_in_month(sql: Sql, player_id: str, day: str) -> list[tuple[str, SuitCount, bool]]:
    """Each deal's day and suits, and whether it was won on that day."""
    rows = sql.rows(
        "SELECT games.day, games.suits, count(time_ms) FROM games"
        " LEFT JOIN daily_attempts ON game_id = games.id"
        " WHERE owner_id = ? AND outcome = 'won' AND games.day BETWEEN ? AND ?"
        " GROUP BY games.day, games.suits ORDER BY games.day, games.suits",
        player_id,
        f"{day[:8]}01",
        f"{day[:8]}31",
    )
    return [(won_day, suits, ranked > 0) for won_day, suits, ranked in rows]
