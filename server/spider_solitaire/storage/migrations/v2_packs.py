"""Schema 2: packed logs, and the queue of logs that have yet to be packed."""

from ..sql import Sql

SCHEMA = """
CREATE TABLE packs (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    last_version INTEGER NOT NULL,
    players TEXT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (game_id, last_version)
);
CREATE TABLE unpacked (
    game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    quiet_since BIGINT NOT NULL
) {clustered};
CREATE INDEX unpacked_by_age ON unpacked (quiet_since);
INSERT INTO unpacked (game_id, quiet_since) SELECT id, created_at FROM games
    WHERE EXISTS (SELECT 1 FROM entries WHERE game_id = games.id AND version = 2)
"""


def watch_entries(sql: Sql) -> None:
    """A packed version is still taken, though its row is gone. Any new entry queues its game.

    The check runs after the insert, which has waited for a packer that was deleting that row.
    """
    is_packed = (
        "EXISTS (SELECT 1 FROM packs WHERE game_id = NEW.game_id AND last_version >= NEW.version)"
    )
    sql.create_trigger(
        "entry_added",
        "INSERT ON entries",
        "TRUE",
        f"{sql.conflict_if.format(is_packed)};"
        " INSERT INTO unpacked (game_id, quiet_since) VALUES (NEW.game_id, NEW.at)"
        " ON CONFLICT DO NOTHING",
    )
