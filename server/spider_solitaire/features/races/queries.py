"""Races. Each is one JSON document, replaced whole if nobody else has changed it meanwhile."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...contests.documents import replace_row
from ...games import queries as game_queries
from ...games.queries import GameRow
from ...players import queries as player_queries
from ...players.queries import PlayerRow
from ...storage import leases
from ...storage.sql import Bookmark, Sql, marks
from .document import RaceDocument

LEASE_KIND = "race"


class Additions(NamedTuple):
    """What must be stored together with a change to a race, or not at all."""

    players: Sequence[PlayerRow] = ()
    boards: Sequence[GameRow] = ()
    rematch: RaceDocument | None = None
    # Runs before the document is stored, and may note its outcome there.
    results: Callable[[Sql], None] | None = None


def create(sql: Sql, race: RaceDocument) -> None:
    sql.execute(
        "INSERT INTO races (id, revision, created_at, listed, gathering, finished, document)"
        " VALUES (?, ?, ?, ?, ?, FALSE, ?)",
        race.id,
        race.revision,
        race.created_at,
        race.listed,
        race.is_gathering,
        race.model_dump_json(),
    )
    leases.offer(sql, LEASE_KIND, race.id)
    _index_entrants(sql, race)


def replace(sql: Sql, race: RaceDocument, additions: Additions) -> None:
    """Store the next revision."""
    if additions.results is not None:
        additions.results(sql)
    finished = race.status == "finished"
    replace_row(
        sql, "races", race, listed=race.listed, gathering=race.is_gathering, finished=finished
    )
    if finished:
        leases.withdraw(sql, LEASE_KIND, race.id)
    for player in additions.players:
        player_queries.create(sql, player)
    for board in additions.boards:
        game_queries.create(sql, board)
    if additions.rematch is not None:
        create(sql, additions.rematch)
    _index_entrants(sql, race)


def load(sql: Sql, race_id: str) -> RaceDocument | None:
    return next(iter(_documents(sql, "races WHERE id = ?", race_id)), None)


def existing_entrants(sql: Sql, race: RaceDocument) -> frozenset[str]:
    """The ids of the entrants who have been neither deleted nor banned."""
    ids = [entrant.player_id for entrant in race.entrants]
    players = player_queries.by_ids(sql, ids) if ids else []
    return frozenset(player.id for player in players if not player.banned)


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


def lock_gathering(sql: Sql) -> list[RaceDocument]:
    """The quick races that take racers, oldest first. No other node pairs until the commit."""
    # There may be no such race to lock, so the nodes take turns at a row that is always there.
    sql.execute("UPDATE meta SET value = value WHERE name = 'schema_version'")
    sql.execute("UPDATE races SET revision = revision WHERE gathering")
    return _documents(sql, "races WHERE gathering ORDER BY created_at")


def quick_races_of(sql: Sql, player_ids: Sequence[str]) -> dict[str, RaceDocument]:
    """For each of these players, the quick race that they wait for or still play in."""
    rows = sql.rows(
        "SELECT player_id, document FROM racers JOIN races ON races.id = racers.race_id"
        f" WHERE player_id IN ({marks(player_ids)}) AND NOT finished AND (gathering OR EXISTS"
        " (SELECT 1 FROM games"
        "  WHERE games.race_id = races.id AND owner_id = player_id AND outcome IS NULL))",
        *player_ids,
    )
    races = ((player_id, RaceDocument.model_validate_json(text)) for player_id, text in rows)
    return {player_id: race for player_id, race in races if race.quick}


def listed(sql: Sql, below: Bookmark, limit: int) -> list[RaceDocument]:
    return _documents(
        sql,
        "races WHERE NOT finished AND listed AND (created_at, id) < (?, ?)"
        " ORDER BY created_at DESC, id DESC LIMIT ?",
        *below,
        limit,
    )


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


def revisions_under_way(sql: Sql) -> dict[str, int]:
    return dict(sql.rows("SELECT id, revision FROM races WHERE NOT finished"))
