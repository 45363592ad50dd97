"""What a daily result says: hints, a win after midnight, and games on a past day."""

import pytest

from tests.support.api import some_move
from tests.support.moderation import win_today
from tests.support.secret_deals import start_from, stored_layout, winning_line
from tests.support.time_travel import DAY, MINUTE


@pytest.fixture
def server(travelling_server):
    travelling_server.travel(DAY)
    return travelling_server


@pytest.fixture
def day(server):
    return server.guest().get("/daily")["today"]


def begin(player, day):
    return player.post(f"/daily/{day}/1/games")["id"]


def deal_of(player, day):
    return player.get("/daily", day=day)["deals"][0]


def ranking(client, day):
    """Read one entry to a page, so that every cursor is used."""
    entries, query = [], {}
    while True:
        page = client.get(f"/daily/{day}/1/leaderboard", limit=1, **query)
        entries += [(e["place"], e["player"]["name"], e["hinted"]) for e in page["items"]]
        if page["next_cursor"] is None:
            return entries
        query = {"cursor": page["next_cursor"]}


def test_hinted_wins_rank_after_all_others(server, day):
    players = {name: server.player(name=name) for name in "ABCD"}
    line = winning_line(server, begin(players["A"], day))
    for name, minutes, hinted in [("A", 2, True), ("B", 4, False), ("C", 1, True), ("D", 2, False)]:
        player, game = players[name], begin(players[name], day)
        if hinted:
            assert player.get(f"/games/{game}/hint")["hints"]
        assert deal_of(player, day)["attempt"]["hinted"] == hinted
        player.command(game, line[0])
        server.travel(minutes * MINUTE)
        player.play(game, line[1:])
        player.get(f"/games/{game}/hint")  # after the win, it marks nothing
        assert player.get("/me/games")["items"][0]["hints"] == int(hinted)
    assert ranking(player, day) == [
        (1, "D", False),
        (2, "B", False),
        (3, "C", True),
        (4, "A", True),
    ]
    assert [deal_of(players[name], day)["attempt"]["place"] for name in "DBCA"] == [1, 2, 3, 4]


def test_one_who_gave_up_gets_no_hint_to_pass_on(server, day):
    ann, bob = server.player(), server.player()
    anns = begin(ann, day)
    bob.post(f"/games/{begin(bob, day)}/resign")
    you = bob.get(f"/games/{anns}")["you"]
    assert (you["blind"], you["can_hint"]) == (False, False)
    assert bob.refused("GET", f"/games/{anns}/hint") == (403, "forbidden")
    assert not deal_of(ann, day)["attempt"]["hinted"]


@pytest.mark.parametrize(("method", "advice"), [("GET", "hint"), ("POST", "analysis")])
def test_advice_about_a_copy_of_the_deal_marks_the_attempt(server, day, method, advice):
    ann = server.player(name="Ann")
    game = begin(ann, day)
    owner = server.player() if advice == "hint" else ann
    copy = owner.new_game(**start_from(stored_layout(server, game)))
    ann.call(method, f"/games/{copy}/{advice}")
    win_today(ann)
    assert ranking(ann, day) == [(1, "Ann", True)]


def test_a_game_counts_its_players_hints_once_for_each_position(start_server, store_location):
    server = start_server(store_location)
    ann, watcher = server.player(), server.player()
    game = ann.new_game()

    def count_after_asking(asker):
        asker.get(f"/games/{game}/hint")
        return ann.get(f"/games/{game}/result")["hints"]

    assert [count_after_asking(asker) for asker in (watcher, ann, ann)] == [0, 1, 1]
    assert ann.get(f"/games/{game}")["version"] == 0
    ann.command(game, some_move(ann.state(game)))
    assert count_after_asking(ann) == 2


def test_a_win_after_midnight_has_its_time_and_moves_but_no_place(server, day):
    ann = server.player()
    game = begin(ann, day)
    line = winning_line(server, game)
    ann.command(game, line[0])
    server.travel(DAY)
    time_ms = ann.play(game, line[1:])["clock"]["elapsed_ms"]
    late = deal_of(ann, day)["attempt"]
    assert time_ms >= DAY
    assert (late["time_ms"], late["moves"], late["place"]) == (time_ms, len(line), None)


def test_a_past_days_game_is_under_way_and_then_won(server, day):
    server.travel(DAY)
    ann = server.player()
    assert deal_of(ann, day) == {"suits": 1, "attempt": None, "unranked": None}
    game = begin(ann, day)
    begun = deal_of(ann, day)["unranked"]
    assert (begun["game_id"], begun["status"], begun["moves"]) == (game, "playing", None)

    again, line = ann.post(f"/games/{game}/restart")["id"], winning_line(server, game)
    ann.play(again, line)
    won = deal_of(ann, day)["unranked"]
    assert (won["game_id"], won["status"], won["moves"]) == (again, "won", len(line))
    assert deal_of(server.player(), day)["unranked"] is None
