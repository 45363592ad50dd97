"""Several commands at once, commands sent without waiting, and a device's own clock."""

import pytest

from tests.support.api import move, refusal
from tests.support.cases import COUNTED_WIN
from tests.support.cluster import cluster
from tests.support.time_travel import DAY, MINUTE

WIN = [
    command | {"id": f"c{n}", "elapsed_ms": 1000 * n}
    for n, command in enumerate(COUNTED_WIN["moves"])
]
WIN_MS = WIN[-1]["elapsed_ms"]


def send(player, game, commands, **batch):
    return player.request("POST", f"/games/{game}/batch", {"commands": commands, **batch})


def refused_at(response):
    return refusal(response)[1], response.json()["index"]


def test_each_command_makes_a_version_and_watchers_get_each_diff(server):
    player = server.player()
    game = player.new_game()
    watcher = server.guest().socket(game)
    watcher.until("snapshot")
    answer = send(player, game, WIN, version=0).json()
    assert (answer["version"], answer["state"]["status"]) == (len(WIN), "won")
    assert watcher.until_version(len(WIN)) == answer["state"]
    heard = [message["command"]["id"] for message in watcher.heard if message["type"] == "diff"]
    assert heard == [command["id"] for command in WIN]


def test_a_socket_that_was_away_during_a_batch_gets_its_diffs(server):
    player = server.player()
    game = player.new_game()
    player.command(game, WIN[0])
    send(player, game, WIN[1:5])
    late = server.guest().socket(game, "?since=2")
    assert [late.receive()["version"] for _ in range(3)] == [3, 4, 5]


@pytest.mark.parametrize(
    ("wrong", "code"),
    [(move(0, 0), "same_column"), ({"type": "redo"}, "nothing_to_redo"), ({}, "invalid")],
)
def test_a_refusal_names_its_command_and_stores_none(server, wrong, code):
    player = server.player()
    game = player.new_game()
    assert refused_at(send(player, game, [*WIN[:3], wrong, WIN[3]])) == (code, 3)
    assert player.get(f"/games/{game}")["version"] == 0
    assert player.get("/me/stats")["1"]["played"] == 0


def test_a_command_after_the_win_refuses_the_whole_batch(server):
    player = server.player()
    response = send(player, player.new_game(), [*WIN, {"type": "undo"}])
    assert refused_at(response) == ("game_over", len(WIN))


def test_a_batch_takes_a_thousand_commands_and_no_more(server):
    player, back_and_forth = server.player(), [{"type": "deal"}, {"type": "undo"}] * 500
    game = player.new_game()
    assert refusal(send(player, game, [*back_and_forth, WIN[0]])) == (422, "invalid")
    assert send(player, game, back_and_forth).json()["version"] == 1000
    assert send(player, game, []).json()["version"] == 1000


def test_a_batch_sent_again_is_applied_once_even_after_a_crash(start_server, store_location):
    server = start_server(store_location)
    player = server.player()
    game = player.new_game()
    assert send(player, game, WIN[:50], version=0).is_success
    server.kill()
    server.start()
    for _ in range(2):
        assert send(player, game, WIN, version=0, hints=2).json()["version"] == len(WIN)
    stats, result = player.get("/me/stats")["1"], player.get(f"/games/{game}/result")
    assert (stats["played"], stats["won"], stats["best_time_ms"]) == (1, 1, WIN_MS)
    assert (result["time_ms"], result["hints"]) == (WIN_MS, 2)


def test_an_id_repeated_within_a_batch_is_applied_once(server):
    player, deal = server.player(), {"type": "deal", "id": "d"}
    assert send(player, player.new_game(), [deal, deal]).json()["state"]["deals_left"] == 4


def test_the_rest_of_a_batch_is_refused_if_somebody_moved_after_its_first_part(server):
    player = server.player()
    game = player.new_game()
    send(player, game, WIN[:2], version=0)
    player.command(game, "deal")
    assert refused_at(send(player, game, WIN[:4], version=0)) == ("stale_version", 2)
    assert refused_at(send(player, game, [{"type": "deal"}], version=2)) == ("stale_version", 0)


