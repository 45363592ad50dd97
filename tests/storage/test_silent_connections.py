"""A proxy keeps a connection to the database open, and passes nothing."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import pytest

from spider_solitaire.games import queries as game_queries
from spider_solitaire.players import queries as player_queries
from spider_solitaire.runtime.readiness import Readiness
from spider_solitaire.storage import EventsMissed, StoreUnavailable, log, open_store, postgres_bus
from spider_solitaire.storage import store as store_module
from tests.support.relay import Relay
from tests.support.rows import NOW, a_game, an_entry


class Ping(NamedTuple):
    pass


@pytest.fixture
def relay(postgres):
    with Relay(postgres.port) as running:
        yield running


@pytest.fixture
async def relayed(postgres, relay):
    store = open_store(relay.instead_of(postgres.new_database()))
    await store.write(
        player_queries.create, player_queries.PlayerRow("ann", "", False, NOW, NOW), ""
    )
    await store.write(game_queries.create, a_game())
    yield store
    await store.close()


async def test_one_refusal_replaces_every_silent_connection(relayed, relay, monkeypatch):
    await relayed.append(an_entry(1))
    await asyncio.gather(*(relayed.read(log.after, "g", 0, 9) for _ in range(12)))
    relay.silence()
    with monkeypatch.context() as hurried:
        hurried.setattr(store_module, "_PATIENCE_SECONDS", 0.3)
        with pytest.raises(StoreUnavailable):
            await relayed.append(an_entry(2))
    assert await relayed.append(an_entry(2))
    logs = await asyncio.gather(*(relayed.read(log.after, "g", 0, 9) for _ in range(12)))
    assert logs == [[an_entry(1), an_entry(2)]] * 12


async def test_readiness_tries_the_connection_that_stores_moves(postgres, relay, monkeypatch):
    store = open_store(relay.instead_of(postgres.new_database()))
    await store.append(an_entry(1))  # opens that connection, and no other
    relay.silence()
    readiness = Readiness(store)
    with monkeypatch.context() as hurried:
        hurried.setattr(store_module, "_PATIENCE_SECONDS", 0.3)
        with pytest.raises(StoreUnavailable):
            await readiness.check()
    await readiness.check()
    await store.close()


async def test_the_bus_replaces_silent_connections(relayed, relay, monkeypatch):
    monkeypatch.setattr(postgres_bus, "_PING_SECONDS", 0.05)
    monkeypatch.setattr(postgres_bus, "_PATIENCE_SECONDS", 1)
    other, heard = open_store(relayed.name.replace("//", "//spider@")), asyncio.Queue()
    relayed.bus.subscribe(EventsMissed, heard.put_nowait)
    relayed.bus.subscribe(Ping, heard.put_nowait)
    running = [asyncio.create_task(each.bus.run()) for each in (relayed, other)]
    await heard.get()
    relay.silence()
    assert type(await heard.get()) is EventsMissed
    while True:
        other.bus.publish(Ping())
        if type(await heard.get()) is Ping:
            break
    for task in running:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    await other.close()
