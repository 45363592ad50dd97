import pytest

from tests.support.cases import COUNTED_WIN
from tests.support.races import open_lobby
from tests.support.time_travel import MINUTE, TravellingServer


def test_the_gallery_shows_only_what_its_owner_listed(server, owner, game):
    def on_show(kind):
        return [item["id"] for item in server.guest().get(f"/live/{kind}", limit=100)["items"]]

    listed = owner.new_game(suits=1, number="4", listed=True)
    private_race, open_race = open_lobby(owner), open_lobby(owner, listed=True)
    assert (listed in on_show("games"), game in on_show("games")) == (True, False)
    races = [f"/races/{race_id}" for race_id in on_show("races")]
    assert (open_race in races, private_race in races) == (True, False)

    owner.call("PATCH", f"/games/{game}", {"listed": True})
    owner.play(listed, COUNTED_WIN["moves"])
    owner.post(f"{open_race}/leave")
    assert (listed in on_show("games"), game in on_show("games")) == (False, True)
    assert open_race.removeprefix("/races/") not in on_show("races")


@pytest.fixture
def travelling_server(tmp_path):
    with TravellingServer(tmp_path / "spider.sqlite3") as running:
        yield running


def test_a_listed_game_is_live_once_listed_played_or_sat_at(travelling_server):
    owner = travelling_server.player()
    game = owner.new_game()

    def is_live():
        return game in [item["id"] for item in owner.get("/live/games", limit=100)["items"]]

    for revive in (
        lambda: owner.call("PATCH", f"/games/{game}", {"listed": True}),
        lambda: owner.command(game, "deal"),
        lambda: owner.socket(game).attempt("redo"),
    ):
        travelling_server.travel(12 * MINUTE)
        assert not is_live()
        revive()
        assert is_live()
