"""A player's win rate, time and accuracy over time, as moving averages."""

from statistics import fmean, median
from typing import NamedTuple

from ...games.queries import WITH_LAST_ENTRY
from ...protocol.coach import Trend, TrendPoint
from ...storage import log
from ...storage.erasure import GAME_IN_VIEW
from ...storage.sql import Sql
from .study import MOST_MOVES

_MOST_GAMES, _MOST_POINTS = 2000, 60
_SMALLEST_WINDOW, _WINDOWS_ACROSS = 10, 10
_CHANGES_TO_THE_MOVES = ("move", "deal", "undo", "redo", "correct")


class PlayedGame(NamedTuple):
    """A counted game, as far as the trend needs it."""

    id: str
    at: int
    win_ms: int | None
    accuracy: int | None  # of its moves as they now stand
    needs_rating: bool


def played_games(sql: Sql, player_id: str, suits: int) -> list[PlayedGame]:
    """Oldest first. The game still under way is not lost yet, so it is left out."""
    rows = sql.rows(
        "SELECT coalesce(branch_of, games.id), games.id, played_at,"
        " CASE WHEN outcome = 'won' THEN elapsed_ms END,"
        " entries.moves, entries.version, accuracy, game_version"
        f" FROM seats JOIN games ON games.id = seats.game_id {WITH_LAST_ENTRY}"
        " JOIN stats ON stats.player_id = seats.player_id AND stats.suits = games.suits"
        " LEFT JOIN coached_games ON coached_games.game_id = games.id"
        " WHERE seats.player_id = ? AND owner_id = seats.player_id AND games.suits = ?"
        f" AND counted AND played_at IS NOT NULL AND {GAME_IN_VIEW}"
        " AND (outcome IS NOT NULL OR coalesce(branch_of, games.id) <> coalesce(open_game_id, ''))"
        " ORDER BY played_at DESC, seats.game_id DESC LIMIT ?",
        player_id,
        suits,
        _MOST_GAMES,
    )
    # The branches of one game count once, by the one that won or else by the latest.
    games: dict[str, PlayedGame] = {}
    for root, game_id, at, win_ms, moves, version, accuracy, rated_version in rows:
        if root not in games or win_ms is not None:
            is_rated = accuracy is not None and not _played_on(sql, game_id, rated_version, version)
            needs_rating = not is_rated and 0 < (moves or 0) <= MOST_MOVES
            shown = accuracy if is_rated else None
            games[root] = PlayedGame(game_id, at, win_ms, shown, needs_rating)
    return list(games.values())[::-1]


def _played_on(sql: Sql, game_id: str, since: int, version: int) -> bool:
    """Whether the moves changed between two versions. An entry may be only a pause, for example."""
    later = log.after(sql, game_id, since, version - since) if version > since else []
    return any(entry.kind in _CHANGES_TO_THE_MOVES for entry in later)


def trend_of(games: list[PlayedGame], unrated: int = 0) -> Trend:
    window = max(_SMALLEST_WINDOW, len(games) // _WINDOWS_ACROSS)
    # Once there are enough games, the first few alone would only add noise.
    first = window if len(games) >= 2 * window else 1
    stride = (len(games) - first) // _MOST_POINTS + 1
    ends = range(len(games), first - 1, -stride)[::-1] if games else ()
    points = [_point(games[max(0, end - window) : end]) for end in ends]
    return Trend(window=window, points=points, unrated=unrated)


def _point(games: list[PlayedGame]) -> TrendPoint:
    times = [game.win_ms for game in games if game.win_ms is not None]
    accuracies = [game.accuracy for game in games if game.accuracy is not None]
    return TrendPoint(
        at=games[-1].at,
        games=len(games),
        win_rate=round(len(times) / len(games), 4),
        time_ms=round(median(times)) if times else None,
        accuracy=round(fmean(accuracies)) if accuracies else None,
    )
