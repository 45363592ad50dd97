"""Schema 2: the server's signing secret, and what games played offline need."""

import secrets

from ..sql import Sql

SCHEMA = """
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
ALTER TABLE games ADD COLUMN branch_of TEXT;
ALTER TABLE games ADD COLUMN device_hints INTEGER NOT NULL DEFAULT 0
"""


def choose_signing_secret(sql: Sql) -> None:
    sql.execute("INSERT INTO secrets (name, value) VALUES ('signing', ?)", secrets.token_hex(32))
