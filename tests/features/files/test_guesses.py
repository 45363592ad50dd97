"""Guessed cards: correcting them, keeping their label, and the verdicts on them."""

import json
import sqlite3
from contextlib import closing

import jsonpatch
import pytest

from spider_solitaire.protocol.files import read_file
from spider_solitaire.protocol.games import FullPosition
from spider_solitaire.rules import layout_text
from tests.support.api import move
from tests.support.cluster import cluster
from tests.support.kept_stores import (
    FIXTURES,
    KEEP_EVERYTHING,
    moved_to,
    run_spider,
    signed_in,
    unpack,
)
from tests.support.packs import is_all_packed
from tests.support.server import wait_until

TYPED = FIXTURES / "typed"
UNKNOWN, SAYS_LOST = (
    (TYPED / f"{name}.txt").read_bytes() for name in ("reference-unknown", "guess-says-lost")
)
TRUE_CARDS = (TYPED / "guess-true-cards.txt").read_text(encoding="utf-8")
# Two of a one-suit game's last thirteen cards are unknown.
NEARLY_WON = b"K Q J T 9 8 7 6 5 4\n? ? | A\n" + b"-\n" * 8
EMPTY_COLUMN = (FIXTURES / "stuck.txt").read_bytes()


def imported(player, data=EMPTY_COLUMN):
    return player.call("POST", "/games/import", content=data)["id"]


def turn_one(player, game):
    """Column 3 of stuck.txt goes to the empty column. Returns the guess that comes up."""
    player.command(game, move(2, 4, 2))
    return player.get(f"/games/{game}/guesses")["shown"][-1]


def correct(player, game, shown, card, **more):
    return player.post(f"/games/{game}/guesses", {"place": shown["place"], "card": card, **more})


def refused(player, game, shown, card, **more):
    body = {"place": shown["place"], "card": card, **more}
    return player.refused("POST", f"/games/{game}/guesses", body)


def top(player, game, column=2):
    return player.state(game)["columns"][column]["up"][-1]


def other_than(shown):
    return "6H" if shown["card"] == "AH" else "AH"


def test_a_preview_gives_the_table_and_starts_no_game(server):
    player = server.player()
    table = player.call("POST", "/games/import/preview", content=UNKNOWN)
    assert table["columns"][1] == {"down": [None] * 3, "up": ["2S", "6H", "5S"]}
    assert (table["suits"], table["guessed"], table["stock"]) == (2, 73, [[None] * 10] * 4)
    assert player.get("/me/games")["items"] == []
    wrong = server.guest().request("POST", "/games/import/preview", content=b"1: ZZ")
    assert wrong.json()["file"]["cause"] == "not_a_card"


def test_a_correction_holds_through_undo_replay_export_and_packing(start_server, store_location):
    server = start_server(store_location, pack_after_seconds=0.05)
    player = server.player()
    game = imported(player)
    shown = turn_one(player, game)
    card = other_than(shown)
    assert correct(player, game, shown, card)["shown"] == [
        shown | {"card": card, "confirmed": True}
    ]
    assert player.command(game, "undo")["state"]["columns"][2] == {"down": 2, "up": ["TS", "9S"]}
    state = player.command(game, "redo")["state"]
    assert (state["columns"][2]["up"], state["moves"], state["undos"]) == ([card], 1, 1)

    replay = player.get(f"/games/{game}/replay")
    patches = [step for diff in replay["diffs"] for step in diff["patch"]]
    assert jsonpatch.apply_patch(replay["state"], patches) == state
    record = player.get(f"/games/{game}/record")
    assert (record["commands"], len(record["guessed"])) == (["3-5x2", "undo", "redo"], 60)
    assert top(player, imported(player, json.dumps(record).encode())) == card

    wait_until(lambda: is_all_packed(server))
    server.stop()
    assert top(player.via(start_server(store_location)), game) == card


def test_a_correction_shows_in_a_column_that_the_last_move_did_not_touch(server):
    player = server.player()
    game = imported(player)
    shown = turn_one(player, game)
    elsewhere = next(
        move(source, target, count)
        for source, runs in enumerate(player.state(game)["targets"])
        for count, targets in enumerate(runs, start=1)
        for target in targets
        if 2 not in (source, target)
    )
    player.command(game, elsewhere)
    correct(player, game, shown, other_than(shown))
    assert top(player, game) == other_than(shown)


