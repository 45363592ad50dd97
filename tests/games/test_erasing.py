"""A server goes on erasing a deleted player after a crash."""

import sqlite3
from contextlib import closing
from pathlib import Path

from spider_solitaire.games import queries as game_queries
from spider_solitaire.storage.sqlite import SqliteConnection
from tests.support.server import wait_until


def test_a_player_is_gone_at_once_and_erasing_survives_a_kill(start_server):
    server = start_server()
    leaver, other = server.player(), server.player()
    played = leaver.new_game(suits=1, number="4", listed=True)
    leaver.command(played, "deal")
    with closing(SqliteConnection(server_path := Path(server.store))) as sql, sql.transaction():
        row = game_queries.load(sql, played)
        for number in range(1500):
            game_queries.create(sql, row._replace(id=f"{number:022}"))

    def games_stored():
        with closing(sqlite3.connect(server_path)) as store:
            return store.execute("SELECT count(*) FROM games").fetchone()[0]

    def assert_gone():
        assert leaver.refused("GET", "/me") == (401, "unauthenticated")
        for game in (played, f"{1499:022}"):
            assert other.refused("GET", f"/games/{game}") == (404, "not_found")
        assert other.get("/live/games")["items"] == []

    leaver.call("DELETE", "/me")
    server.kill()
    assert games_stored() > 0
    server.start()
    assert_gone()
    wait_until(lambda: games_stored() == 0)
    assert_gone()
