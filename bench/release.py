"""The last release, from git, to measure today's code against."""

import subprocess
from pathlib import Path

from tests.support.server import ROOT, Server, spider

LAST_RELEASE = "8bbaa7f"


def unpack_release(folder):
    archive = subprocess.check_output(["git", "archive", LAST_RELEASE, "server", "web"], cwd=ROOT)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)


class ReleasedServer(Server):
    """The last release's code, with today's interpreter and libraries."""

    def __init__(self, folder, **settings):
        self._source = Path(folder) / LAST_RELEASE
        self._source.mkdir()
        unpack_release(self._source)
        super().__init__(self._source / "spider.sqlite3", **settings)

    def command(self, *arguments):
        return ["env", f"PYTHONPATH={self._source / 'server'}", *spider(*arguments)]


def both_servers(folder, **settings):
    """By name, not yet started."""
    today = Server(Path(folder) / "spider.sqlite3", **settings)
    return {"today": today, LAST_RELEASE: ReleasedServer(folder, **settings)}
