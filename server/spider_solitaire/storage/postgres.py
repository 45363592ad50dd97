"""PostgreSQL: any number of nodes, none of which owns a game."""

import asyncio
import logging
import re
from contextlib import closing

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from . import postgres_index
from .migrations import migrate
from .postgres_bus import PostgresBus
from .postgres_connection import PostgresConnection
from .sql import CannotOpenStore, Sql, StoreUnavailable
from .store import Store

logger = logging.getLogger(__name__)

# A URL may override these. With them, a host that has vanished is given up in about ten seconds.
_DEFAULTS = {
    "application_name": "spider",
    "connect_timeout": "3",
    "tcp_user_timeout": "8000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
}


class PostgresStore(Store):
    """A PostgreSQL database, which other nodes may share."""

    shared = True

    def __init__(self, url: str, broker_url: str = "") -> None:
        self._conninfo, name = read_url(url)
        super().__init__(name=name, readers=6)
        self.bus = PostgresBus(self._conninfo)
        try:
            with closing(PostgresConnection(self._conninfo, check_pooler=True)) as sql:
                require_unicode(sql, name)
                migrate(sql, name)
                self.opened_alone = not sql.has_running_nodes()
                if broker_url:
                    from .redis_bus import RedisBus  # the client costs a node time and memory

                    self.bus = RedisBus(self._conninfo, broker_url, sql)
        except StoreUnavailable as error:
            raise CannotOpenStore(f"cannot use the store {name} ({error})") from error

    def connect(self) -> PostgresConnection:
        return PostgresConnection(self._conninfo)

    async def reclaim_space(self) -> None:
        if not await self.read(postgres_index.is_sparse):
            return
        sql = await asyncio.to_thread(self.connect)  # its own, since the others' deadline is short
        try:
            async with asyncio.timeout(postgres_index.LONGEST_REBUILD_SECONDS):
                await asyncio.to_thread(postgres_index.rebuild, sql)
        except (StoreUnavailable, TimeoutError) as error:
            cause = str(error) or "no answer"
            logger.warning("could not rebuild the log's index", extra={"cause": cause})
        finally:
            sql.abort()


def read_url(url: str) -> tuple[str, str]:
    """What to connect with, and a name for messages that holds no password."""
    # The driver's own complaint would quote the URL, or the part of a password that it misread.
    invalid = CannotOpenStore(
        "the store is not a valid postgresql:// URL; percent-encode any of @ / % in its password"
    )
    try:
        given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except psycopg.Error:
        raise invalid from None
    host, port, database = (given.get(part, "") for part in ("host", "port", "dbname"))
    if "@" in host + database or not re.fullmatch("[0-9,]*", port):
        raise invalid
    conninfo = make_conninfo("", **_DEFAULTS | given | {"client_encoding": "UTF8"})
    return conninfo, f"postgresql://{host}{':' if port else ''}{port}/{database}"


def require_unicode(sql: Sql, store_name: str) -> None:
    [(encoding,)] = sql.rows("SHOW server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second keeps whatever bytes it is given
        raise CannotOpenStore(
            f"{store_name} is encoded in {encoding}, which cannot hold every name; "
            "create the database with ENCODING 'UTF8'"
        )
