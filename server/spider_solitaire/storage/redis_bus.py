"""The bus with a broker, Redis or Valkey: a node hears only of the topics that it follows.

Events for every node are rare, and still go through PostgreSQL. So does everything while the
broker is out of reach.
"""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from itertools import islice

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from .bus import Event, TopicFollowed
from .postgres_bus import PostgresBus, run_together
from .postgres_connection import PostgresConnection
from .sql import CannotOpenStore

logger = logging.getLogger(__name__)

_MAX_UNSENT = 50_000
_PER_BATCH = 500
_RECONNECT_SECONDS = 0.5
# A node sends itself a message this often, which shows that both of its connections still work.
_PING_SECONDS = 1.0
_PATIENCE_SECONDS = 5.0


class RedisBus(PostgresBus):
    """One channel for each topic.

    Stores that share a broker have channels of their own. A physical copy of a database has the
    same identity and so the same channels, but its server started at another moment. Each message
    therefore begins with that moment, and a node ignores those that name another.
    """

    is_selective = True

    def __init__(self, conninfo: str, url: str, sql: PostgresConnection) -> None:
        super().__init__(conninfo)
        self._url, self._prefix = url, f"spider:{sql.identity()}:"
        self._on_connect(sql)
        try:
            self._client().connection_pool.make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, RedisError):  # its message might quote the password
            raise CannotOpenStore("SPIDER_BUS is not a valid redis:// or rediss:// URL") from None
        self._followers: Counter[str] = Counter()
        self._changed_topics: set[str] = set()
        self._for_broker: list[tuple[str, Event]] = []
        self._has_work = asyncio.Event()
        self._is_up: bool | None = None

    def follow(self, topic: str) -> None:
        self._followers[topic] += 1
        if self._followers[topic] == 1:
            self._note_change(topic)

    def unfollow(self, topic: str) -> None:
        self._followers[topic] -= 1
        if not self._followers[topic]:
            del self._followers[topic]
            self._note_change(topic)

    def publish(self, event: Event, topic: str | None = None) -> None:
        if topic is None or not self._is_up:
            super().publish(event)
        elif len(self._for_broker) < _MAX_UNSENT:
            self._for_broker.append((topic, event))
            self._has_work.set()

    async def flush(self) -> None:
        self._divert_unsent()
        await super().flush()

    async def run(self) -> None:
        await run_together(super().run(), self._keep_broker())

    def _on_connect(self, sql: PostgresConnection) -> None:
        self._origin = f"{sql.server_start_time()} ".encode()

    def _client(self) -> Redis:
        # No retries of the client's own: after a break we must know to catch up.
        client: Redis = Redis.from_url(
            self._url, retry=Retry(NoBackoff(), 0), socket_timeout=_PATIENCE_SECONDS
        )
        return client

    def _note_change(self, topic: str) -> None:
        if self._is_up:
            self._changed_topics.add(topic)
            self._has_work.set()

    def _divert_unsent(self) -> None:
        unsent, self._for_broker = self._for_broker, []
        for _, event in unsent:
            self.publish(event)

    async def _keep_broker(self) -> None:
        while True:
            try:
                async with self._client() as client, client.pubsub() as channels:
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        await channels.subscribe(self._prefix + self.node_id)
                    await run_together(self._hear(channels), self._tell(client, channels))
            except (RedisError, OSError) as error:
                if self._is_up is not False:
                    cause = str(error) or "no answer"
                    logger.warning("lost touch with the broker", extra={"cause": cause})
                self._is_up = False
                self._divert_unsent()
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _hear(self, channels: PubSub) -> None:
        loop, own = asyncio.get_running_loop(), f'["{self.node_id}"'.encode()
        async with asyncio.timeout(_PATIENCE_SECONDS) as deadline:
            async for message in channels.listen():
                topic = message["channel"].decode().removeprefix(self._prefix)
                if topic == self.node_id:
                    deadline.reschedule(loop.time() + _PATIENCE_SECONDS)
                    if message["type"] == "subscribe":
                        self._note_connected()
                elif message["type"] == "message":
                    payload = message["data"].removeprefix(self._origin)
                    if payload != message["data"] and not payload.startswith(own):
                        self._receive(payload)
                elif message["type"] == "subscribe" and topic in self._followers:
                    self.deliver(TopicFollowed(topic))

    def _note_connected(self) -> None:
        logger.info("in touch with the broker")
        self._is_up, self._changed_topics = True, set(self._followers)
        self._has_work.set()

    async def _tell(self, client: Redis, channels: PubSub) -> None:
        loop, next_ping = asyncio.get_running_loop(), 0.0
        while True:
            if not (self._changed_topics or self._for_broker):
                self._has_work.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(next_ping):
                        await self._has_work.wait()
            await self._update_subscriptions(channels)
            batch, pipeline = self._for_broker[:_PER_BATCH], client.pipeline(transaction=False)
            for topic, event in batch:
                payload = f'["{self.node_id}",{self._encode(event)}]'.encode()
                pipeline.publish(self._prefix + topic, self._origin + payload)
            if loop.time() >= next_ping:
                next_ping = loop.time() + _PING_SECONDS
                pipeline.publish(self._prefix + self.node_id, "")
            await pipeline.execute()
            del self._for_broker[: len(batch)]

    async def _update_subscriptions(self, channels: PubSub) -> None:
        topics = set(islice(self._changed_topics, _PER_BATCH))
        self._changed_topics -= topics
        wanted = {topic for topic in topics if topic in self._followers}
        if wanted:
            await channels.subscribe(*(self._prefix + topic for topic in wanted))
        if unwanted := topics - wanted:
            await channels.unsubscribe(*(self._prefix + topic for topic in unwanted))
