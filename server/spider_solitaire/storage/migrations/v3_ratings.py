"""Schema 3: the players' ratings. `history` is a JSON list of moments and ratings."""

SCHEMA = """
CREATE TABLE ratings (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    games INTEGER NOT NULL,
    history TEXT NOT NULL,
    PRIMARY KEY (player_id, kind)
)
"""
