"""Schema 2: the coach's work, the games that wait for their accuracy, and clean wins."""

SCHEMA = """
CREATE TABLE coached_games (
    game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    calibration TEXT NOT NULL DEFAULT '',
    game_version INTEGER NOT NULL DEFAULT -1,
    percent_done INTEGER NOT NULL DEFAULT 0,
    accuracy INTEGER,
    busy_until BIGINT NOT NULL DEFAULT 0,
    findings TEXT NOT NULL DEFAULT ''
);
CREATE TABLE coach_queue (
    game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    queued_at BIGINT NOT NULL
);
CREATE INDEX coach_queue_by_age ON coach_queue (queued_at);

ALTER TABLE games ADD COLUMN clean BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE stats ADD COLUMN clean_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN clean_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN best_clean_streak INTEGER NOT NULL DEFAULT 0
"""