def test_another_node_and_its_watchers_learn_of_a_whole_batch(postgres):
    with cluster(postgres) as (one, two):
        player = one.player()
        game = player.new_game()
        watcher = two.guest().socket(game)
        watcher.until("snapshot")
        state = send(player, game, WIN[:40], version=0).json()["state"]
        assert watcher.until_version(40) == state
        assert send(player.via(two), game, WIN, version=0).json()["version"] == len(WIN)


def test_commands_that_build_on_a_refused_one_are_refused(server):
    player = server.player()
    with player.socket(player.new_game()) as socket:
        socket.send({"type": "deal", "id": "a", "version": 0})
        socket.send(move(0, 0, id="b", after="a"))
        socket.send({"type": "deal", "id": "c", "after": "b"})
        assert socket.answer_to("c")["code"] == "stale_version"
        assert socket.attempt({"type": "deal", "id": "d", "after": "a"})["version"] == 2
        assert socket.attempt({"type": "deal", "after": "a"})["code"] == "stale_version"


def test_a_devices_clock_only_rises_and_stands_while_it_has_no_socket(server):
    player = server.player()
    game = player.new_game()
    for sent, kept in [(47_000, 47_000), (6_000, 47_000), (48_000, 48_000)]:
        clock = player.command(game, {"type": "deal", "elapsed_ms": sent})["state"]["clock"]
        assert clock == {"elapsed_ms": kept, "since": None}


def test_help_told_over_the_socket_counts_once_and_only_from_a_player(server):
    player = server.player()
    game = player.new_game()

    def answer(socket, hints):
        socket.send({"type": "helped", "id": "h", "help": {"hints": hints}})
        return socket.answer_to("h")

    with player.socket(game) as socket, server.player().socket(game) as watcher:
        for told, counted in [(1, 1), (1, 1), (3, 3), (2, 3)]:
            assert answer(socket, told) == {"type": "ack", "id": "h", "version": 0}
            assert player.get(f"/games/{game}/result")["hints"] == counted
        assert answer(watcher, 9)["code"] == "forbidden"
        assert answer(socket, -1)["code"] == "invalid"
    assert player.get(f"/games/{game}/result")["hints"] == 3


def test_a_pause_stops_at_the_devices_time(server):
    player = server.player()
    with player.socket(player.new_game()) as socket:
        socket.command({"type": "deal", "elapsed_ms": 5_000})
        assert socket.state["clock"]["since"] is not None
        socket.send({"type": "visibility", "visible": False, "elapsed_ms": 65_000})
        assert socket.until_version(2)["clock"] == {"elapsed_ms": 65_000, "since": None}


def test_a_contest_and_a_shared_board_keep_the_servers_clock(travelling_server):
    player, partner = travelling_server.player(), travelling_server.player()
    attempt = player.post(f"/daily/{player.get('/daily')['today']}/1/games")["id"]
    shared = player.new_game()
    partner.post(f"/games/{shared}/join", player.post(f"/games/{shared}/invitation"))
    for game in (attempt, shared):
        player.command(game, "deal")
        travelling_server.travel(MINUTE)
        answer = send(player, game, [{"type": "deal", "elapsed_ms": 1}], age_ms=MINUTE).json()
        assert not answer["you"]["can_play_locally"]
        clock = answer["state"]["clock"]
        assert clock["elapsed_ms"] >= MINUTE
        assert clock["since"] > answer["now"] - MINUTE


def test_a_game_sent_late_is_dated_by_when_it_was_played(server):
    player = server.player()
    today = player.new_game()
    player.command(today, "deal")
    old = player.new_game(suits=1, number="4", age_ms=3 * DAY)
    now = send(player, old, WIN[:5], age_ms=2 * DAY).json()["now"]
    first, second = player.get("/me/games", played=True)["items"]
    assert (first["id"], second["id"]) == (today, old)
    assert round((now - second["played_at"]) / DAY) == 2
    assert round((now - second["game"]["created_at"]) / DAY) == 3


def test_batches_have_a_limit_of_their_own(start_server):
    player = start_server(rate_limits="on", batch_commands_per_minute=10).player()
    game = player.new_game()
    assert send(player, game, WIN[:10]).is_success
    assert refusal(send(player, game, WIN[10:20])) == (429, "rate_limited")
    assert player.command(game, WIN[10])["version"] == 11
