"""The Python client against a real server."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from spider_solitaire import client as api
from spider_solitaire.client import Client, Link, parse_link
from tests.support.cases import COUNTED_WIN
from tests.support.secret_deals import winning_line

WIN = COUNTED_WIN["moves"]


@pytest.fixture
def client(server, connect):
    return connect(server.url, name="Tester")


@pytest.fixture
def other(server, connect):
    return connect(server.url)


def test_importing_it_loads_neither_the_server_nor_numba():
    script = "import sys, spider_solitaire.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "numpy", "fastapi", "starlette", "uvicorn", "psycopg"} & set(loaded)
    ours = {name.split(".")[1] for name in loaded if name.startswith("spider_solitaire.")}
    assert ours == {"client", "protocol", "rules"}


def test_it_plays_as_a_bot_and_comes_back_with_its_token(server, client):
    game = client.create_game(1, number=4)
    assert (game.info.owner.name, game.info.owner.bot) == ("Tester", True)
    assert game.send(game.legal_moves()[0]).moves == 1
    assert [game.undo().moves, game.redo().moves, game.undo().moves] == [0, 1, 0]
    with Client(game.url, token=client.token) as later:
        same = later.get_game(game.id)
        for command in WIN:
            same.send(command)
        assert (same.is_over, later.me(), later.stats().one.won) == (True, client.me(), 1)
    assert [update.version for update in game.replay()] == list(range(len(WIN) + 5))


def test_refusals_are_typed(server, client, other):
    game = client.create_game(1, number=4)
    with pytest.raises(api.IllegalMove, match="does not go on") as illegal:
        game.move(0, 2)
    assert (illegal.value.status, illegal.value.code) == (409, "does_not_fit")
    with pytest.raises(api.Invalid):
        game.move(0, 10)
    with pytest.raises(api.Unauthenticated):
        other.get_game(game.id).deal()
    other.me()
    with pytest.raises(api.Forbidden):
        other.get_game(game.id).deal()
    with pytest.raises(api.NotFound):
        client.get_game("../me")
    with pytest.raises(api.BadFile) as bad:
        client.import_game("1: K♠\n2: 11♠")
    assert (bad.value.fault.line, bad.value.fault.cause) == (2, "not_a_card")
    with Client(f"{server.url}/elsewhere") as lost, pytest.raises(api.NotFound):
        lost.me()


def test_a_partner_who_is_behind_is_told_so_and_catches_up(client, other):
    game = client.create_game(1, number=4)
    shared = other.join_game(game.id, game.invite())
    game.deal()
    with pytest.raises(api.StaleVersion):
        shared.deal()
    assert shared.deal().deals_left == 3


def test_it_copies_a_game_and_pages_through_a_list(client):
    game = client.create_game(2, number=7)
    game.deal()
    assert client.import_game(game.record()).state.columns == game.state.columns
    made = {client.create_game().id for _ in range(100)}
    listed = [summary.id for summary in client.my_games()]
    assert len(listed) == len(set(listed)) == 102
    assert made < set(listed)


def test_it_follows_a_game_through_a_restart_without_missing_or_repeating_a_version(start_server):
    server = start_server()
    with Client(server.url) as player, Client(server.url) as watcher, ThreadPoolExecutor() as pool:
        game = player.create_game(1, number=4)
        updates = watcher.get_game(game.id).watch()
        states = [game.state, *map(game.send, WIN[:10])]
        seen = list(islice(updates, 11))
        rest = pool.submit(list, updates)
        states += map(game.send, WIN[10:40])
        server.kill()
        restarted = pool.submit(server.start)
        states += map(game.send, WIN[40:])  # these begin while the server is down
        restarted.result()
        seen += rest.result()
    assert [update.version for update in seen] == list(range(len(WIN) + 1))
    assert [update.state for update in seen] == states
    assert [each.command.model_dump(exclude={"id", "version"}) for each in seen[1:]] == WIN


def test_it_fetches_more_missed_versions_than_a_socket_sends(server, client):
    player = server.player()
    game_id = player.new_game()
    player.command(game_id, "deal")
    game = client.get_game(game_id)
    undo, deal = {"type": "undo"}, {"type": "deal"}
    for commands in ([undo, deal] * 500, [*[undo, deal] * 5, undo, *WIN]):
        player.post(f"/games/{game_id}/batch", {"commands": commands})
    seen = list(game.watch())
    assert [update.version for update in seen] == list(range(1, game.version + 1))
    assert (seen[-1].state, game.version) == (game.refresh(), 1012 + len(WIN))


def test_watching_a_deleted_game_raises(server, client):
    player = server.player()
    game = client.get_game(player.new_game())
    updates = game.watch()
    player.command(game.id, "deal")
    assert [update.version for update in islice(updates, 2)] == [0, 1]
    player.call("DELETE", "/me")
    with pytest.raises(api.NotFound):
        next(updates)
    with pytest.raises(api.NotFound):
        list(game.watch())


def test_it_races(solver_server):
    with Client(solver_server.url) as host, Client(solver_server.url) as guest:
        race = host.create_race(1)
        joined = guest.join_race(parse_link(race.url).race_id)
        race.start()
        game = joined.wait_for_start()
        assert race.wait_for_start().resign().status == "ended"
        for command in winning_line(solver_server, game.id):
            game.send(command)
        assert joined.wait_for_finish().status == "finished"
        assert joined.you.place == 1
        assert [racer.player for racer in race.rematch().state.racers] == [host.me(), guest.me()]
        assert host.play_daily(1).info.ranked


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("localhost:8000/", Link("http://localhost:8000")),
        ("https://a.example/api/v1", Link("https://a.example")),
        ("https://a.example/r/R1?lang=ru", Link("https://a.example", race_id="R1")),
        ("https://a.example/t/T1/screen", Link("https://a.example", tournament_id="T1")),
        ("http://[::1]:80/g/G1/replay", Link("http://[::1]:80", game_id="G1")),
        ("http://a.example/g/G1#invite=C", Link("http://a.example", "G1", invitation="C")),
    ],
)
def test_links_are_taken_apart(url, link):
    assert parse_link(url) == link


@pytest.mark.parametrize("url", ["", "ftp://a.example", "http://a.example:port", "/g/G1", "a b"])
def test_other_addresses_are_refused(url):
    with pytest.raises(ValueError, match="not an address"):
        parse_link(url)
