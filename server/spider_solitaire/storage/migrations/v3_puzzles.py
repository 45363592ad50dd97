"""Schema 3: each player's first attempt at a puzzle, and the ratings of the puzzles tried."""

SCHEMA = """
CREATE TABLE puzzle_attempts (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    puzzle_id TEXT NOT NULL,
    solved BOOLEAN NOT NULL,
    PRIMARY KEY (player_id, puzzle_id)
) {clustered};
CREATE TABLE puzzle_ratings (
    puzzle_id TEXT PRIMARY KEY,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL
) {clustered}
"""
