"""Making a challenge, taking it, its board, and what it keeps secret."""

import json
from io import BytesIO

import httpx
import pytest
from PIL import Image

from tests.roles.scenes import A_FACE
from tests.support.api import LOOPBACK
from tests.support.challenges import MOVES, challenge, take, win
from tests.support.moderation import admin_of
from tests.support.previews import Unfurler, named, unfurl
from tests.support.time_travel import MINUTE, TravellingServer

WON_IN = 3000 * (len(MOVES) - 1)
DEAL, UNDO = {"type": "deal"}, {"type": "undo"}
NO_MOVES = {"commands": [], "times_ms": [], "elapsed_ms": 0}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with TravellingServer(tmp_path_factory.mktemp("challenges") / "spider.sqlite3") as running:
        yield running


def board(viewer, path, *fields, **query):
    items = viewer.get(f"{path}/results", **query)["items"]
    return [(row["player"]["name"], *(row[field] for field in fields)) for row in items]


def test_only_the_owner_of_a_solo_win_makes_one_and_only_once(server, owner):
    route = f"/games/{owner.new_game()}/challenge"
    assert "Win this game first" in owner.request("POST", route).json()["detail"]
    route = f"/games/{win(owner)}/challenge"
    first, again = owner.request("POST", route), owner.request("POST", route)
    assert (first.status_code, again.status_code, first.json()) == (201, 200, again.json())
    made = first.json()
    assert made["you"] == made["challenger"]
    assert [made["you"][key] for key in ("place", "time_ms", "moves")] == [1, WON_IN, len(MOVES)]
    assert take(owner, f"/challenges/{made['id']}") == route.split("/")[2]
    assert owner.refused("POST", "/challenges/missing/games") == (404, "not_found")


def test_the_board_ranks_wins_by_time_then_helped_wins_then_impossible_ones(server, owner):
    path = challenge(owner)
    names = ["Quits", "Plays", "Hinted", "Slow", "Quick", "Instant"]
    quits, plays, hinted, slow, quick, instant = (server.player(name=name) for name in names)
    quits.post(f"/games/{take(quits, path)}/resign")
    server.travel(MINUTE)
    take(plays, path, MOVES[:-1])
    hinted.get(f"/games/{take(hinted, path)}/hint")
    take(instant, path, MOVES)
    for player, minutes in ((hinted, 1), (slow, 9), (quick, 2)):
        # The clock is the server's, whatever the device says.
        take(player, path, [MOVES[0]])
        server.travel(minutes * MINUTE)
        take(player, path, [command | {"elapsed_ms": 1} for command in MOVES[1:]])

    expected = [
        ("Quick", 1, "won", False, 8),
        ("Ann", 2, "won", False, 8),
        ("Slow", 3, "won", False, 8),
        ("Hinted", 4, "won", True, 8),
        ("Instant", 5, "won", False, 8),
        ("Quits", None, "ended", False, 0),
        ("Plays", None, "playing", False, 7),
    ]
    assert board(server.guest(), path, "place", "status", "helped", "sets") == expected
    cursor = owner.get(f"{path}/results", limit=2)["next_cursor"]
    assert board(owner, path, "place", limit=2, cursor=cursor) == [("Slow", 3), ("Hinted", 4)]
    seen = slow.get(path)
    assert (seen["players"], seen["challenger"]["place"], seen["you"]["place"]) == (7, 2, 3)
    assert (seen["you"]["too_fast"], instant.get(path)["you"]["too_fast"]) == (False, True)
    assert seen["you"]["time_ms"] // MINUTE == 9
    assert quick.get("/me/stats")["1"]["played"] == 0


def test_a_challenger_who_took_a_hint_is_marked(owner):
    owner.get(f"/games/{(game := owner.new_game())}/hint")
    owner.post(f"/games/{game}/batch", {"commands": MOVES})
    assert board(owner, challenge(owner, game), "helped") == [("Ann", True)]


def test_the_challengers_game_and_number_are_secret_until_you_have_finished(server, owner):
    path, friend = challenge(owner, source := win(owner)), server.player()
    take(server.player(), path)

    def heard():
        routes = [path, f"{path}/results?limit=1", f"{path}/ghost", "/me/challenges"]
        page = httpx.get(server.url + path.replace("/challenges", "/c"), **LOOPBACK)
        return json.dumps([friend.request("GET", route).json() for route in routes]) + page.text

    assert source not in heard()
    attempt = friend.post(f"{path}/games")
    assert (attempt["state"]["number"], attempt["you"]["can_play_locally"]) == (None, False)
    assert attempt["state"]["columns"] == owner.state(owner.new_game())["columns"]
    assert friend.get("/me/games")["items"][0]["number"] is None
    assert source not in heard() + json.dumps(attempt)
    assert not A_FACE.search(heard())
    friend.post(f"/games/{attempt['id']}/resign")
    assert friend.get(path)["challenger"]["game_id"] == source
    assert take(friend, path) == attempt["id"]


def test_a_watcher_gets_the_cards_on_finishing_their_own_attempt(server, owner):
    path, first, second = challenge(owner), server.player(), server.player()
    with second.socket(take(first, path, MOVES[:5])) as socket:
        assert socket.until("snapshot")["you"]["blind"]
        second.post(f"/games/{take(second, path)}/resign")
        assert A_FACE.search(json.dumps(socket.until("snapshot")))