@pytest.mark.slow
def test_a_correction_reaches_another_node(postgres):
    with cluster(postgres) as (first, second):
        player = first.player()
        game = imported(player)
        shown = turn_one(player, game)
        with player.via(second).socket(game) as socket:
            socket.until("snapshot")
            correct(player, game, shown, other_than(shown))
            socket.until_state(lambda state: state["columns"][2]["up"] == [other_than(shown)])
        assert refused(player.via(second), game, shown, shown["card"]) == (409, "not_a_guess")


def test_a_known_or_confirmed_card_never_changes(owner):
    game = imported(owner)
    first = turn_one(owner, game)
    before = correct(owner, game, first, "KH")  # one is on the table and the rest are unknown
    assert correct(owner, game, first, "KH") == before
    assert refused(owner, game, first, "2H") == (409, "not_a_guess")
    assert refused(owner, game, {"place": 5}, "2H") == (409, "not_a_guess")
    assert refused(owner, game, {"place": 0}, "2H") == (409, "cards_hidden")
    owner.command(game, "deal")
    dealt = owner.get(f"/games/{game}/guesses")["shown"][1:]
    assert [each["dealt_to"] for each in dealt] == list(range(10))
    correct(owner, game, dealt[0], "KH")
    correct(owner, game, dealt[1], "KH")
    assert refused(owner, game, dealt[2], "KH") == (409, "no_copy_left")
    assert refused(owner, game, dealt[2], "2H", version=1) == (409, "stale_version")
    correct(owner, game, first, "2H", replace=True)
    correct(owner, game, dealt[2], "KH")
    columns = owner.state(game)["columns"]
    assert [columns[0]["up"][-1], columns[1]["up"][-1], *columns[2]["up"]] == [
        *("KH", "KH", "2H", "KH")
    ]


def test_a_move_that_rests_on_a_guess_must_be_undone_first(owner):
    game = imported(owner, NEARLY_WON.replace(b"4\n? ? |", b"\n? ? ? |"))
    owner.command(game, move(1, 2))
    [shown] = owner.get(f"/games/{game}/guesses")["shown"]
    correct(owner, game, shown, "4S")
    owner.command(game, move(1, 0))
    assert refused(owner, game, shown, "3S", replace=True) == (409, "does_not_fit")
    owner.command(game, "undo")
    correct(owner, game, shown, "3S", replace=True)
    assert not owner.state(game)["can_redo"]
    record = owner.get(f"/games/{game}/record")
    assert record["commands"] == ["2-3"]
    assert top(owner, imported(owner, json.dumps(record).encode()), 1) == "3S"


def test_a_dealt_guess_that_sent_a_set_home_can_be_taken_back(owner):
    others = "".join(f"? | {rank}\n" for rank in "KQJT9876")
    game = imported(owner, f"K Q J T 9 8 7 6 5 4 3 2\n{others}4\nstock: 1\nhome: 5".encode())
    owner.command(game, "deal")
    dealt = owner.get(f"/games/{game}/guesses")["shown"][0]
    assert correct(owner, game, dealt, "AS")["shown"][0]["column"] is None
    assert owner.get("/me/games")["items"][0]["sets"] == 6
    correct(owner, game, dealt, "5S", replace=True)
    assert (len(owner.state(game)["home"]), top(owner, game, 0)) == (5, "5S")


def test_a_guess_stays_labelled_and_keeps_its_corrections(owner):
    game = imported(owner)
    shown = turn_one(owner, game)
    correct(owner, game, shown, other_than(shown))
    again, fork = owner.post(f"/games/{game}/restart"), owner.post(f"/games/{game}/fork", {})
    record = owner.request("GET", f"/games/{game}/record").content
    for copy in (again, fork, owner.call("POST", "/games/import", content=record)):
        assert (copy["game"]["kind"], copy["you"]["can_play_locally"]) == ("guess", False)
        assert owner.get(f"/games/{copy['id']}/guesses")["hidden"] == 60
    assert owner.command(again["id"], move(2, 4, 2))["state"]["columns"][2]["up"] == [
        other_than(shown)
    ]
    assert owner.refused("POST", f"/games/{game}/branch") == (403, "forbidden")
    assert owner.refused("GET", f"/games/{game}/log") == (403, "forbidden")


