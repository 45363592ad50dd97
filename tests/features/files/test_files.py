"""Exporting and importing games."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import refusal, some_move
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.kept_stores import FIXTURES

RECORD = (FIXTURES / "record-v1.json").read_bytes()


def imported(player, data):
    return player.call("POST", "/games/import", content=data)


def long_record(commands):
    record = json.loads(RECORD) | {"commands": ["deal", "undo"] * (commands // 2), "times_ms": []}
    return json.dumps(record).encode()


def test_a_game_goes_on_where_it_was_on_another_server(server, start_server, store_location):
    player, other = server.player(), start_server(store_location).player()
    game = player.new_game(**start_of(COUNTED_WIN))
    before = player.play(game, [*COUNTED_WIN["moves"][:40], "undo"])
    response = player.request("GET", f"/games/{game}/record")
    assert response.headers["content-disposition"] == 'attachment; filename="spider-4.json"'

    copy = imported(other, response.content)
    assert copy["game"]["kind"] == "import"
    assert copy["state"] == before | {"clock": before["clock"] | {"since": None}}
    again = other.get(f"/games/{copy['id']}/record")
    assert again | {"player": "", "created_at": 0} == response.json() | {
        "player": "",
        "created_at": 0,
    }
    assert other.play(copy["id"], ["redo", *COUNTED_WIN["moves"][40:]])["status"] == "won"
    assert other.get("/me/stats")["1"]["played"] == other.get("/me/stats")["1"]["won"] == 0


def test_a_record_of_the_first_format_imports_as_a_won_game(server):
    player = server.player()
    state = imported(player, RECORD)["state"]
    assert (state["status"], state["moves"], state["clock"]["elapsed_ms"]) == ("won", 118, 675)
    assert [game["status"] for game in player.get("/me/games")["items"]] == ["won"]
    assert player.get("/me/stats")["1"]["won"] == 0


def test_a_position_with_unknown_cards_is_labelled_a_guess(server):
    player = server.player()
    game = imported(player, (FIXTURES / "stuck.txt").read_bytes())
    assert game["game"]["kind"] == "guess"
    assert player.command(game["id"], some_move(game["state"]))["state"]["moves"] == 1
    assert imported(player, (FIXTURES / "position.txt").read_bytes())["game"]["kind"] == "import"


def test_a_wrong_file_is_refused_with_its_fault_and_leaves_nothing(server):
    player = server.player()
    response = player.request("POST", "/games/import", content=RECORD.replace(b"1-6x9", b"1-1"))
    assert refusal(response) == (422, "invalid")
    fault = response.json()["file"]
    assert [fault[part] for part in ("cause", "line", "command", "rule")] == [
        *("illegal_command", 37, 122, "same_column")
    ]
    assert player.get("/me/games")["items"] == []


def test_a_record_is_closed_to_watchers_until_the_game_ends(server):
    player, watcher = server.player(), server.guest()
    game = player.new_game(**start_of(COUNTED_WIN))
    assert watcher.refused("GET", f"/games/{game}/record") == (403, "forbidden")
    player.play(game, COUNTED_WIN["moves"])
    assert len(watcher.get(f"/games/{game}/record")["commands"]) == len(COUNTED_WIN["moves"])


def test_long_records_are_limited(start_server):
    limits = {"max_commands_per_game": 200, "address_file_commands_per_minute": 300}
    player = start_server(rate_limits="on", **limits).player()
    too_long = player.request("POST", "/games/import", content=long_record(202)).json()
    assert too_long["file"]["cause"] == "too_many_commands"
    assert imported(player, long_record(200))["version"] == 200
    player.request("POST", "/games/import", content=b"junk " * 1000)
    assert player.refused("POST", "/games/import", content=RECORD) == (429, "rate_limited")


@pytest.mark.slow
def test_others_play_on_while_a_record_at_the_limit_comes_in(server):
    importer, player = server.player(), server.player()
    turns = 0
    with ThreadPoolExecutor() as pool, player.socket(player.new_game()) as socket:
        upload = pool.submit(imported, importer, long_record(100_000))
        while not upload.done():
            socket.command("undo" if turns % 2 else "deal")
            turns += 1
    assert upload.result()["version"] == 100_000
    # The import yields some 2,000 times. Done in one piece, it would let a handful through.
    assert turns > 200