def test_the_ghost_has_each_change_of_progress_at_its_time(owner):
    game, expected = owner.new_game(), [(0, 0, 0, 5)]
    for made, command in enumerate(MOVES):
        state = owner.command(game, command | {"elapsed_ms": 1000 * made})["state"]
        progress = (len(state["home"]), state["turned"], state["deals_left"])
        if progress != expected[-1][1:]:
            expected.append((1000 * made, *progress))
    steps = owner.get(f"{challenge(owner, game)}/ghost")["steps"]
    assert [tuple(step.values()) for step in steps] == expected
    assert expected[-1][1:] == (8, 44, 0)


def test_a_long_games_ghost_is_thinned_and_still_ends_in_the_win(owner):
    game = owner.new_game()
    for commands in ([DEAL, UNDO] * 400, MOVES):
        owner.post(f"/games/{game}/batch", {"commands": commands})
    steps = owner.get(f"{challenge(owner, game)}/ghost")["steps"]
    assert (250 < len(steps) <= 501, steps[0]["deals_left"], steps[-1]["sets"]) == (True, 5, 8)


def test_a_challenge_needs_a_game_that_was_played_here_from_its_start(server, owner):
    def is_allowed(game, moves):
        assert owner.post(f"/games/{game}/batch", {"commands": moves})["state"]["status"] == "won"
        return owner.request("POST", f"/games/{game}/challenge").is_success

    def made(game, how, **body):
        return owner.post(f"/games/{game}/{how}", body or None)["id"]

    others = win(server.player())
    record = owner.get(f"/games/{others}/record")
    imported = owner.post("/games/import", record)["id"]
    assert not is_allowed(imported, [])
    assert not is_allowed(made(imported, "branch"), MOVES)
    assert is_allowed(made(imported, "restart"), MOVES)
    assert is_allowed(owner.post("/games/import", record | NO_MOVES)["id"], MOVES)

    fork = made(others, "fork", version=len(MOVES) - 1)
    assert not is_allowed(fork, MOVES[-1:])
    assert not is_allowed(made(fork, "restart"), MOVES[-1:])
    assert not is_allowed(made(fork, "fork", version=0), MOVES[-1:])
    assert is_allowed(made(others, "fork", version=0), MOVES)


def test_the_friend_may_press_finish_as_the_challenger_could(solver_server):
    friend = solver_server.player()
    game = take(friend, challenge(solver_server.player()), MOVES[:-2])
    line = friend.get(f"/games/{game}/finish")["moves"]
    assert friend.play(game, line)["status"] == "won"
    assert friend.get("/me/challenges")["items"][0]["you"]["helped"] is False


def test_a_deleted_player_leaves_the_board_and_a_deleted_challenger_takes_it_away(server, owner):
    path, gone, stays = challenge(owner), server.player(), server.player(name="Stays")
    take(gone, path, MOVES)
    game = take(stays, path, MOVES[:1])
    assert stays.get(path)["players"] == 3
    gone.call("DELETE", "/me")
    assert board(stays, path, "place") == [("Ann", 1), ("Stays", None)]
    [listed] = stays.get("/me/challenges")["items"]
    assert (listed["players"], listed["challenger"]["place"]) == (2, 1)

    owner.call("DELETE", "/me")
    for route in ("", "/results", "/ghost", "/picture.png"):
        assert stays.refused("GET", path + route) == (404, "not_found")
    assert server.player().refused("POST", f"{path}/games") == (404, "not_found")
    assert stays.get("/me/challenges")["items"] == []
    assert stays.post(f"/games/{game}/batch", {"commands": MOVES[1:]})["state"]["status"] == "won"


def test_a_banned_player_leaves_the_board_and_is_refused(server, owner):
    path, banned = challenge(owner), server.player(name="www.spam.com")
    take(banned, path, MOVES)
    assert "spam" not in json.dumps(owner.get(f"{path}/results"))
    admin_of(server).post(f"/admin/players/{banned.id}/ban")
    assert board(owner, path, "place") == [("Ann", 1)]
    seen = banned.get(path)
    assert (seen["players"], seen["challenger"]["place"], seen["you"]["place"]) == (1, 1, None)
    for route in (f"{challenge(owner)}/games", f"/games/{win(banned)}/challenge"):
        assert banned.refused("POST", route) == (403, "forbidden")


def test_my_challenges_come_in_pages_the_latest_first(server, owner):
    made = challenge(owner)
    server.travel(MINUTE)
    take(owner, taken := challenge(server.player()))
    first = owner.get("/me/challenges", limit=1)
    second = owner.get("/me/challenges", limit=1, cursor=first["next_cursor"])
    assert [f"/challenges/{page['items'][0]['id']}" for page in (first, second)] == [taken, made]
    assert second["next_cursor"] is None


def test_the_link_unfurls_with_the_name_the_time_and_a_picture_of_it(server):
    name, pictures = "<b>{Ann}", []
    for pace in (3, 4):
        player = server.player(name=name)
        page = challenge(player, win(player, pace)).replace("/challenges", "/c")
        (reader := Unfurler()).feed(httpx.get(server.url + page, **LOOPBACK).text)
        pictures.append(httpx.get(reader.properties["og:image"], **LOOPBACK))
    assert unfurl(server, page)[0] == f"{named(name)} challenges you at Spider"
    assert unfurl(server, f"{page}?lang=ru")[1].startswith("1 масть, победа за 7:48.")
    picture = Image.open(BytesIO(pictures[0].content))
    assert (pictures[0].headers["content-type"], picture.size) == ("image/png", (1200, 630))
    assert pictures[0].content != pictures[1].content
    assert unfurl(server, "/c/missing")[0] == "Spider Solitaire"


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_a_small_board_is_counted_afresh_and_a_large_one_is_not(server, owner):
    path = challenge(owner)
    for players in range(2, 502):
        take(server.player(), path)
        assert owner.get(path)["players"] == players
    take(server.player(), path)
    assert owner.get(path)["players"] == 501
