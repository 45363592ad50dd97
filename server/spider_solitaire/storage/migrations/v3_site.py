"""Schema 3: the time zones that the days have followed, and how much was played on each day."""

SCHEMA = """
CREATE TABLE time_zones (
    first_day TEXT PRIMARY KEY,
    begins_at BIGINT NOT NULL,
    zone TEXT NOT NULL
);

CREATE TABLE activity (
    day TEXT PRIMARY KEY,
    new_players INTEGER NOT NULL,
    returning_players INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL
);
ALTER TABLE players ADD COLUMN played_on TEXT
"""
