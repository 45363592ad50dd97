"""Whether a running server has packed its logs."""

import sqlite3
from contextlib import closing

import psycopg

from spider_solitaire.storage import is_postgres


def is_all_packed(server):
    connect = psycopg.connect if is_postgres(server.store) else sqlite3.connect
    with closing(connect(server.store)) as database:
        query = "SELECT count(*) = count(DISTINCT game_id) FROM entries"
        return database.execute(query).fetchone()[0]
