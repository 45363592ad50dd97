"""The bus between nodes, on PostgreSQL's LISTEN and NOTIFY."""

import asyncio
import json
import logging
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any

from .bus import Bus, Event, EventsMissed
from .postgres_connection import RUNNING_LOCK, PostgresConnection
from .sql import StoreUnavailable

logger = logging.getLogger(__name__)

_CHANNEL = "spider"
_MAX_PAYLOAD_BYTES = 7900
_MAX_UNSENT = 50_000
_RECONNECT_SECONDS = 0.5
# A proxy answers TCP keepalives itself, so only a statement shows that a connection still works.
_PING_SECONDS = 3.0
_PATIENCE_SECONDS = 10.0


async def run_together(*jobs: Coroutine[Any, Any, None]) -> None:
    """Not a task group: before Python 3.13, one that fails may swallow a cancellation."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


class _Line:
    """A connection on a thread. The driver's async one refuses Windows' default event loop."""

    def __init__(self, conninfo: str) -> None:
        self._conninfo = conninfo
        self._thread = ThreadPoolExecutor(1, "bus")
        self._sql: PostgresConnection | None = None

    async def run(self, job: Callable[[PostgresConnection], object]) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await asyncio.wrap_future(self._thread.submit(self._run, job))
        except TimeoutError:
            raise StoreUnavailable("no answer") from None

    async def execute(self, statement: str, *parameters: object) -> None:
        await self.run(lambda sql: sql.execute(statement, *parameters))

    def close(self) -> None:
        if self._sql is not None:
            self._sql.abort()
        self._thread.submit(self._close)
        self._thread.shutdown(wait=False)

    def _run(self, job: Callable[[PostgresConnection], object]) -> None:
        if self._sql is None:
            self._sql = PostgresConnection(self._conninfo)
        job(self._sql)

    def _close(self) -> None:
        if self._sql is not None:
            self._sql.close()


class PostgresBus(Bus):
    """NOTIFY takes a lock on the whole server, so messages travel in batches."""

    has_other_nodes = True

    def __init__(self, conninfo: str) -> None:
        super().__init__()
        self._conninfo = conninfo
        self._unsent: list[str] = []
        self._has_unsent, self._has_sent_all = asyncio.Event(), asyncio.Event()
        self._has_sent_all.set()
        self._is_cut_off = False

    def publish(self, event: Event, topic: str | None = None) -> None:
        if len(self._unsent) < _MAX_UNSENT:
            self._unsent.append(self._encode(event))
            self._has_unsent.set()
            self._has_sent_all.clear()

    async def flush(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(0.5):
                await self._has_sent_all.wait()

    async def run(self) -> None:
        while True:
            try:
                await run_together(self._listen(), self._send())
            except StoreUnavailable as error:
                if not self._is_cut_off:
                    logger.warning("lost touch with the other nodes", extra={"cause": str(error)})
                self._is_cut_off = True
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _listen(self) -> None:
        loop = asyncio.get_running_loop()

        def pass_on_for_a_while(sql: PostgresConnection) -> None:
            for payload in sql.notifications(_PING_SECONDS):
                loop.call_soon_threadsafe(self._receive, payload)
            sql.execute(f"LISTEN {_CHANNEL}")

        with closing(_Line(self._conninfo)) as line:
            # PostgreSQL keeps each event until every listener has read it: drop one that is frozen.
            await line.execute("SET tcp_user_timeout = '60s'")
            await line.execute("SELECT pg_advisory_lock_shared(?)", RUNNING_LOCK)
            await line.run(self._on_connect)
            await line.execute(f"LISTEN {_CHANNEL}")
            if self._is_cut_off:
                logger.info("back in touch with the other nodes")
            self._is_cut_off = False
            self.deliver(EventsMissed())
            while True:
                await line.run(pass_on_for_a_while)

    def _on_connect(self, sql: PostgresConnection) -> None:
        """Called on the listening connection's thread, each time that it connects."""

    def _receive(self, payload: str | bytes) -> None:
        try:
            sender, *messages = json.loads(payload)
            if sender != self.node_id:
                for message in messages:
                    self._deliver_encoded(*message)
        except (ValueError, TypeError):
            logger.warning("another program is using our channel")

    async def _send(self) -> None:
        with closing(_Line(self._conninfo)) as line:
            while True:
                if not (batch := list(self._unsent)):
                    self._has_sent_all.set()
                    self._has_unsent.clear()
                    await self._has_unsent.wait()
                    continue
                # News need not wait for the disk. The setting ends with this statement.
                await line.execute(
                    "SELECT pg_notify(?, payload), set_config('synchronous_commit', 'off', TRUE)"
                    " FROM unnest(?::text[]) AS payload",
                    _CHANNEL,
                    list(self._payloads(batch)),
                )
                # Only now: over a broken connection, an event is better sent twice than lost.
                del self._unsent[: len(batch)]

    def _payloads(self, messages: list[str]) -> Iterator[str]:
        """The messages are ASCII, so their length is their size."""
        payload = opening = f'["{self.node_id}"'
        for message in messages:
            if len(opening) + len(message) > _MAX_PAYLOAD_BYTES:
                logger.warning(
                    "dropped an event too large for the bus", extra={"size": len(message)}
                )
                continue
            if len(payload) + len(message) > _MAX_PAYLOAD_BYTES:
                yield payload + "]"
                payload = opening
            payload += f",{message}"
        yield payload + "]"
