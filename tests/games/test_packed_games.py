"""A real server packs, and its clients notice nothing."""

from tests.support.kept_stores import KEEP_EVERYTHING, assert_whole, moved_to, signed_in, unpack
from tests.support.packs import is_all_packed
from tests.support.server import wait_until


def test_a_released_store_is_packed_opens_whole_and_plays_on(
    start_server, store_location, tmp_path
):
    store, kept = unpack(tmp_path)
    server = start_server(moved_to(store_location, store), pack_after_seconds=0, **KEEP_EVERYTHING)
    anna = signed_in(server, kept)["anna"]

    def replays():
        return [anna.get(f"/games/{game}/replay") for game in kept["games"].values()]

    before = replays()
    assert not is_all_packed(server)
    server.kill()
    server.settings["pack_after_seconds"] = 0.05
    server.start()
    wait_until(lambda: is_all_packed(server))
    server.kill()
    server.start()
    assert replays() == before
    assert_whole(server, kept)

    game = kept["games"]["unfinished"]
    version = anna.get(f"/games/{game}")["version"]
    assert anna.command(game, {"type": "deal", "id": "first"})["version"] == version
    assert anna.command(game, "redo")["state"]["deals_left"] == 4
    wait_until(lambda: is_all_packed(server))


def test_a_packed_store_moves_to_postgres_whole(start_server, postgres, tmp_path):
    store, kept = unpack(tmp_path)
    server = start_server(store, pack_after_seconds=0.05, **KEEP_EVERYTHING)
    wait_until(lambda: is_all_packed(server))
    server.stop()
    assert_whole(start_server(moved_to(postgres.new_database(), store), **KEEP_EVERYTHING), kept)
