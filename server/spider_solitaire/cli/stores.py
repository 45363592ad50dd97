"""`spider backup`, `spider restore` and `spider copy`"""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

_STREAM = "-"


class _Misuse(Exception):
    """The message is one line, for the operator."""


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    def add(name: str, work: Callable[[Path, str], str], summary: str, *argument: str) -> None:
        parser = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        parser.add_argument("other", metavar=argument[0], help=argument[1])
        parser.add_argument(
            "--store", metavar="PATH", help="the SQLite store (default: the one that `serve` uses)"
        )
        parser.set_defaults(run=partial(_run, work))

    add(
        "backup",
        _back_up,
        "save a copy of a SQLite store, even while it is in use",
        "TARGET",
        "a new file, a folder to put a dated file in, or - for standard output",
    )
    add(
        "restore",
        _restore,
        "put a backup in place of a stopped server's SQLite store",
        "BACKUP",
        "a file that `spider backup` wrote, or - for standard input",
    )
    add(
        "copy",
        _copy,
        "copy a stopped server's SQLite store into PostgreSQL",
        "URL",
        "the postgresql:// URL of an empty database",
    )


def _run(work: Callable[[Path, str], str], arguments: argparse.Namespace) -> int:
    from ..settings import default_store
    from ..storage import CannotOpenStore

    store = arguments.store or os.environ.get("SPIDER_STORE") or default_store()
    try:
        if "://" in store:
            raise _Misuse(
                "--store must be a SQLite file here; PostgreSQL has pg_dump and pg_restore"
            )
        if report := work(Path(store).expanduser(), arguments.other):
            print(report)
    except (_Misuse, CannotOpenStore) as error:
        print(f"spider: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        place = f" in {Path(error.filename).parent}" if error.filename else ""
        print(f"spider: cannot write{place} ({error.strerror})", file=sys.stderr)
        return 1
    return 0


def _back_up(store: Path, target: str) -> str:
    from ..storage.backup import back_up, back_up_to_stream

    if target == _STREAM:
        if sys.stdout.isatty():
            raise _Misuse("a backup is not text; redirect standard output to a file")
        back_up_to_stream(store, sys.stdout.buffer)
        return ""
    path = Path(target).expanduser()
    if target.endswith(("/", os.sep)) and not path.is_dir():
        raise _Misuse(f"there is no folder {target}")
    return f"Saved {store} as {back_up(store, path)}"


def _restore(store: Path, backup: str) -> str:
    from ..storage.backup import restore

    replaced = restore(store, sys.stdin.buffer if backup == _STREAM else Path(backup).expanduser())
    return f"Restored {store}" + (f"; what was there is now {replaced}" if replaced else "")


def _copy(store: Path, url: str) -> str:
    from ..storage import is_postgres, require_postgres_driver

    require_postgres_driver()
    from ..storage.relocation import copy_to_postgres

    if not is_postgres(url):
        raise _Misuse("give a postgresql:// URL to copy to, and the SQLite file as --store")
    counts = copy_to_postgres(store, url, back_up=os.environ.get("SPIDER_BACKUPS") != "0")
    return (
        f"Copied {counts['players']:,} players, {counts['games']:,} games and "
        f"{counts['races']:,} races. Now serve with that URL as the store."
    )
