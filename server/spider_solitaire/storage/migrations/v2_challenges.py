"""Schema 2: challenges. One goes with the game that it was made from, and its attempts stay."""

SCHEMA = """
ALTER TABLE games ADD COLUMN challenge_id TEXT;

CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    game_id TEXT NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    ghost TEXT NOT NULL
);
CREATE TABLE challenge_results (
    challenge_id TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
    player_id TEXT NOT NULL,
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    taken_at BIGINT NOT NULL,
    merit BIGINT NOT NULL,
    PRIMARY KEY (challenge_id, player_id)
);
CREATE INDEX challenge_board ON challenge_results (challenge_id, merit, player_id);
CREATE INDEX challenge_results_by_game ON challenge_results (game_id);
CREATE INDEX challenge_results_by_player ON challenge_results (player_id, taken_at, challenge_id)
"""
