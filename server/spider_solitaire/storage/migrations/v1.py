"""Schema 1. Times are epoch milliseconds, and secrets are stored only as hashes."""

SCHEMA = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value BIGINT NOT NULL);
INSERT INTO meta (name, value) VALUES ('schema_version', 0), ('alive_at', 0);
CREATE TABLE outages (began_at BIGINT NOT NULL, ended_at BIGINT PRIMARY KEY);

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    bot BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL
);
CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    created_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_player ON sessions (player_id);
CREATE TABLE transfers (
    player_id TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    code_hash TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    owner_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,
    suits INTEGER NOT NULL,
    layout TEXT NOT NULL,
    lineage TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    number TEXT,
    winnable BOOLEAN NOT NULL,
    difficulty TEXT,
    listed BOOLEAN NOT NULL,
    race_id TEXT,
    computer TEXT,
    day TEXT,
    ranked BOOLEAN NOT NULL,
    assisted_at_start BOOLEAN NOT NULL,
    invitation_hash TEXT,
    outcome TEXT,
    finished_at BIGINT,
    counted BOOLEAN NOT NULL DEFAULT FALSE,
    new_best_time BOOLEAN NOT NULL DEFAULT FALSE,
    new_fewest_moves BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX games_by_owner ON games (owner_id, lineage);
CREATE INDEX games_by_race ON games (race_id) WHERE race_id IS NOT NULL;
CREATE INDEX games_on_show ON games (created_at, id) WHERE listed AND outcome IS NULL;
CREATE TABLE seats (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    taken_at BIGINT NOT NULL,
    PRIMARY KEY (game_id, player_id)
);
CREATE INDEX seats_by_player ON seats (player_id, taken_at, game_id);
CREATE TABLE entries (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    player_id TEXT,
    elapsed_ms BIGINT NOT NULL,
    running BOOLEAN NOT NULL,
    moves INTEGER NOT NULL,
    sets INTEGER NOT NULL,
    command_id TEXT,
    command_version INTEGER,
    source INTEGER,
    target INTEGER,
    cards INTEGER,
    PRIMARY KEY (game_id, version)
) {clustered};

CREATE TABLE stats (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    suits INTEGER NOT NULL,
    played INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    best_time_ms BIGINT,
    fewest_moves INTEGER,
    current_streak INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    open_game_id TEXT,
    PRIMARY KEY (player_id, suits)
);
CREATE TABLE assists (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    lineage TEXT NOT NULL,
    PRIMARY KEY (player_id, lineage)
);

CREATE TABLE races (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    created_at BIGINT NOT NULL,
    listed BOOLEAN NOT NULL,
    finished BOOLEAN NOT NULL,
    document TEXT NOT NULL,
    driver TEXT,
    lease_until BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX races_under_way ON races (created_at, id) WHERE NOT finished;
CREATE TABLE racers (
    race_id TEXT NOT NULL REFERENCES races ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    race_created_at BIGINT NOT NULL,
    PRIMARY KEY (race_id, player_id)
);
CREATE INDEX racers_by_player ON racers (player_id, race_created_at, race_id);

CREATE TABLE daily_deals (
    day TEXT NOT NULL,
    suits INTEGER NOT NULL,
    layout TEXT NOT NULL,
    difficulty TEXT,
    PRIMARY KEY (day, suits)
);
CREATE TABLE daily_attempts (
    player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    suits INTEGER NOT NULL,
    game_id TEXT NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    bot BOOLEAN NOT NULL,
    time_ms BIGINT,
    moves INTEGER,
    PRIMARY KEY (player_id, day, suits)
);
CREATE INDEX daily_leaderboard ON daily_attempts (day, suits, bot, time_ms, game_id)
    WHERE time_ms IS NOT NULL
"""
