"""Schema 2: tournaments, and games without undo.

A tournament's rows name players and games with no foreign key: a result outlives both, nameless.
"""

SCHEMA = """
ALTER TABLE games ADD COLUMN no_undo BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN tournament_id TEXT;

CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    created_at BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    code TEXT UNIQUE,
    host_id TEXT NOT NULL,
    document TEXT NOT NULL
);
CREATE TABLE tournament_seats (
    tournament_id TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id TEXT NOT NULL,
    state TEXT NOT NULL,
    taken_at BIGINT NOT NULL,
    stamp INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX tournament_seats_by_stamp ON tournament_seats (tournament_id, stamp);
CREATE INDEX tournament_seats_by_player ON tournament_seats (player_id, taken_at, tournament_id);
CREATE TABLE tournament_boards (
    tournament_id TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id TEXT NOT NULL,
    round INTEGER NOT NULL,
    game_id TEXT NOT NULL,
    score TEXT,
    stamp INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, player_id, round)
);
CREATE INDEX tournament_boards_by_stamp ON tournament_boards (tournament_id, stamp)
"""
