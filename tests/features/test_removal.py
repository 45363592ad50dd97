"""A feature is its folder and one line: without them the server starts, and plays."""

import json
import shutil
import sys
from pathlib import Path

import pytest

import spider_solitaire
from spider_solitaire.transport.site.assets import web_root
from tests.roles.scenes import A_FACE
from tests.support.cases import COUNTED_WIN
from tests.support.kept_stores import KEEP_EVERYTHING, signed_in, unpack
from tests.support.server import Server

RUN_FROM = "import sys; sys.path.insert(0, sys.argv.pop(1)); import spider_solitaire.__main__"


class CopiedServer(Server):
    """Runs the copy of the package that is beside its store."""

    def command(self, *arguments):
        return [sys.executable, "-c", RUN_FROM, *map(str, [Path(self.store).parent, *arguments])]


@pytest.fixture(scope="module")
def without_daily(tmp_path_factory):
    """A server on the first release's store, and what is known about that store."""
    folder = tmp_path_factory.mktemp("without-daily")
    source = Path(spider_solitaire.__file__).parent
    package = shutil.copytree(source, folder / "spider_solitaire")
    (package / "web").symlink_to(web_root())
    shutil.rmtree(package / "features/daily")
    names = package / "features/__init__.py"
    names.write_text(names.read_text().replace('    "daily",\n', ""))
    store, kept = unpack(folder)
    with CopiedServer(store, **KEEP_EVERYTHING) as server:
        yield server, kept


def test_a_new_game_is_played_and_the_daily_deal_is_gone(without_daily):
    player = without_daily[0].player()
    assert player.play(player.new_game(), COUNTED_WIN["moves"])["status"] == "won"
    assert player.get("/me/stats")["1"]["won"] == 1
    assert player.request("GET", "/daily").status_code == 404


def test_stored_games_go_on_and_a_daily_attempt_stays_closed_to_watchers(without_daily):
    server, kept = without_daily
    players, games = signed_in(server, kept), kept["games"]
    assert players["anna"].command(games["unfinished"], "redo")["state"]["deals_left"] == 4
    path = f"/games/{games['daily boris']}"
    assert A_FACE.search(players["boris"].request("GET", path).text)
    for watcher in (players["idler"], server.guest()):
        for view in ("", "/replay"):
            assert not A_FACE.search(json.dumps(watcher.get(path + view)))
        assert watcher.socket(games["daily boris"]).until("snapshot")["you"]["blind"]
        for view in ("/record", "/hint"):
            assert watcher.refused("GET", path + view) == (403, "forbidden")
