"""A store that any release wrote must open for ever, and move to PostgreSQL whole."""

import pytest

from spider_solitaire.storage import open_store
from spider_solitaire.storage.migrations import MIGRATIONS
from tests.support.cases import COUNTED_WIN
from tests.support.kept_stores import (
    KEEP_EVERYTHING,
    KEPT_STORES,
    assert_whole,
    moved_to,
    signed_in,
    unpack,
)
from tests.support.monitoring import metrics
from tests.support.server import wait_until


def test_a_store_of_every_schema_version_is_kept():
    expected = {f"store-v{version}" for version in range(1, len(MIGRATIONS) + 1)}
    assert {path.stem for path in KEPT_STORES} == expected, "run tools/keep_store.py"


async def test_a_kept_store_migrates_to_the_schema_of_a_new_one(tmp_path):
    async def schema(path):
        store = open_store(str(path))
        made = await store.read(lambda sql: sql.rows("SELECT name, sql FROM sqlite_master"))
        await store.close()
        return sorted(made)

    new = await schema(tmp_path / "new.sqlite3")
    for fixture in KEPT_STORES:
        old, _ = unpack(tmp_path / fixture.stem, fixture)
        assert await schema(old) == new, "append a migration instead of editing one"


@pytest.mark.parametrize("fixture", KEPT_STORES, ids=lambda path: path.stem)
def test_a_kept_store_opens_whole_and_plays_on(start_server, store_location, tmp_path, fixture):
    store, kept = unpack(tmp_path, fixture)
    server = start_server(moved_to(store_location, store), **KEEP_EVERYTHING)
    assert_whole(server, kept)

    players, games = signed_in(server, kept), kept["games"]
    anna = players["anna"]
    before = anna.get(f"/games/{games['unfinished']}")
    repeated = anna.command(games["unfinished"], {"type": "deal", "id": "first"})
    assert repeated["version"] == before["version"]
    assert anna.command(games["unfinished"], "redo")["state"]["deals_left"] == 4
    assert anna.play(games["fork"], COUNTED_WIN["moves"][100:])["status"] == "won"
    players["idler"].post(f"/games/{games['shared']}/join", {"code": kept["invitation"]})
    assert players["idler"].command(games["shared"], "deal")["state"]["deals_left"] == 2
    if fixture.stem != "store-v1":
        assert_what_schema_2_added_works(server, kept)


def assert_what_schema_2_added_works(server, kept):
    players, games = signed_in(server, kept), kept["games"]
    anna, shared = players["anna"], f"/games/{games['shared']}"
    assert "Firefox" in " ".join(each["name"] or "" for each in anna.get("/me/devices")["items"])
    assert server.player(recovery=kept["recovery_key"]).id == anna.get("/me")["id"]
    assert anna.get(f"/games/{games['unfinished']}/result")["hints"] == 1
    [bot] = anna.get(f"/daily/{kept['day']}/1/leaderboard", bots=True)["items"]
    assert bot["hinted"]
    second = {"code": kept["second_invitation"]}
    assert anna.post(f"{shared}/invitation/check", second)["status"] == "open"
    followed = anna.post(f"{shared}/follow")
    assert (followed["id"], followed["you"]["role"]) == (games["next"], "partner")
    assert anna.get(kept["open_lobby"])["status"] == "lobby"
    wait_until(lambda: metrics(server)["spider_races"] == 1)  # it has taken the lobby's lease
    leavers = kept["half_deleted"]["game"]
    assert anna.refused("GET", f"/games/{leavers}") == (404, "not_found")
