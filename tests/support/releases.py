"""A real server that can be upgraded."""

import shutil
import sys

from spider_solitaire.transport.site.assets import web_root

from .server import Server

_SERVE = """
import pathlib, runpy, sys
from spider_solitaire.transport.site import routes
root = pathlib.Path(sys.argv.pop(1))
routes.web_root = lambda: root
runpy.run_module("spider_solitaire", run_name="__main__")
"""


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
