"""A real PgBouncer between a node and PostgreSQL."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest

from spider_solitaire.storage import CannotOpenStore, open_store
from tests.support.postgres import free_port
from tests.support.programs import missing
from tests.support.server import wait_until


@contextmanager
def pooled(postgres, options):
    """Yields the URL of an empty database, by way of the pooler."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    port = free_port()

    def is_listening():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        configuration = Path(folder, "pgbouncer.ini")
        configuration.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=spider\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\n{options}\n"
        )
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        command = [program or missing("PgBouncer"), "--quiet", configuration]
        with subprocess.Popen(command, user=user) as process:
            try:
                wait_until(is_listening)
                yield postgres.new_database().replace(str(postgres.port), str(port))
            finally:
                process.kill()


@pytest.mark.parametrize("more", ["", "default_pool_size = 1", "server_round_robin = 1"])
def test_transaction_mode_is_refused_and_no_setting_stays_in_the_pool(postgres, more):
    with pooled(postgres, f"pool_mode = transaction\n{more}") as url:
        with pytest.raises(CannotOpenStore, match="pooler in transaction mode"):
            open_store(url)
        with psycopg.connect(url) as next_client:
            assert next_client.execute("SHOW statement_timeout").fetchone() == ("0",)


async def test_session_mode_works(postgres):
    with pooled(postgres, "pool_mode = session") as url:
        store = open_store(url)
        assert await store.read(lambda sql: sql.rows("SHOW synchronous_commit")) == [("on",)]
        await store.close()
