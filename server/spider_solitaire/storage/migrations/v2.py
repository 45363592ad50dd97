"""Schema 2: devices, recovery keys, deletions, hints, invitations and general leases."""

SCHEMA = """
ALTER TABLE sessions ADD COLUMN device TEXT;
ALTER TABLE sessions ADD COLUMN seen_at BIGINT;
CREATE TABLE recovery_keys (
    player_id TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    key_hash TEXT NOT NULL UNIQUE
);

CREATE TABLE deletions (id TEXT PRIMARY KEY, kind TEXT NOT NULL);

ALTER TABLE seats ADD COLUMN played_at BIGINT;
UPDATE seats SET played_at = coalesce(
    (SELECT at FROM entries
     WHERE entries.game_id = seats.game_id AND entries.player_id = seats.player_id
        AND kind IN ('move', 'deal', 'undo', 'redo')
     ORDER BY version DESC LIMIT 1),
    (SELECT seats.taken_at FROM games
     WHERE games.id = seats.game_id AND (
        owner_id <> seats.player_id OR games.kind NOT IN ('deal', 'race', 'daily')
        OR EXISTS (SELECT 1 FROM entries WHERE entries.game_id = games.id AND moves > 0)))
);
CREATE INDEX seats_by_last_play ON seats (player_id, played_at, game_id);

ALTER TABLE games ADD COLUMN hints INTEGER DEFAULT 0;
ALTER TABLE games ADD COLUMN hinted_version INTEGER NOT NULL DEFAULT -1;
UPDATE games SET hints = NULL;
ALTER TABLE daily_attempts ADD COLUMN hinted BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE daily_attempts ADD COLUMN hidden BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX games_by_day ON games (owner_id, day) WHERE day IS NOT NULL;
DROP INDEX daily_leaderboard;
CREATE INDEX daily_leaderboard ON daily_attempts (day, suits, bot, hinted, time_ms, game_id)
    WHERE time_ms IS NOT NULL AND NOT hidden;

CREATE TABLE invitations (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    code_hash TEXT NOT NULL,
    PRIMARY KEY (game_id, code_hash)
);
INSERT INTO invitations (game_id, code_hash)
    SELECT id, invitation_hash FROM games WHERE invitation_hash IS NOT NULL;
UPDATE games SET invitation_hash = NULL WHERE invitation_hash IS NOT NULL;
CREATE TABLE successors (
    game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    next_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    can_follow BOOLEAN NOT NULL
);
CREATE INDEX successors_by_next ON successors (next_id);

ALTER TABLE games ADD COLUMN active_at BIGINT;
UPDATE games SET active_at = coalesce(
    (SELECT at FROM entries WHERE game_id = games.id ORDER BY version DESC LIMIT 1), created_at
) WHERE listed AND outcome IS NULL;
DROP INDEX games_on_show;
CREATE INDEX games_by_activity ON games (active_at) WHERE listed AND outcome IS NULL;

CREATE TABLE leases (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    holder TEXT,
    held_until BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, name)
);
INSERT INTO leases (kind, name) SELECT 'race', id FROM races WHERE NOT finished;
ALTER TABLE races DROP COLUMN driver;
ALTER TABLE races DROP COLUMN lease_until
"""
