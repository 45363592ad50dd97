"""Challenges and their boards. The challenger's win is a row of the board like any other."""

from collections.abc import Sequence
from typing import NamedTuple

from ...games import queries as game_queries
from ...games.queries import WITH_LAST_ENTRY, GameRow, Outcome
from ...games.writing import hint_queries
from ...players.bans import not_banned
from ...storage.erasure import GAME_IN_VIEW
from ...storage.sql import Bookmark, Sql, columns, marks

# The lowest merit leads. It is a win's time, or for any other game the moment it was taken, plus:
_HELPED = 10**14
_NOT_WON = 2 * 10**14

_ON_BOARD = (
    f"{not_banned('results.player_id')} AND NOT EXISTS"
    " (SELECT 1 FROM games AS played WHERE played.id = results.game_id AND played.struck)"
)
_WITH_GAMES = "challenge_results AS results JOIN games ON games.id = results.game_id"


class ChallengeRow(NamedTuple):
    """A challenge, and the won game that it was made from."""

    id: str
    created_at: int
    game: GameRow


class Result(NamedTuple):
    """A row of a board."""

    player_id: str
    game_id: str
    merit: int
    outcome: Outcome | None
    elapsed_ms: int
    moves: int
    sets: int

    @property
    def helped(self) -> bool:
        return _HELPED <= self.merit < _NOT_WON

    @property
    def bookmark(self) -> Bookmark:
        """A cursor is public, so it must not name a game."""
        return self.merit, self.player_id


_RESULTS = (
    "SELECT results.player_id, results.game_id, merit, outcome,"
    " coalesce(elapsed_ms, 0), coalesce(moves, 0), coalesce(sets, 0)"
    f" FROM {_WITH_GAMES} {WITH_LAST_ENTRY} WHERE results.challenge_id = ? AND {GAME_IN_VIEW}"
)


def create(sql: Sql, challenge: ChallengeRow, ghost: str, time_ms: int, *, helped: bool) -> None:
    """Raises `Conflict` if the game has one already."""
    game = challenge.game
    sql.execute(
        "INSERT INTO challenges (id, game_id, created_at, ghost) VALUES (?, ?, ?, ?)",
        *(challenge.id, game.id, challenge.created_at, ghost),
    )
    helped = helped or bool(hint_queries.taken(sql, game.id))
    _add_result(sql, challenge.id, game, challenge.created_at, time_ms + _HELPED * helped)


def load(sql: Sql, challenge_id: str) -> ChallengeRow | None:
    row = sql.row(
        f"SELECT challenges.created_at, {columns(GameRow, 'games')} FROM challenges"
        f" JOIN games ON games.id = game_id WHERE challenges.id = ? AND {GAME_IN_VIEW}",
        challenge_id,
    )
    return ChallengeRow(challenge_id, row[0], GameRow(*row[1:])) if row else None


def ghost(sql: Sql, challenge_id: str) -> str | None:
    row = sql.row(
        "SELECT ghost FROM challenges JOIN games ON games.id = game_id"
        f" WHERE challenges.id = ? AND {GAME_IN_VIEW}",
        challenge_id,
    )
    return row[0] if row else None


def begin_attempt(sql: Sql, challenge_id: str, game: GameRow) -> None:
    """Raises `Conflict` if the player is on the board already."""
    game_queries.create(sql, game, is_dealt=False)
    _add_result(sql, challenge_id, game, game.created_at, _NOT_WON + game.created_at)


def _add_result(sql: Sql, challenge_id: str, game: GameRow, now: int, merit: int) -> None:
    sql.execute(
        "INSERT INTO challenge_results (challenge_id, player_id, game_id, taken_at, merit)"
        " VALUES (?, ?, ?, ?, ?)",
        *(challenge_id, game.owner_id, game.id, now, merit),
    )


def rank_win(sql: Sql, game: GameRow, time_ms: int) -> None:
    """Asking the solver about another game on the same cards is help too."""
    helped = bool(hint_queries.taken(sql, game.id)) or game_queries.is_assisted(
        sql, game.owner_id, game.lineage
    )
    sql.execute(
        "UPDATE challenge_results SET merit = ? WHERE game_id = ?",
        time_ms + _HELPED * helped,
        game.id,
    )


