"""A real PostgreSQL in a temporary folder, on a loopback port."""

import asyncio
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

import psycopg

from spider_solitaire.storage import open_store


def find_binaries():
    """The folder that holds initdb and pg_ctl, or None. Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _signal_all(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


class Postgres:
    def __init__(self, options=""):
        self._options = options
        self._binaries = find_binaries()
        self._folder = Path(tempfile.mkdtemp(prefix="spider-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._databases = itertools.count()
        self.port = free_port()

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=spider", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        if (self._folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    @contextmanager
    def physical_copy(self):
        """A running copy of this server as it is now, like a replica that was then promoted."""
        copy = Postgres(self._options)
        if self._user:
            shutil.chown(copy._folder, self._user)
        copy._run("pg_basebackup", "-d", self._url("postgres"), "--checkpoint=fast", "--no-sync")
        with ExitStack() as running:
            running.push(copy)
            copy.start()
            yield copy

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} {self._options}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def crash(self):
        """Stop at once, with no checkpoint."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """It keeps its connections open, and answers none."""
        with psycopg.connect(self._url("postgres")) as connection:
            query = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
            postmaster = int((self._folder / "data/postmaster.pid").read_text().split()[0])
            os.kill(postmaster, signal.SIGSTOP)
            workers = [pid for (pid,) in connection.execute(query)]
        _signal_all(workers, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal_all([*workers, postmaster], signal.SIGCONT)

    def new_database(self, options=""):
        """The URL of an empty database."""
        name = f"spider_{next(self._databases)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def new_store(self):
        """The URL of an empty store. Copying one is quicker than running the migrations."""
        return self.new_database(f"TEMPLATE {self._empty_store}")

    @cached_property
    def _empty_store(self):
        url = self.new_database()
        with ThreadPoolExecutor(1) as thread:  # this thread may have a running event loop
            thread.submit(asyncio.run, open_store(url).close()).result()
        return url.rpartition("/")[2]

    def listeners(self, url):
        """The process id behind each node that listens to the bus."""
        with psycopg.connect(url) as connection:
            rows = connection.execute(
                "SELECT pid FROM pg_stat_activity"
                " WHERE datname = current_database() AND query LIKE 'LISTEN %'"
            )
            return [pid for (pid,) in rows]

    def _url(self, database):
        return f"postgresql://spider@127.0.0.1:{self.port}/{database}"

    def _run(self, program, *arguments):
        subprocess.run(
            [self._binaries / program, "--pgdata", self._folder / "data", *arguments],
            user=self._user,
            cwd=self._folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
