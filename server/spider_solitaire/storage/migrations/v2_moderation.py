"""Schema 2: bans, struck results, reports and the moderators' log.

The log names players and games with no foreign key: an entry outlives both, nameless.
"""

SCHEMA = """
ALTER TABLE players ADD COLUMN banned BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN removed_name TEXT;
CREATE INDEX players_banned ON players (created_at, id) WHERE banned;
ALTER TABLE games ADD COLUMN struck BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN kept_off BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE reports (
    subject_id TEXT NOT NULL,
    reporter_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    game_id TEXT REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (subject_id, reporter_id)
);
CREATE INDEX reports_by_reporter ON reports (reporter_id);
CREATE INDEX reports_by_player ON reports (player_id);
CREATE INDEX reports_by_game ON reports (game_id) WHERE game_id IS NOT NULL;

CREATE TABLE moderation_log (
    id TEXT PRIMARY KEY,
    at BIGINT NOT NULL,
    action TEXT NOT NULL,
    player_id TEXT,
    name TEXT NOT NULL,
    game_id TEXT,
    race_id TEXT,
    note TEXT
);
CREATE INDEX moderation_log_by_time ON moderation_log (at, id);
CREATE INDEX moderation_log_by_player ON moderation_log (player_id)
"""
