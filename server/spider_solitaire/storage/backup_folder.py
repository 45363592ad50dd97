"""The copies that a server makes of its SQLite store by itself, in `backups/` beside the store."""

import logging
import os
import re
import shutil
import threading
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from .backup import TIME_FORMAT, copy_contents, put_in_place
from .sql import CannotOpenStore

logger = logging.getLogger(__name__)

UPGRADE_COPY_DAYS = 30
_DAY_SECONDS = 24 * 60 * 60
_DAILY = "daily"
# A copy leaves this much of the disk free, and a quarter of the store's size besides.
_SPARE_BYTES = 100_000_000
# A daily copy works for this long, and then rests for five times as long.
_WORK_SECONDS = 0.001


class Copy(NamedTuple):
    """A finished copy. `kind` is "daily", or "upgrade-from-N" for schema version N."""

    age_seconds: float
    kind: str
    path: Path


class BackupFolder:
    """Only the server that has locked the store may use it. Others' files there are left alone."""

    def __init__(self, store: Path) -> None:
        self._store = store
        self.path = store.parent / "backups"
        self._partial = self.path / f".{store.name}.partial"
        self._name = re.compile(
            rf"{re.escape(store.stem)}-({_DAILY}|upgrade-from-\d+)-"
            rf"(\d{{4}}-\d\d-\d\d-\d{{6}}){re.escape(store.suffix)}"
        )

    def copies(self) -> list[Copy]:
        """The newest first. One that a wrong clock dated in the future counts as the oldest."""
        found, now = [], _now().timestamp()
        for path in self.path.glob("*"):
            if named := self._name.fullmatch(path.name):
                made = datetime.strptime(named[2], TIME_FORMAT).replace(tzinfo=UTC).timestamp()
                found.append(Copy(now - made, named[1], path))
        return sorted(found, key=lambda copy: (copy.age_seconds < 0, copy.age_seconds))

    def is_daily_due(self) -> bool:
        daily = (copy for copy in self.copies() if copy.kind == _DAILY)
        return not any(0 <= copy.age_seconds < _DAY_SECONDS for copy in daily)

    def make_daily(self, keep: int, stopping: threading.Event) -> Path:
        """Old copies are removed only once the new one has been checked and is in place."""
        made = self._make(_DAILY, stopping)
        copies = self.copies()
        daily = [copy for copy in copies if copy.kind == _DAILY]
        expired = [
            copy
            for copy in copies
            if copy.kind != _DAILY and copy.age_seconds > UPGRADE_COPY_DAYS * _DAY_SECONDS
        ]
        for copy in daily[keep:] + expired:
            copy.path.unlink()
        return made

    def make_before_upgrade(self, version: int) -> None:
        kind = f"upgrade-from-{version}"
        try:
            made = self._make(kind, stopping=None)
        except (CannotOpenStore, OSError) as error:
            raise CannotOpenStore(
                f"the store was not upgraded, because it could not be backed up first: {error}; "
                "SPIDER_BACKUPS=0 upgrades it without a backup"
            ) from error
        logger.info("backed up before an upgrade", extra={"file": str(made)})
        # An upgrade that fails at every restart must not pile copies up.
        for copy in self.copies():
            if copy.kind == kind and copy.path != made:
                copy.path.unlink()

    def _make(self, kind: str, stopping: threading.Event | None) -> Path:
        """With `stopping`, people may be playing, so the work is spread out."""
        self.path.mkdir(mode=0o700, exist_ok=True)
        self._remove_partial()  # of a server that was killed
        spare = self._make_room()
        stamp = _now().strftime(TIME_FORMAT)
        target = self.path / f"{self._store.stem}-{kind}-{stamp}{self._store.suffix}"
        self._partial.touch(mode=0o600)
        next_pause = 0.0
        try:
            with self._partial.open("r+b") as file:

                def between_steps() -> str | None:
                    nonlocal next_pause
                    if time.monotonic() < next_pause:
                        return None
                    if stopping is not None:
                        # Each move waits for the disk, and must not find a whole copy queued there.
                        os.fsync(file.fileno())
                        if stopping.wait(5 * _WORK_SECONDS):
                            return "the server is stopping"
                    next_pause = time.monotonic() + _WORK_SECONDS
                    return "the disk is nearly full" if self._free() < spare // 2 else None

                copy_contents(self._store, self._partial, between_steps=between_steps)
            put_in_place(self._partial, target)
        finally:
            self._remove_partial()
        return target

    def _make_room(self) -> int:
        """Remove the oldest daily copies if that is enough, but never the newest.

        Returns how many bytes are to stay free.
        """
        size = self._store.stat().st_size
        spare = _SPARE_BYTES + size // 4
        lacking = size + spare - self._free()
        older = [copy.path for copy in self.copies() if copy.kind == _DAILY][1:]
        if lacking > sum(path.stat().st_size for path in older):
            raise CannotOpenStore(f"{self.path} needs {lacking // 10**6 + 1} MB more free space")
        while lacking > 0:
            oldest = older.pop()
            lacking -= oldest.stat().st_size
            oldest.unlink()
            logger.warning("removed a backup early, to make room", extra={"file": str(oldest)})
        return spare

    def _free(self) -> int:
        return shutil.disk_usage(self.path).free

    def _remove_partial(self) -> None:
        for suffix in ("", "-journal"):
            Path(f"{self._partial}{suffix}").unlink(missing_ok=True)


def _now() -> datetime:
    return datetime.fromtimestamp(time.time_ns() // 10**9, UTC)