def result_of(sql: Sql, challenge_id: str, player_id: str) -> Result | None:
    row = sql.row(f"{_RESULTS} AND results.player_id = ?", challenge_id, player_id)
    return Result(*row) if row else None


def board(sql: Sql, challenge_id: str, above: Bookmark, limit: int) -> list[Result]:
    rows = sql.rows(
        f"{_RESULTS} AND {_ON_BOARD} AND (merit, results.player_id) > (?, ?)"
        " ORDER BY merit, results.player_id LIMIT ?",
        *(challenge_id, *above, limit),
    )
    return [Result(*row) for row in rows]


def count_up_to(sql: Sql, challenge_id: str, last: Bookmark = (2 * _NOT_WON, "")) -> int:
    """By default, the whole board."""
    [(count,)] = sql.rows(
        "SELECT count(*) FROM challenge_results AS results WHERE challenge_id = ?"
        f" AND {_ON_BOARD} AND (merit, player_id) <= (?, ?) AND NOT EXISTS"
        " (SELECT 1 FROM deletions WHERE deletions.id IN (results.player_id, results.game_id))",
        *(challenge_id, *last),
    )
    return int(count)


def place_of(sql: Sql, challenge_id: str, result: Result) -> int | None:
    query = f"SELECT 1 FROM challenge_results AS results WHERE game_id = ? AND {_ON_BOARD}"
    if result.outcome != "won" or sql.row(query, result.game_id) is None:
        return None
    return count_up_to(sql, challenge_id, result.bookmark)


def has_win(sql: Sql, game_id: str) -> bool:
    query = "SELECT 1 FROM challenge_results WHERE game_id = ? AND merit < ?"
    return sql.row(query, game_id, _NOT_WON) is not None


def is_under_way(sql: Sql, game_id: str) -> bool:
    return sql.row("SELECT 1 FROM games WHERE id = ? AND outcome IS NULL", game_id) is not None


def finished_among(sql: Sql, challenge_id: str, ids: Sequence[str]) -> frozenset[str]:
    """Those of these players who have won or resigned."""
    finished: set[str] = set()
    for start in range(0, len(ids), 500):
        some = ids[start : start + 500]
        rows = sql.rows(
            f"SELECT player_id FROM {_WITH_GAMES} WHERE results.challenge_id = ?"
            f" AND outcome IS NOT NULL AND player_id IN ({marks(some)})",
            *(challenge_id, *some),
        )
        finished.update(player_id for (player_id,) in rows)
    return frozenset(finished)


def of_player(sql: Sql, player_id: str, below: Bookmark, limit: int) -> list[Bookmark]:
    """When each was made or taken, and its id: the latest first."""
    return sql.rows(
        "SELECT taken_at, challenges.id FROM challenge_results AS results"
        " JOIN challenges ON challenges.id = results.challenge_id"
        " JOIN games ON games.id = challenges.game_id"
        f" WHERE player_id = ? AND (taken_at, results.challenge_id) < (?, ?) AND {GAME_IN_VIEW}"
        " ORDER BY taken_at DESC, results.challenge_id DESC LIMIT ?",
        *(player_id, *below, limit),
    )


def merge_results(sql: Sql, source: str, target: str) -> None:
    """Of two rows on one board the challenger's stays, or else the earlier: no second try."""
    clashes = sql.rows(
        "SELECT challenges.game_id, one.taken_at, one.game_id, other.taken_at, other.game_id"
        " FROM challenge_results AS one JOIN challenge_results AS other USING (challenge_id)"
        " JOIN challenges ON challenges.id = one.challenge_id"
        " WHERE one.player_id = ? AND other.player_id = ?",
        *(source, target),
    )
    for first_game, one_at, one, other_at, other in clashes:
        _, _, later = max((one != first_game, one_at, one), (other != first_game, other_at, other))
        sql.execute("DELETE FROM challenge_results WHERE game_id = ?", later)
    sql.execute("UPDATE challenge_results SET player_id = ? WHERE player_id = ?", target, source)
