"""Schema 3: the record of what helped a game, streaks in the order of play, and ranked boards."""

from hashlib import sha256

from ..pack_format import Pack, unpack
from ..sql import Sql

SCHEMA = """
ALTER TABLE games ADD COLUMN had_solver BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN had_partner BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN elsewhere TEXT;
UPDATE games SET had_solver = TRUE WHERE id IN (SELECT game_id FROM entries WHERE kind = 'assist');
UPDATE games SET had_partner = TRUE WHERE id IN (SELECT game_id FROM entries WHERE kind = 'join');

ALTER TABLE assists ADD COLUMN asked_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE assists ADD COLUMN suits INTEGER;
ALTER TABLE assists ADD COLUMN number TEXT;
UPDATE assists SET (suits, number) = (SELECT suits, number FROM games
    WHERE owner_id = assists.player_id AND lineage = assists.lineage AND number IS NOT NULL
    LIMIT 1);

ALTER TABLE stats ADD COLUMN counted_since BIGINT NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN arrivals BIGINT NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN last_event_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN settled TEXT;
CREATE TABLE stat_events (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    suits INTEGER NOT NULL,
    game_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at BIGINT NOT NULL,
    branch_of TEXT,
    clean BOOLEAN NOT NULL,
    time_ms BIGINT,
    moves INTEGER,
    arrival BIGINT NOT NULL,
    PRIMARY KEY (player_id, suits, game_id, kind)
) {clustered};

UPDATE games SET hints = 1 WHERE outcome IS NULL AND coalesce(hints, 0) = 0
    AND id IN (SELECT game_id FROM daily_attempts WHERE hinted);
CREATE INDEX daily_by_moves ON daily_attempts (day, suits, bot, hinted, moves, time_ms, game_id)
    WHERE NOT hidden;

DELETE FROM challenge_results
    WHERE player_id IN (SELECT id FROM deletions) OR game_id IN (SELECT id FROM deletions);
ALTER TABLE challenge_results ADD COLUMN bot BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE challenge_results ADD COLUMN hinted BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE challenge_results ADD COLUMN hidden BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE challenge_results ADD COLUMN time_ms BIGINT;
ALTER TABLE challenge_results ADD COLUMN moves INTEGER;
UPDATE challenge_results SET hinted = merit >= 100000000000000, time_ms = merit % 100000000000000,
    moves = (SELECT moves FROM entries WHERE game_id = challenge_results.game_id
        ORDER BY version DESC LIMIT 1)
    WHERE merit < 200000000000000;
UPDATE challenge_results SET hidden = TRUE
    WHERE player_id IN (SELECT id FROM players WHERE banned)
    OR EXISTS (SELECT 1 FROM games WHERE games.id = challenge_results.game_id AND struck);
DROP INDEX challenge_board;
ALTER TABLE challenge_results DROP COLUMN merit;
CREATE INDEX challenge_board ON challenge_results (challenge_id, bot, hinted, time_ms, player_id)
    WHERE time_ms IS NOT NULL AND NOT hidden;
CREATE INDEX challenge_others ON challenge_results (challenge_id, taken_at, player_id)
    WHERE time_ms IS NULL AND NOT hidden
"""


def read_help_from_packs(sql: Sql) -> None:
    """Only the packs that may hold a question to the solver or a partner's arrival are opened."""
    candidates = sql.rows(
        "SELECT game_id, last_version FROM packs JOIN games ON games.id = game_id"
        " WHERE replace(replace(replace(players, owner_id, ''), 'null', ''), ', ', '')"
        "  NOT IN ('[]', '[\"\"]')"
        " OR EXISTS (SELECT 1 FROM assists"
        "  WHERE player_id = owner_id AND assists.lineage = games.lineage)"
    )
    for key in candidates:
        query = "SELECT players, data FROM packs WHERE game_id = ? AND last_version = ?"
        [(players, data)] = sql.rows(query, *key)
        kinds = {entry.kind for entry in unpack(Pack(key[0], key[1], players, bytes(data)))}
        for kind, column in (("assist", "had_solver"), ("join", "had_partner")):
            if kind in kinds:
                sql.execute(f"UPDATE games SET {column} = TRUE WHERE id = ?", key[0])


def find_moves_made_elsewhere(sql: Sql) -> None:
    """A fork from the middle has other cards than its lineage. A file's moves all have one date."""
    query = "SELECT id, layout, lineage FROM games WHERE kind IN ('fork', 'guess')"
    for game_id, layout, lineage in sql.rows(query):
        if sha256(layout.encode()).hexdigest()[:32] != lineage:
            sql.execute("UPDATE games SET elsewhere = 'replay' WHERE id = ?", game_id)
    files = (
        "SELECT id, created_at FROM games WHERE kind IN ('import', 'guess') AND elsewhere IS NULL"
    )
    for game_id, created_at in sql.rows(files):
        if _first_entry_at(sql, game_id) == created_at:
            sql.execute("UPDATE games SET elsewhere = 'file' WHERE id = ?", game_id)
    sql.execute(
        "UPDATE games SET elsewhere = 'file' WHERE kind = 'import' AND elsewhere IS NULL"
        " AND branch_of IN (SELECT id FROM games WHERE elsewhere = 'file')"
    )


def _first_entry_at(sql: Sql, game_id: str) -> int | None:
    if row := sql.row("SELECT at FROM entries WHERE game_id = ? AND version = 1", game_id):
        return int(row[0])
    query = "SELECT last_version, players, data FROM packs WHERE game_id = ? ORDER BY 1 LIMIT 1"
    row = sql.row(query, game_id)
    return unpack(Pack(game_id, row[0], row[1], bytes(row[2])))[0].at if row else None
