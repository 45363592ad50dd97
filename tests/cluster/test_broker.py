"""Nodes with a broker. `test_games.py` runs with one too."""

import asyncio
from contextlib import AsyncExitStack
from typing import NamedTuple

import pytest

from spider_solitaire.storage import CannotOpenStore, EventsMissed, open_store, redis_bus
from spider_solitaire.storage.bus import TopicFollowed
from tests.support.broker import Broker
from tests.support.cluster import cluster
from tests.support.relay import Relay
from tests.support.server import wait_until


class Note(NamedTuple):
    text: str


@pytest.fixture
def broker():
    with Broker() as running:
        yield running


@pytest.fixture
async def join(broker):
    """Gives a running bus that follows some topics, with a queue of what it has `heard`."""
    async with AsyncExitStack() as running:

        async def stop(task):
            task.cancel()
            await asyncio.wait([task])

        async def joined(database, *topics, url=broker.url):
            store = open_store(database, url)
            running.push_async_callback(store.close)
            bus = store.bus
            bus.heard, bus.followed, connected = asyncio.Queue(), asyncio.Queue(), asyncio.Event()
            bus.subscribe(Note, lambda note: bus.heard.put_nowait(note.text))
            bus.subscribe(TopicFollowed, lambda event: bus.followed.put_nowait(event.topic))
            bus.subscribe(EventsMissed, lambda _: connected.set())
            for topic in topics:
                bus.follow(topic)
            running.push_async_callback(stop, asyncio.create_task(bus.run()))
            assert {await bus.followed.get() for _ in topics} == set(topics)
            await connected.wait()
            return bus

        yield joined


async def test_a_node_hears_its_own_topics_in_its_own_store_and_what_is_for_all(postgres, join):
    database = postgres.new_database()
    one, two = await join(database, "a", "b"), await join(database, "b")
    copy, its_twin = (
        await join(elsewhere := postgres.new_database(), "b"),
        await join(elsewhere, "b"),
    )
    copy.publish(Note("another store's"), "b")
    assert await its_twin.heard.get() == "another store's"
    for number in range(1200):
        one.publish(Note("not followed"), "a")
        one.publish(Note(f"ё{number}"), "b")
    assert [await two.heard.get() for _ in range(1200)] == [f"ё{n}" for n in range(1200)]
    one.publish(Note("for all"))
    assert await two.heard.get() == "for all"
    two.publish(Note("reply"), "b")
    assert await one.heard.get() == "reply"


async def test_a_silent_connection_is_replaced_and_the_topics_followed_again(
    postgres, broker, join, monkeypatch
):
    monkeypatch.setattr(redis_bus, "_PING_SECONDS", 0.05)
    monkeypatch.setattr(redis_bus, "_PATIENCE_SECONDS", 1)
    with Relay(broker.port) as relay:
        database = postgres.new_database()
        one = await join(database, "a", url=relay.instead_of(broker.url))
        two = await join(database, "a")
        relay.silence()
        one.publish(Note("meanwhile"), "a")
        assert await two.heard.get() == "meanwhile"
        assert await one.followed.get() == "a"


@pytest.mark.parametrize(
    "url", ["http://127.0.0.1:1", "redis://:secret@127.0.0.1:x", "redis://127.0.0.1:1?secret=1"]
)
def test_a_wrong_url_is_refused_without_its_password(postgres, url):
    with pytest.raises(CannotOpenStore, match="SPIDER_BUS is not a valid") as refused:
        open_store(postgres.new_database(), url)
    assert "secret" not in str(refused.value)


def test_a_broker_is_refused_with_sqlite(tmp_path):
    with pytest.raises(CannotOpenStore, match="need a postgresql:// store"):
        open_store(str(tmp_path / "store"), "redis://127.0.0.1:1")


def test_a_game_is_followed_while_it_is_held_and_loses_no_move_with_the_broker(postgres, broker):
    with cluster(postgres, broker=broker, idle_game_seconds=0.2) as (one, two):
        player = one.player()
        game = player.new_game()
        with player.socket(game) as playing:
            playing.command("deal")
            wait_until(lambda: broker.followers(game) == 1)
            with two.guest().socket(game) as watching:
                watching.until_presence(lambda seen: seen["players"][0]["online"])
                assert broker.followers(game) == 2
                playing.command("deal")
                broker.kill()
                playing.command("undo")
                assert watching.until_version(playing.version) == playing.state
                broker.start()
                wait_until(lambda: broker.followers(game) == 2)
                playing.command("redo")
                assert watching.until_version(playing.version) == playing.state
            wait_until(lambda: broker.followers(game) == 1)
        wait_until(lambda: broker.followers(game) == 0)


def test_a_node_that_holds_none_of_a_players_games_lists_them_in_the_order_played(postgres, broker):
    with cluster(postgres, broker=broker) as (one, two):
        player = one.player()
        first, second = player.new_game(), player.new_game()
        elsewhere = player.via(two)

        def latest():
            return elsewhere.get("/me/games", played=True)["items"][0]["id"]

        for game in (first, second, first):
            player.command(game, "deal")
        # Without the news it would be in order only after the first node's save, in 15 seconds.
        wait_until(lambda: latest() == first, seconds=10)
        assert broker.followers(first) == 1
