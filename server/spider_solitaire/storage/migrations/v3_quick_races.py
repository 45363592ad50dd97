"""Schema 3: quick races. One is `gathering` while it takes racers."""

SCHEMA = """
ALTER TABLE races ADD COLUMN gathering BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX races_gathering ON races (created_at) WHERE gathering;
CREATE TABLE race_records (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    suits INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    bot BOOLEAN NOT NULL,
    PRIMARY KEY (player_id, suits)
);
CREATE INDEX ratings_by_kind ON ratings (kind, rating)
"""
