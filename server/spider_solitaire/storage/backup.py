"""Copies of a SQLite store: taken while it is in use, and put back while it is not."""

import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from .sql import CannotOpenStore, StoreUnavailable
from .sqlite import SqliteConnection, lock_out_other_servers, open_existing

TIME_FORMAT = "%Y-%m-%d-%H%M%S"


def back_up(store: Path, target: Path) -> Path:
    """Write one self-contained file, wholly or not at all. In a folder, it is named by the time."""
    if target.is_dir():
        target /= f"spider-{_timestamp()}.sqlite3"
    if target.exists():
        raise CannotOpenStore(f"{target} exists already; choose another name, or a folder")
    with _snapshot(store, target.parent) as snapshot:
        put_in_place(snapshot, target)
    return target


def back_up_to_stream(store: Path, stream: BinaryIO) -> None:
    if os.name == "posix" and stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
        with suppress(PermissionError):
            os.fchmod(stream.fileno(), 0o600)  # the shell made it readable by everyone
    with _snapshot(store, store.parent) as snapshot, snapshot.open("rb") as file:
        shutil.copyfileobj(file, stream)
        stream.flush()


def restore(store: Path, backup: Path | BinaryIO) -> Path | None:
    """Returns where the store that was there before has been put."""
    store = store.resolve()
    store.parent.mkdir(parents=True, exist_ok=True)
    with closing(lock_out_other_servers(store)), _scratch_file(store.parent) as copy:
        if isinstance(backup, Path):
            copy_contents(backup, copy)
        else:
            with _scratch_file(store.parent) as received:
                with received.open("wb") as file:
                    shutil.copyfileobj(backup, file)
                copy_contents(received, copy, name="the input")
        replaced = _set_aside(store)
        put_in_place(copy, store)
    return replaced


@contextmanager
def _snapshot(store: Path, folder: Path) -> Iterator[Path]:
    open_existing(store).close()  # a wrong store is the first thing to hear of
    if not folder.is_dir():
        raise CannotOpenStore(f"there is no folder {folder}")
    with _scratch_file(folder) as snapshot:
        copy_contents(store, snapshot)
        yield snapshot


def copy_contents(
    source: Path,
    copy: Path,
    name: str | None = None,
    between_steps: Callable[[], str | None] = lambda: None,
) -> None:
    """Copy one moment of a store, write-ahead log included, and check the copy. It blocks nobody.

    `between_steps` is called after every hundred rows or so, and may give a reason to give up.
    """
    reason = None

    def gives_up() -> bool:
        nonlocal reason
        reason = between_steps()
        return reason is not None

    try:
        with closing(open_existing(source, name)) as sql:
            sql.interrupt_when(gives_up)
            sql.execute("VACUUM INTO ?", str(copy.resolve()))
        with closing(SqliteConnection(copy, read_only=True)) as sql:
            sql.interrupt_when(gives_up)
            [(verdict,)] = sql.rows("PRAGMA integrity_check(1)")
    except StoreUnavailable as error:
        raise CannotOpenStore(f"cannot copy {name or source} ({reason or error})") from error
    if verdict != "ok":
        raise CannotOpenStore(f"{name or source} is damaged ({' '.join(verdict.split())})")


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    """Readable only by its owner, since a store holds every hidden card."""
    descriptor, name = tempfile.mkstemp(prefix=".spider-", suffix=".partial", dir=folder)
    os.close(descriptor)
    try:
        yield Path(name).resolve()
    finally:
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(name + suffix).unlink(missing_ok=True)


def _set_aside(store: Path) -> Path | None:
    """With its write-ahead log, which SQLite would otherwise replay over the restored file."""
    kept = store.with_name(f"{store.name}.replaced-{_timestamp()}")
    while kept.exists():
        kept = kept.with_name(f"{kept.name}+")
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{store}{suffix}")).exists():
            file.rename(f"{kept}{suffix}")
    return kept if kept.exists() else None


def put_in_place(file: Path, target: Path) -> None:
    with file.open("r+b") as written:
        os.fsync(written.fileno())
    file.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _timestamp() -> str:
    return datetime.now(UTC).strftime(TIME_FORMAT)
