import asyncio
from typing import NamedTuple

import psycopg
import pytest

from spider_solitaire.storage.bus import EventsMissed
from spider_solitaire.storage.postgres_bus import PostgresBus


class News(NamedTuple):
    text: str
    number: int = 0


class Node:
    def __init__(self, url):
        self.bus, self.heard, self.connected = PostgresBus(url), asyncio.Queue(), asyncio.Queue()
        self.bus.subscribe(News, self.heard.put_nowait)
        self.bus.subscribe(EventsMissed, lambda _: self.connected.put_nowait(True))
        self.task = asyncio.create_task(self.bus.run())


@pytest.fixture
async def pair(postgres):
    url = postgres.new_database()
    nodes = Node(url), Node(url)
    for node in nodes:
        await node.connected.get()
    with psycopg.connect(url, autocommit=True) as database:
        yield *nodes, database
    for node in nodes:
        node.task.cancel()
    await asyncio.wait([node.task for node in nodes])


async def test_a_burst_arrives_whole_in_order_and_only_at_the_others(pair):
    one, two, database = pair
    database.execute("NOTIFY spider, 'not ours'")
    burst = [News("ё🕷" * (n % 40), n) for n in range(2000)]
    one.bus.publish(News("too large" * 1000))
    for news in burst:
        one.bus.publish(news)
    assert [await two.heard.get() for _ in burst] == burst
    two.bus.publish(News("reply"))
    reply = await one.heard.get()
    assert (type(reply), reply) == (News, News("reply"))


async def test_news_outlives_a_broken_connection(pair):
    one, two, database = pair
    one.bus.publish(News("before"))
    assert await two.heard.get() == News("before")
    await one.bus.flush()
    cut = database.execute(
        "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND query LIKE 'SELECT pg_notify%'"
    )
    assert cut.fetchall() == [(True,)]
    one.bus.publish(News("after"))
    while await two.heard.get() != News("after"):
        pass
    assert await one.connected.get()
