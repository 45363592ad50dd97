"""Games: their cards, who sits at them, and lists of them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..players.bans import is_banned
from ..protocol.help import Help
from ..rules import Difficulty, Level, SuitCount
from ..storage.erasure import GAME_IN_VIEW
from ..storage.sql import Bookmark, Row, Sql, columns, marks
from . import help_record

Kind: TypeAlias = Literal[
    "deal", "custom", "fork", "import", "guess", "race", "daily", "tournament", "challenge"
]
Outcome: TypeAlias = Literal["won", "resigned", "ended"]


class GameRow(NamedTuple):
    """A game's cards as dealt, and the facts that no move changes."""

    id: str
    owner_id: str
    kind: Kind
    suits: SuitCount
    layout: str
    lineage: str  # the same for all games on one layout, forks included
    created_at: int
    number: str | None = None
    winnable: bool = False
    difficulty: Difficulty | None = None
    listed: bool = False
    race_id: str | None = None
    computer: Level | None = None
    day: str | None = None
    ranked: bool = False
    assisted_at_start: bool = False
    branch_of: str | None = None  # the first of the games that count as this one
    no_undo: bool = False
    tournament_id: str | None = None
    challenge_id: str | None = None
    guessed: str | None = None  # the places in `layout` that hold a guess, if it is such a game

    @property
    def is_public(self) -> bool:
        """Whether a public list may lead to a person's game. A race may be a listed one."""
        contest = self.ranked or self.race_id or self.tournament_id or self.challenge_id
        return self.listed or (bool(contest) and self.computer is None)


class Summary(NamedTuple):
    """A game with its progress, for a list."""

    game: GameRow
    bookmark: Bookmark
    outcome: Outcome | None
    moves: int
    sets: int
    elapsed_ms: int
    updated_at: int
    played_at: int | None
    help: Help | None
    clean: bool = False


def create(sql: Sql, game: GameRow, *, is_dealt: bool = True) -> GameRow:
    """Store a game, and return it as stored. A dealt one is not played until its first move."""
    if help_record.is_assisted(sql, game.owner_id, game.lineage):
        game = game._replace(assisted_at_start=True)
    if game.listed and is_banned(sql, game.owner_id):
        game = game._replace(listed=False)  # not refused, since it may have been played already
    sql.insert("games", game)
    take_seat(sql, game.id, game.owner_id, game.created_at, played=not is_dealt)
    if game.listed:
        note_activity(sql, game.id, game.created_at)
    return game


def load(sql: Sql, game_id: str) -> GameRow | None:
    query = f"SELECT {columns(GameRow, 'games')} FROM games WHERE id = ? AND {GAME_IN_VIEW}"
    row = sql.row(query, game_id)
    return GameRow(*row) if row else None


def is_complete(sql: Sql, game_id: str) -> bool:
    """Whether it exists and has been stored whole: its owner is seated last."""
    query = f"SELECT 1 FROM games JOIN seats ON game_id = id WHERE id = ? AND {GAME_IN_VIEW}"
    return sql.row(query, game_id) is not None


def latest_versions(sql: Sql, ids: Sequence[str]) -> dict[str, tuple[int, bool]]:
    """For each game that still exists: its version, and whether it is listed."""
    rows = sql.rows(
        "SELECT id, (SELECT max(version) FROM entries WHERE game_id = games.id), listed"
        f" FROM games WHERE id IN ({marks(ids)}) AND {GAME_IN_VIEW}",
        *ids,
    )
    return {game_id: (version or 0, listed) for game_id, version, listed in rows}


def end_of_minute(now: int) -> int:
    return now - now % 60_000 + 60_000


def note_activity(sql: Sql, game_id: str, now: int) -> None:
    """Keeps a listed game in the gallery. One write covers the whole minute."""
    sql.execute("UPDATE games SET active_at = ? WHERE id = ?", end_of_minute(now), game_id)


def finish(sql: Sql, game_id: str, outcome: Outcome, now: int) -> None:
    help_record.make_final(sql, game_id)
    sql.execute("UPDATE games SET outcome = ?, finished_at = ? WHERE id = ?", outcome, now, game_id)


def take_seat(sql: Sql, game_id: str, player_id: str, now: int, *, played: bool = True) -> None:
    sql.execute(
        "INSERT INTO seats (game_id, player_id, taken_at, played_at) VALUES (?, ?, ?, ?)",
        game_id,
        player_id,
        now,
        now if played else None,
    )


SUMMARY_COLUMNS = f"{columns(GameRow, 'games')}, outcome, moves, sets, elapsed_ms, at"
WITH_LAST_ENTRY = (
    "LEFT JOIN entries ON entries.game_id = games.id"
    " AND version = (SELECT max(version) FROM entries WHERE game_id = games.id)"
)


def of_player(
    sql: Sql, player_id: str, unfinished: bool, below: Bookmark, limit: int, *, played: bool = False
) -> list[Summary]:
    moment = "played_at" if played else "taken_at"
    rows = sql.rows(
        f"SELECT {SUMMARY_COLUMNS}, played_at, {moment}, {help_record.COLUMNS}, games.clean"
        " FROM seats JOIN games ON games.id = seats.game_id"
        f" {WITH_LAST_ENTRY} WHERE seats.player_id = ? AND ({moment}, seats.game_id) < (?, ?)"
        f" AND {GAME_IN_VIEW} {'AND outcome IS NULL' if unfinished else ''}"
        f" ORDER BY {moment} DESC, seats.game_id DESC LIMIT ?",
        player_id,
        *below,
        limit,
    )
    return [
        summary_of(row[:-5], help_record.from_columns(row[-5:-1]))._replace(clean=bool(row[-1]))
        for row in rows
    ]


def summary_of(row: Row, record: Help | None = None) -> Summary:
    *fields, outcome, moves, sets, elapsed_ms, at, played_at, sorted_at = row
    game = GameRow(*fields)
    bookmark = (sorted_at, game.id)
    return Summary(
        game,
        bookmark,
        outcome,
        moves or 0,
        sets or 0,
        elapsed_ms or 0,
        at or game.created_at,
        played_at,
        record,
    )
