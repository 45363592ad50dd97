"""Runs the queries on threads, so that the event loop never waits for a disk or a network."""

import asyncio
import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Concatenate, ParamSpec, TypeVar

from . import log
from .bus import Bus, EventsMissed
from .sql import BrokenConstraint, CannotOpenStore, Sql, StoreUnavailable

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_PATIENCE_SECONDS = 10
_LEAST_RETRY_SECONDS = 0.1
_MAX_BATCH = 256
# Each size of batch is a statement to compile and keep, so large ones come in steps.
_BATCH_STEP = 16
# A commit costs more than the move in it, so moves that nobody waits for share one this often.
# It must stay well below the time of a command at which docs/hosts/monitoring.md warns.
_UNHURRIED_SECONDS = 0.05


class _InDoubt(StoreUnavailable):
    """The connection failed while committing, so the work must not simply be run again."""


class Store(ABC):
    """A database, with the threads that query it and the bus between its nodes."""

    # Whether other nodes write here too, so that memory can fall behind.
    shared = False

    def __init__(self, name: str, readers: int) -> None:
        self.name = name  # never holds a password
        self.bus = Bus()
        self.opened_alone = True
        self.jobs = 0
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._readers = ThreadPoolExecutor(readers, "store-reader")
        self._connections: dict[int, Sql] = {}
        self._queued: list[tuple[log.Entry, asyncio.Future[bool]]] = []  # until a commit is due
        self._unwritten: list[tuple[log.Entry, asyncio.Future[bool]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._flush_timer: asyncio.TimerHandle | None = None
        self._flushed_at = 0.0
        self.failing = False
        self._hanging = self._is_closed = False

    @abstractmethod
    def connect(self) -> Sql: ...

    @property
    def queued(self) -> int:
        return self.jobs + len(self._queued) + len(self._unwritten)

    async def read(
        self, query: Callable[Concatenate[Sql, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run(self._readers, lambda sql: query(sql, *args, **kwargs))

    async def write(
        self, change: Callable[Concatenate[Sql, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `change` in a transaction, and return once that is durable."""

        def transact(sql: Sql) -> T:
            committing = False
            try:
                with sql.transaction():
                    result = change(sql, *args, **kwargs)
                    committing = True
            except BrokenConstraint as error:
                write = getattr(change, "__qualname__", None)
                logger.error(
                    "a write broke a constraint", extra={"write": write, "cause": str(error)}
                )
                raise
            except StoreUnavailable as error:
                if committing:
                    raise _InDoubt(str(error)) from error
                raise
            return result

        # SQLite takes one writer. On PostgreSQL, a wait for a lock must not hold up the moves.
        result = await self._run(self._readers if self.shared else self._writer, transact)
        self._note_write()
        return result

    def write_now(
        self, change: Callable[Concatenate[Sql, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `write`, but it blocks, so it is only for the server's start."""
        try:
            with closing(self.connect()) as sql, sql.transaction():
                return change(sql, *args, **kwargs)
        except StoreUnavailable as error:
            raise CannotOpenStore(f"cannot use the store {self.name} ({error})") from error

    def append(self, entry: log.Entry, *, can_wait: bool = False) -> asyncio.Future[bool]:
        """Resolves once the entry is durable; to False if somebody else took its version.

        Whatever queues up during one commit goes into the next. An entry that `can_wait`
        does not begin a commit soon after another.
        """
        loop = asyncio.get_running_loop()
        stored: asyncio.Future[bool] = loop.create_future()
        self._queued.append((entry, stored))
        if not can_wait:
            self._flush_now()
        elif self._flush_timer is None:
            delay = self._flushed_at + _UNHURRIED_SECONDS - time.monotonic()
            self._flush_timer = loop.call_later(delay, self._flush_now)
        return stored

    async def try_append_path(self) -> None:
        """Ask something on the thread and the connection that store the moves."""
        await self._run(self._writer, lambda sql: sql.rows("SELECT 1 FROM entries LIMIT 0"))

    async def reclaim_space(self) -> None:  # noqa: B027
        """Free what packing has left, if the database does not do so by itself."""

    async def close(self) -> None:
        self._flush_now()
        if self._flusher is not None:
            await self._flusher
        self._is_closed = True
        for threads in (self._writer, self._readers):
            await asyncio.to_thread(threads.shutdown)
        for sql in self._connections.values():
            sql.close()

    def _flush_now(self) -> None:
        self._flushed_at = time.monotonic()
        if self._flush_timer is not None:
            self._flush_timer.cancel()
            self._flush_timer = None
        self._unwritten += self._queued
        self._queued.clear()
        if self._unwritten and self._flusher is None:
            self._flusher = asyncio.get_running_loop().create_task(self._flush())

    async def _flush(self) -> None:
        while self._unwritten:
            waiting = min(len(self._unwritten), _MAX_BATCH)
            size = waiting - waiting % _BATCH_STEP or waiting
            batch, self._unwritten = self._unwritten[:size], self._unwritten[size:]
            await self._write_batch(batch)
        self._flusher = None

    async def _write_batch(self, batch: list[tuple[log.Entry, asyncio.Future[bool]]]) -> None:
        entries, tries = [entry for entry, _ in batch], 0

        def append(sql: Sql) -> list[bool]:
            nonlocal tries
            tries += 1
            results = log.append_each(sql, entries)
            if tries > 1 and not all(results):
                raise StoreUnavailable("a version may have been taken by our own first try")
            return results

        try:
            results = await self._run(self._writer, append)
        except Exception as error:
            for _, stored in batch:
                if not stored.done():
                    stored.set_exception(error)
        else:
            self._note_write()
            for (_, stored), result in zip(batch, results, strict=True):
                if not stored.done():
                    stored.set_result(result)

    async def _run(self, threads: ThreadPoolExecutor, job: Callable[[Sql], T]) -> T:
        if self._is_closed:  # a socket that the stop cut short may still be tidying up
            raise StoreUnavailable("the server is stopping")
        if self._hanging and self.jobs:
            raise StoreUnavailable("no answer")  # one job at a time finds out when that changes
        self.jobs += 1
        deadline = time.monotonic() + _PATIENCE_SECONDS - _LEAST_RETRY_SECONDS
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                result = await asyncio.wrap_future(threads.submit(self._with_retry, job, deadline))
            self._hanging = False
            return result
        except (TimeoutError, StoreUnavailable) as error:
            self._hanging = isinstance(error, TimeoutError)
            if self._hanging:
                # A proxy may keep a dead connection open. The others most likely share its fate.
                for sql in list(self._connections.values()):
                    sql.abort()
            cause = str(error) or "no answer"
            if not self.failing:
                logger.error("the store is failing", extra={"cause": cause})
            self.failing = True
            raise StoreUnavailable(cause) from error
        finally:
            self.jobs -= 1

    def _note_write(self) -> None:
        if self.failing:
            logger.info("the store has recovered")
            self.failing = False
            self.bus.deliver(EventsMissed())  # a write that we gave up on may have landed since

    def _with_retry(self, job: Callable[[Sql], T], deadline: float) -> T:
        """A connection that died while idle, or lost a deadlock, is tried once more."""
        try:
            return self._on_connection(job)
        except _InDoubt:
            raise
        except StoreUnavailable:
            if time.monotonic() > deadline:  # nobody would wait for the answer
                raise
            return self._on_connection(job)

    def _on_connection(self, job: Callable[[Sql], T]) -> T:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self.connect()
        try:
            return job(self._connections[thread])
        except StoreUnavailable:
            self._connections.pop(thread).close()
            raise
