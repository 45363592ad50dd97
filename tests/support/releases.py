"""Real servers of an earlier release, and one that can be upgraded to a later."""

import shutil
import subprocess
import sys

from spider_solitaire.transport.site.assets import web_root

from .server import ROOT, Server, spider

_SERVE = """
import pathlib, runpy, sys
from spider_solitaire.transport.site import routes
root = pathlib.Path(sys.argv.pop(1))
routes.web_root = lambda: root
runpy.run_module("spider_solitaire", run_name="__main__")
"""


def unpack_release(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, "server", "web"], cwd=ROOT)
    folder.mkdir(exist_ok=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)


class ReleasedServer(Server):
    """An earlier commit's code, unpacked in `folder`, with today's interpreter and libraries."""

    def __init__(self, commit, folder, store, **settings):
        super().__init__(store, **settings)
        self._folder = folder
        unpack_release(commit, folder)

    def command(self, *arguments):
        return ["env", f"PYTHONPATH={self._folder / 'server'}", *spider(*arguments)]


class UpgradableServer(Server):
    """Serves its own copy of `web/`. Each release after the first sets `window.release`."""

    def __init__(self, folder, **settings):
        super().__init__(folder / "spider.sqlite3", **settings)
        self.web = shutil.copytree(web_root(), folder / "web")
        self.release = 1

    def command(self, *arguments):
        return [sys.executable, "-c", _SERVE, self.web, *map(str, arguments)]

    def upgrade(self):
        self.stop()
        self.release += 1
        with (self.web / "js/main.js").open("a") as main:
            main.write(f"window.release = {self.release};\n")
        return self.start()
