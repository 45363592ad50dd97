"""The last release, from git, to measure today's code against."""

from pathlib import Path

from tests.support.releases import ReleasedServer
from tests.support.server import Server

LAST_RELEASE = "8bbaa7f"


def both_servers(folder, **settings):
    """By name, not yet started."""
    source = Path(folder) / LAST_RELEASE
    return {
        "today": Server(Path(folder) / "spider.sqlite3", **settings),
        LAST_RELEASE: ReleasedServer(LAST_RELEASE, source, source / "spider.sqlite3", **settings),
    }
