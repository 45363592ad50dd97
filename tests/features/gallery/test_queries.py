"""The cost of the list of live games, counted in SQLite's own steps."""

import sqlite3
from contextlib import closing

from spider_solitaire.features.gallery import queries as gallery_queries
from spider_solitaire.games import queries as game_queries
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players.queries import PlayerRow
from spider_solitaire.storage.migrations import migrate
from spider_solitaire.storage.sqlite import SqliteConnection
from tests.support.rows import NOW, a_game

HOUR = 3_600_000


def test_abandoned_listed_games_cost_the_gallery_nothing(tmp_path):
    with closing(SqliteConnection(tmp_path / "db")) as sql:
        migrate(sql, "db")
        player_queries.create(sql, PlayerRow("ann", "Ann", False, NOW, NOW))
        game_queries.create(sql, a_game("live", listed=True))
        [connection] = [each for each in vars(sql).values() if isinstance(each, sqlite3.Connection)]

        def steps_with_abandoned(numbers):
            with sql.transaction():
                for n in numbers:
                    game_queries.create(sql, a_game(str(n), listed=True, created_at=NOW - 2 * HOUR))
            steps = []
            connection.set_progress_handler(lambda: steps.append(1), 1)
            [found] = gallery_queries.listed(sql, NOW - HOUR, (10**15, ""), 20)
            connection.set_progress_handler(None, 1)
            assert found.game.id == "live"
            return len(steps)

        few = steps_with_abandoned(range(10))
        assert steps_with_abandoned(range(10, 1000)) < 2 * few
