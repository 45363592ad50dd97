"""Copies a SQLite store once a day, on a thread, while people play."""

import asyncio
import logging
import threading

from ..storage import CannotOpenStore, Store
from ..storage.backup_folder import BackupFolder
from ..storage.sqlite import SqliteStore
from .background import Background

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 60
_RETRY_SECONDS = 60 * 60


class Backups:
    """The copies' own dates say when the next is due, so restarts neither skip nor add any."""

    def __init__(self, store: Store, background: Background, keep: int) -> None:
        self._store, self._keep = store, keep
        self._folder = BackupFolder(store.path) if keep and isinstance(store, SqliteStore) else None
        self.failure: str | None = None  # why the latest try failed, if it did
        if self._folder:
            background.every(_CHECK_SECONDS, self._back_up_if_due)

    @property
    def are_on(self) -> bool:
        return self._folder is not None

    async def age_seconds(self) -> float | None:
        """Of the newest copy, if there is one."""
        copies = await asyncio.to_thread(self._folder.copies) if self._folder else []
        return max(0, copies[0].age_seconds) if copies else None

    async def _back_up_if_due(self) -> None:
        assert self._folder is not None
        if not await asyncio.to_thread(self._folder.is_daily_due):
            return
        # A store that is new and empty may stand in for a lost one, whose copies must stay.
        if not await self._store.read(lambda sql: sql.row("SELECT 1 FROM players LIMIT 1")):
            return
        stopping = threading.Event()
        try:
            made = await asyncio.to_thread(self._folder.make_daily, self._keep, stopping)
        except (CannotOpenStore, OSError) as error:
            self.failure = str(error)
            logger.error("could not back up the store", extra={"cause": self.failure})
            await asyncio.sleep(_RETRY_SECONDS)
        else:
            self.failure = None
            logger.info("backed up the store", extra={"file": str(made)})
        finally:
            stopping.set()  # cancelling this task does not reach the thread
