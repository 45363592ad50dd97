"""Races. Each is one JSON document, replaced whole if nobody else has changed it meanwhile."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel

from ..rules import Difficulty, Level, SuitCount
from . import games, players
from .games import Bookmark, GameRow
from .players import PlayerRow
from .sql import Conflict, Sql, marks


class Score(BaseModel):
    status: Literal["waiting", "playing", "won", "resigned", "ended"] = "waiting"
    sets: int = 0
    turned: int = 0
    deals_left: int | None = None  # None: the board is gone, or the first release stored this
    moves: int = 0
    time_ms: int | None = None


class Entrant(BaseModel):
    player_id: str
    computer: Level | None = None
    game_id: str | None = None
    has_connected: bool = False  # to the lobby, so being offline means being away
    awaited: bool = False  # was seated by a rematch, and has not come to it
    has_left: bool = False  # and so is not taken along to a rematch
    final: Score | None = None  # outlives the board, which its owner may delete


class RaceDocument(BaseModel):
    id: str
    revision: int = 0
    created_at: int
    status: Literal["lobby", "countdown", "running", "finished"] = "lobby"
    host_id: str | None
    entrants: list[Entrant]
    suits: SuitCount
    spectators: Literal["open", "blind"]
    hints: bool
    time_limit_ms: int | None  # None: the default for the suit count
    difficulty: Difficulty | None
    listed: bool
    starts_at: int | None = None
    ends_at: int | None = None
    salt: str | None = None
    layout: str | None = None
    rematch_id: str | None = None
    rematch_of: str | None = None
    removed_ids: list[str] = []  # by the host, of this race or of those that led to it

    @property
    def is_called_off(self) -> bool:
        return self.status == "finished" and self.starts_at is None

    def entrant(self, player_id: str | None) -> Entrant | None:
        return next((each for each in self.entrants if each.player_id == player_id), None)


class Additions(NamedTuple):
    """What must be stored together with a change to a race, or not at all."""

    players: Sequence[PlayerRow] = ()
    boards: Sequence[GameRow] = ()
    rematch: RaceDocument | None = None


def create(sql: Sql, race: RaceDocument) -> None:
    sql.execute(
        "INSERT INTO races (id, revision, created_at, listed, finished, document)"
        " VALUES (?, ?, ?, ?, FALSE, ?)",
        race.id,
        race.revision,
        race.created_at,
        race.listed,
        race.model_dump_json(),
    )
    _index_entrants(sql, race)


def replace(sql: Sql, race: RaceDocument, additions: Additions) -> None:
    """Store the next revision."""
    replaced = sql.execute(
        "UPDATE races SET revision = ?, listed = ?, finished = ?, document = ?"
        " WHERE id = ? AND revision = ?",
        race.revision,
        race.listed,
        race.status == "finished",
        race.model_dump_json(),
        race.id,
        race.revision - 1,
    )
    if not replaced:
        raise Conflict("the race changed meanwhile")
    for player in additions.players:
        players.create(sql, player)
    for board in additions.boards:
        games.create(sql, board)
    if additions.rematch is not None:
        create(sql, additions.rematch)
    _index_entrants(sql, race)


def load(sql: Sql, race_id: str) -> RaceDocument | None:
    return next(iter(_documents(sql, "races WHERE id = ?", race_id)), None)


def existing_entrants(sql: Sql, race: RaceDocument) -> frozenset[str]:
    """The ids of the entrants who have not been deleted."""
    ids = [entrant.player_id for entrant in race.entrants]
    return frozenset(player.id for player in players.by_ids(sql, ids)) if ids else frozenset()


def still_playing(sql: Sql, race_id: str) -> frozenset[str]:
    rows = sql.rows("SELECT owner_id FROM games WHERE race_id = ? AND outcome IS NULL", race_id)
    return frozenset(owner_id for (owner_id,) in rows)


def of_player(sql: Sql, player_id: str, below: Bookmark, limit: int) -> list[RaceDocument]:
    return _documents(
        sql,
        "racers JOIN races ON id = race_id"
        " WHERE player_id = ? AND (race_created_at, race_id) < (?, ?)"
        " ORDER BY race_created_at DESC, race_id DESC LIMIT ?",
        player_id,
        *below,
        limit,
    )


def unfinished_of_player(sql: Sql, player_id: str) -> list[RaceDocument]:
    source = "racers JOIN races ON id = race_id WHERE player_id = ? AND NOT finished"
    return _documents(sql, source, player_id)


def on_show(sql: Sql, below: Bookmark, limit: int) -> list[RaceDocument]:
    return _documents(
        sql,
        "races WHERE NOT finished AND listed AND (created_at, id) < (?, ?)"
        " ORDER BY created_at DESC, id DESC LIMIT ?",
        *below,
        limit,
    )


def any_under_way(sql: Sql) -> bool:
    return sql.row("SELECT 1 FROM races WHERE NOT finished LIMIT 1") is not None


def lease(sql: Sql, node_id: str, lapsed_before: int, until: int) -> dict[str, int]:
    """Keep driving this node's races, and take over the lapsed ones. Returns their revisions."""
    sql.execute(
        "UPDATE races SET driver = ?, lease_until = ?"
        " WHERE NOT finished AND (driver = ? OR lease_until < ?)",
        node_id,
        until,
        node_id,
        lapsed_before,
    )
    return dict(
        sql.rows("SELECT id, revision FROM races WHERE NOT finished AND driver = ?", node_id)
    )


def release(sql: Sql, node_id: str) -> None:
    sql.execute("UPDATE races SET lease_until = 0 WHERE NOT finished AND driver = ?", node_id)


def _documents(sql: Sql, source: str, *parameters: object) -> list[RaceDocument]:
    rows = sql.rows(f"SELECT document FROM {source}", *parameters)
    return [RaceDocument.model_validate_json(document) for (document,) in rows]


def _index_entrants(sql: Sql, race: RaceDocument) -> None:
    sql.execute("DELETE FROM racers WHERE race_id = ?", race.id)
    if ids := [entrant.player_id for entrant in race.entrants]:
        sql.execute(
            "INSERT INTO racers (race_id, race_created_at, player_id)"
            f" SELECT ?, ?, id FROM players WHERE id IN ({marks(ids)})",
            race.id,
            race.created_at,
            *ids,
        )
