"""Physical copies of the database: a staging server's, and a late replica that takes over."""

import pytest
from websockets.exceptions import ConnectionClosed

from spider_solitaire.games import queries as game_queries
from spider_solitaire.storage import Conflict, log
from tests.support.broker import Broker
from tests.support.postgres import Postgres
from tests.support.rows import a_game, an_entry
from tests.support.server import Server, wait_until


def test_no_entry_is_stored_without_the_one_before(sql):
    game_queries.create(sql, a_game())
    assert log.append_each(sql, [an_entry(2)]) == [False]
    log.append(sql, an_entry(1), an_entry(2))
    with pytest.raises(Conflict):
        log.append(sql, an_entry(3), an_entry(5))
    assert log.append_each(sql, [an_entry(5), an_entry(3)]) == [False, True]
    assert [entry.version for entry in log.after(sql, "g", 0, 9)] == [1, 2, 3]


@pytest.fixture
def original(postgres):
    """A server of the test's own, so that the copy holds no other test's databases."""
    with Postgres("-c fsync=off") as running:
        yield running


@pytest.mark.slow
def test_a_copy_that_shares_the_broker_does_the_original_no_harm(original):
    with Broker() as broker, Server(original.new_database(), bus=broker.url) as real:
        player = real.player()
        game = player.new_game()
        player.command(game, "deal")
        with (
            original.physical_copy() as copy,
            Server(real.store.replace(str(original.port), str(copy.port)), bus=broker.url) as trial,
            player.socket(game) as playing,
            player.via(trial).socket(game) as trying,
        ):
            wait_until(lambda: broker.followers(game) == 2)
            for _ in range(3):
                trying.command("deal")
            playing.command("deal")
            assert player.state(game)["deals_left"] == playing.state["deals_left"] == 3
            assert player.via(trial).state(game)["deals_left"] == 1
            assert "lost moves" not in real.log() + trial.log()


@pytest.mark.slow
def test_after_a_failover_that_lost_moves_play_goes_on_from_what_is_stored(original):
    with Server(original.new_database()) as node:
        player = node.player()
        game = player.new_game()
        player.command(game, "deal")
        with original.physical_copy() as replica:
            replica.crash()
            for _ in range(2):
                player.command(game, "deal")
            watching = node.guest().socket(game)
            watching.until_version(3)
            original.crash()
            replica.port = original.port
            replica.start()

            with pytest.raises(ConnectionClosed):
                watching.until("diff")
            player.command(game, "deal")
            assert player.state(game)["deals_left"] == 3
            assert len(player.get(f"/games/{game}/replay")["diffs"]) == 2
            assert "lost moves" in node.log()
            node.stop()
