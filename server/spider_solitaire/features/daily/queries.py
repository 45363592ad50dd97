"""Daily deals, ranked attempts and leaderboards."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...games import queries as game_queries
from ...games.queries import GameRow, Outcome
from ...players.bans import not_banned
from ...rules import Difficulty, SuitCount
from ...storage.log import Entry
from ...storage.migrations.v2_daily_places import SPAN_WIDTHS_MS
from ...storage.sql import Bookmark, Sql, columns, marks

# Added to a hinted win's time in a bookmark, which has room for only one number.
_HINTED_OFFSET = 10**14
# Five moves a second, kept up for a whole game, is beyond any hand.
_LEAST_MS_PER_MOVE = 200
_IS_HIDDEN = (
    f"(NOT {not_banned('daily_attempts.player_id')}"
    " OR EXISTS (SELECT 1 FROM games WHERE games.id = daily_attempts.game_id AND struck))"
)


class DealRow(NamedTuple):
    """A day's cards at one suit count."""

    day: str
    suits: SuitCount
    layout: str
    difficulty: Difficulty | None


class Attempt(NamedTuple):
    """A player's game on a daily deal."""

    suits: SuitCount
    game_id: str
    outcome: Outcome | None
    time_ms: int | None
    moves: int | None
    place: int | None
    hinted: bool
    too_fast: bool = False
    hidden: bool = False


class Finisher(NamedTuple):
    """A row of a leaderboard."""

    player_id: str
    game_id: str
    time_ms: int
    moves: int
    hinted: bool

    @property
    def bookmark(self) -> Bookmark:
        return self.time_ms + _HINTED_OFFSET * self.hinted, self.game_id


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


def rank_win(sql: Sql, last: Entry) -> None:
    """Asking the solver about a copy of the deal counts as a hint.

    A win that is too fast for a hand goes to the bots' board.
    """
    sql.execute(
        "UPDATE daily_attempts SET time_ms = ?, moves = ?, hinted = hinted OR EXISTS"
        " (SELECT 1 FROM games JOIN assists"
        "  ON assists.player_id = games.owner_id AND assists.lineage = games.lineage"
        "  WHERE games.id = daily_attempts.game_id),"
        f" bot = bot OR ?, hidden = hidden OR {_IS_HIDDEN} WHERE game_id = ?",
        last.elapsed_ms,
        last.moves,
        last.elapsed_ms < _LEAST_MS_PER_MOVE * last.moves,
        last.game_id,
    )


def review_hidden(sql: Sql, player_id: str) -> None:
    """The counts behind a place follow `hidden`, so a ban or a strike is copied into it."""
    sql.execute(f"UPDATE daily_attempts SET hidden = {_IS_HIDDEN} WHERE player_id = ?", player_id)


def is_ranked_win(sql: Sql, game_id: str) -> bool:
    query = "SELECT 1 FROM daily_attempts WHERE game_id = ? AND time_ms IS NOT NULL"
    return sql.row(query, game_id) is not None


_WITH_WIN = f"{game_queries.WITH_LAST_ENTRY} AND outcome = 'won'"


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


_PLACE = _place_expression()


def attempts(sql: Sql, player_id: str, day: str) -> list[Attempt]:
    """A win after the day's end is not ranked, so only its log has its time and moves."""
    rows = sql.rows(
        "SELECT mine.suits, mine.game_id, outcome,"
        " coalesce(mine.time_ms, entries.elapsed_ms), coalesce(mine.moves, entries.moves),"
        f" CASE WHEN mine.time_ms IS NOT NULL AND NOT mine.hidden THEN {_PLACE} END,"
        " mine.hinted, mine.bot AND NOT players.bot, mine.hidden"
        " FROM daily_attempts AS mine JOIN players ON players.id = mine.player_id"
        f" JOIN games ON games.id = mine.game_id {_WITH_WIN}"
        " WHERE mine.player_id = ? AND mine.day = ?",
        player_id,
        day,
    )
    return [Attempt(*row) for row in rows]


def latest_unranked(sql: Sql, player_id: str, lineage: str, layout: str) -> Attempt | None:
    """The player's newest game that starts from these cards, other than a ranked attempt."""
    row = sql.row(
        "SELECT suits, id, outcome, entries.elapsed_ms, entries.moves, coalesce(hints, 0)"
        f" FROM games {_WITH_WIN} WHERE owner_id = ? AND lineage = ? AND layout = ? AND NOT ranked"
        " ORDER BY created_at DESC, id DESC LIMIT 1",
        player_id,
        lineage,
        layout,
    )
    if row is None:
        return None
    suits, game_id, outcome, time_ms, moves, hints = row
    return Attempt(suits, game_id, outcome, time_ms, moves, place=None, hinted=hints > 0)


def finished_among(sql: Sql, day: str, suits: int, ids: Sequence[str]) -> frozenset[str]:
    """Those of these players who have won or resigned their attempt."""
    finished: set[str] = set()
    for start in range(0, len(ids), 500):
        some = ids[start : start + 500]
        rows = sql.rows(
            "SELECT player_id FROM daily_attempts AS attempt JOIN games ON games.id = game_id"
            " WHERE attempt.day = ? AND attempt.suits = ? AND outcome IS NOT NULL"
            f" AND player_id IN ({marks(some)})",
            day,
            suits,
            *some,
        )
        finished.update(player_id for (player_id,) in rows)
    return frozenset(finished)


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


def leaderboard(
    sql: Sql, day: str, suits: int, bots: bool, above: Bookmark, limit: int
) -> list[Finisher]:
    key, game_id = above
    hinted = key >= _HINTED_OFFSET
    rows = sql.rows(
        f"SELECT {columns(Finisher, 'daily_attempts')} FROM daily_attempts"
        " WHERE day = ? AND suits = ? AND bot = ? AND time_ms IS NOT NULL AND NOT hidden"
        " AND (hinted, time_ms, game_id) > (?, ?, ?) ORDER BY hinted, time_ms, game_id LIMIT ?",
        day,
        suits,
        bots,
        hinted,
        key - _HINTED_OFFSET * hinted,
        game_id,
        limit,
    )
    return [Finisher(*row) for row in rows]


def merge_attempts(sql: Sql, source: str, target: str) -> None:
    """Of two attempts at one deal the earlier counts, so a second try gains nothing."""
    clashes = sql.rows(
        "SELECT one.game_id, its.created_at, other.game_id, others.created_at"
        " FROM daily_attempts AS one JOIN daily_attempts AS other USING (day, suits)"
        " JOIN games AS its ON its.id = one.game_id"
        " JOIN games AS others ON others.id = other.game_id"
        " WHERE one.player_id = ? AND other.player_id = ?",
        *(source, target),
    )
    for one, one_began, other, other_began in clashes:
        later = one if one_began >= other_began else other
        sql.execute("DELETE FROM daily_attempts WHERE game_id = ?", later)
    sql.execute("UPDATE daily_attempts SET player_id = ? WHERE player_id = ?", target, source)
    review_hidden(sql, target)


def mark_hinted(sql: Sql, player_id: str, asked_about: GameRow) -> None:
    """Mark the player's unfinished daily attempt, if it has the same cards as this game."""
    sql.execute(
        "UPDATE daily_attempts SET hinted = TRUE WHERE NOT hinted AND game_id IN"
        " (SELECT id FROM games WHERE owner_id = ? AND lineage = ? AND ranked AND outcome IS NULL)",
        player_id,
        asked_about.lineage,
    )
