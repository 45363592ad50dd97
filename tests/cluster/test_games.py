"""Two nodes on one PostgreSQL. Whichever a client reaches, it meets the same game."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import some_move
from tests.support.broker import Broker
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.cluster import cluster
from tests.support.server import wait_until


@pytest.fixture(scope="module", params=["notify", pytest.param("broker", marks=pytest.mark.slow)])
def nodes(request, postgres):
    wanted = Broker() if request.param == "broker" else nullcontext()
    with wanted as broker, cluster(postgres, broker=broker) as running:
        yield running


@pytest.fixture
def ann(nodes):
    """One player, as a client of each node."""
    player = nodes[0].player(name="Ann")
    return player, player.via(nodes[1])


def test_a_game_played_through_alternate_nodes_is_watched_on_both_and_won_once(nodes, ann):
    game = ann[0].new_game(**start_of(COUNTED_WIN))
    watchers = [node.guest().socket(game) for node in nodes]
    for turn, command in enumerate(COUNTED_WIN["moves"]):
        answer = ann[turn % 2].command(game, command | {"version": turn})
        if turn % 9 == 0:
            assert ann[1 - turn % 2].state(game) == answer["state"]
    assert answer["state"]["status"] == "won"
    for watcher, client in zip(watchers, ann, strict=True):
        assert watcher.until_version(answer["version"]) == answer["state"]
        stats = client.get("/me/stats")["1"]
        assert (stats["played"], stats["won"]) == (1, 1)


def test_a_repeated_id_is_applied_once_whichever_node_hears_it(ann):
    game, deal = ann[0].new_game(), {"type": "deal", "id": "once"}
    ann[0].command(game, deal)
    assert ann[1].command(game, deal)["version"] == 1
    with ann[1].socket(game) as socket:
        assert socket.attempt(deal) == {"type": "ack", "id": "once", "version": 1}
    assert ann[0].state(game)["deals_left"] == 4


def test_of_two_equal_commands_for_one_version_exactly_one_succeeds(ann):
    game, version = ann[0].new_game(), 0

    def send(client):
        command = {"type": "undo" if version % 2 else "deal", "version": version}
        return client.request("POST", f"/games/{game}/commands", command).json().get("code", "ok")

    with ThreadPoolExecutor(2) as threads:
        while version < 40:
            assert sorted(threads.map(send, ann)) == ["ok", "stale_version"]
            version += 1
    assert ann[1].get(f"/games/{game}")["version"] == 40


def test_a_socket_resumes_on_another_node_with_exactly_what_it_missed(nodes, ann):
    game = ann[0].new_game()
    for _ in range(15):
        ann[0].command(game, "deal")
        ann[0].command(game, "undo")
    first, second = (node.guest().socket(game, "?since=3") for node in nodes)
    assert [first.until("diff") for _ in range(27)] == [second.until("diff") for _ in range(27)]
    assert second.version == 30


def test_presence_reactions_and_suggestions_cross_nodes(nodes, ann):
    game, bob = ann[0].new_game(), nodes[1].player(name="Bob")
    playing, watching = ann[0].socket(game), bob.socket(game)
    with (
        bob.via(nodes[0]).socket(game),
        nodes[1].guest().socket(game),
        nodes[1].guest().socket(game),
    ):
        watching.until_presence(lambda news: news["players"][0]["online"])
        crowd = playing.until_presence(lambda news: news["watchers"] >= 3)
        assert (crowd["watchers"], len(crowd["named_watchers"])) == (3, 1)
    playing.until_presence(lambda news: news["watchers"] == 1)

    watching.send({"type": "react", "reaction": "clap"})
    assert playing.until("reaction")["by"]["name"] == "Bob"
    watching.send(some_move(watching.state) | {"type": "suggest"})
    playing.command(playing.until("suggestion")["command"])
    bob.call("PATCH", "/me", {"name": "Robert"})
    playing.until_presence(lambda news: news["named_watchers"][0]["name"] == "Robert")


def test_the_clock_runs_until_the_last_tab_on_any_node_is_hidden(ann):
    game = ann[0].new_game()
    one, two = (client.socket(game) for client in ann)
    one.command("deal")
    two.command("deal")
    one.send({"type": "visibility", "visible": False})
    assert one.attempt("redo")["code"] == "nothing_to_redo"  # so the node has handled it
    wait_until(lambda: ann[1].state(game)["clock"]["since"] is not None)
    two.send({"type": "visibility", "visible": False})
    wait_until(lambda: ann[0].state(game)["clock"]["since"] is None)


def test_a_partner_gains_and_loses_the_board_on_every_node_at_once(nodes, ann):
    game, bob = ann[0].new_game(), nodes[1].player()
    socket = bob.socket(game)
    bob.via(nodes[0]).post(f"/games/{game}/join", ann[1].post(f"/games/{game}/invitation"))
    socket.command("deal")
    ann[0].call("DELETE", f"/games/{game}/invitation")
    assert socket.attempt("deal")["code"] == "forbidden"


def test_sessions_names_and_deletion_hold_on_every_node(nodes, ann):
    game = ann[0].new_game()
    phone = nodes[1].player(transfer=ann[0].post("/me/transfers")["code"])
    assert phone.id == ann[0].id
    ann[0].call("PATCH", "/me", {"name": "Аня"})
    assert phone.get("/me")["name"] == "Аня"
    watcher = nodes[1].guest().socket(game)
    watcher.until("snapshot")

    ann[0].call("DELETE", "/me")
    assert phone.refused("GET", "/me") == (401, "unauthenticated")
    with pytest.raises(ConnectionClosed) as closed:
        watcher.until("diff")
    assert closed.value.rcvd.code == 4404
    assert nodes[1].guest().refused("GET", f"/games/{game}") == (404, "not_found")


def test_a_move_whose_news_was_lost_still_reaches_readers_and_watchers(nodes, ann):
    game = ann[0].new_game()
    ann[0].command(game, "deal")
    watcher = nodes[1].guest().socket(game)
    watcher.until_version(1)
    # As if a third node had stored it and died before telling anyone.
    with psycopg.connect(nodes[0].store) as database:
        database.execute(
            "INSERT INTO entries (game_id, version, at, kind, player_id, elapsed_ms, running,"
            " moves, sets) SELECT game_id, 2, at, kind, player_id, elapsed_ms, running, 2, sets"
            " FROM entries WHERE game_id = %s",
            [game],
        )
    assert ann[0].state(game)["deals_left"] == 3
    assert watcher.until_version(2)["deals_left"] == 3