def test_a_guess_that_the_first_release_saved_opens_with_its_cards_as_it_did_there():
    start = read_file(SAYS_LOST).start
    record = {"suits": 2, "position": FullPosition.of(start).model_dump()}
    file = read_file(json.dumps(record).encode())
    assert (file.start, file.guessed) == (start, 0)
    assert read_file((FIXTURES / "record-v1.json").read_bytes()).guessed == 0


@pytest.mark.slow
def test_a_guess_of_the_first_release_and_its_fork_hide_only_guesses(
    start_server, store_location, tmp_path
):
    store, kept = unpack(tmp_path / "kept")
    with closing(sqlite3.connect(store)) as database, database:
        for kind, game in (("guess", "g" * 22), ("fork", "f" * 22)):
            database.execute(
                "INSERT INTO games (id, owner_id, kind, suits, layout, lineage, created_at,"
                " winnable, listed, ranked, assisted_at_start) SELECT ?, owner_id, ?, 2, ?, 'same',"
                " created_at, 0, 0, 0, 0 FROM games LIMIT 1",
                (game, kind, layout_text(read_file(SAYS_LOST).start)),
            )
    server = start_server(moved_to(store_location, store), **KEEP_EVERYTHING)
    anna = signed_in(server, kept)["anna"]
    for game in ("g" * 22, "f" * 22):
        assert anna.get(f"/games/{game}")["game"]["kind"] == "guess"
        assert anna.get(f"/games/{game}/guesses")["hidden"] == 30


def analysis_of(solver_server, data):
    player = solver_server.player()
    return player.post(f"/games/{imported(player, data)}/analysis")


def test_a_lost_guess_is_no_flat_no(solver_server):
    player = solver_server.player()
    game = imported(player, SAYS_LOST)
    analysis = player.post(f"/games/{game}/analysis")
    tally = analysis["guesses"]
    assert (analysis["verdict"], analysis["moves"], tally["hidden"]) == ("unknown", [], 30)
    assert 0 < tally["won"] + tally["lost"] <= tally["tried"]
    assert tally["chance"] == pytest.approx(
        player.get(f"/games/{game}/coach")["start_chance"], abs=0.02
    )
    assert player.post(f"/games/{game}/review")["verdicts"] == ["unknown"]


def test_a_verdict_that_holds_for_every_arrangement_is_given(solver_server):
    won = analysis_of(solver_server, NEARLY_WON)
    assert (won["verdict"], won["guesses"]["tried"], won["guesses"]["won"]) == ("winnable", 2, 2)
    tops = "KKK999555A"
    dead_end = "".join(f"?x{6 if top == 'A' else 4} | {top}\n" for top in tops)
    assert analysis_of(solver_server, dead_end.encode())["verdict"] == "lost"
    known = analysis_of(solver_server, TRUE_CARDS.encode())
    assert (known["verdict"], "guesses" in known) == ("winnable", False)


def test_a_face_up_guess_leaves_the_verdict_unknown_until_it_is_named(solver_server):
    player = solver_server.player()
    game = imported(player, NEARLY_WON)
    player.command(game, move(1, 2))
    analysis = player.post(f"/games/{game}/analysis")
    assert (analysis["verdict"], analysis["guesses"]["shown"]) == ("unknown", 1)
    correct(player, game, player.get(f"/games/{game}/guesses")["shown"][0], "3S")
    assert player.post(f"/games/{game}/analysis")["verdict"] == "winnable"


@pytest.mark.slow
def test_the_command_gives_a_share_and_the_planners_moves():
    path = TYPED / "guess-says-lost.txt"
    words = run_spider("solve", path, "--seconds", "2", text=True).stdout
    assert words.startswith("This position: unknown, since 30 cards are not given.\nOf ")
    assert "next moves, which use no hidden card:\n   1. " in words
    answer = json.loads(run_spider("solve", path, "--seconds", "2", "--json").stdout)
    assert (answer["verdict"], answer["moves"]) == ("unknown", [])
    assert answer["guesses"]["tried"] > 0
    assert answer["plan"][0]["type"] == "move"
