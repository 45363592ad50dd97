"""A result is the same whichever road it took: a late batch, a branch, a file or a backup."""

import pytest

from tests.support.cases import COUNTED_WIN
from tests.support.partners import partner_at
from tests.support.time_travel import MINUTE, TravellingServer

LINE = COUNTED_WIN["moves"]
NO_HELP = {"hints": 0, "solver": False, "partner": False, "elsewhere": False}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with TravellingServer(tmp_path_factory.mktemp("roads") / "spider.sqlite3") as running:
        yield running


def send(player, game, commands, **batch):
    player.post(f"/games/{game}/batch", {"commands": commands, **batch})
    return player.get(f"/games/{game}/result")


def timed(seconds):
    return [*LINE[:-1], LINE[-1] | {"elapsed_ms": 1000 * seconds}]


def stats(player, *fields):
    return [player.get("/me/stats")["1"][field] for field in fields]


def is_challenger_marked(player, game):
    return player.post(f"/games/{game}/challenge")["challenger"]["helped"]


def test_a_win_made_offline_keeps_its_place_in_the_streak(server, owner):
    for _ in range(5):
        send(owner, owner.new_game(), LINE)
    send(owner, sixth := owner.new_game(), LINE[:1])
    server.travel(10 * MINUTE)
    send(owner, seventh := owner.new_game(), LINE[:1])
    assert stats(owner, "current_streak") == [0]
    send(owner, sixth, LINE[1:], age_ms=5 * MINUTE)
    send(owner, seventh, LINE[1:])
    assert stats(owner, "current_streak", "best_streak", "clean_streak") == [7, 7, 7]


def test_a_record_belongs_to_the_game_that_set_it_first(server, owner):
    offline = owner.new_game()
    server.travel(10 * MINUTE)
    assert send(owner, later := owner.new_game(), timed(300))["new_best_time"]
    assert send(owner, offline, timed(200), age_ms=5 * MINUTE)["new_best_time"]
    assert not owner.get(f"/games/{later}/result")["new_best_time"]


def test_a_branch_keeps_the_hints(owner, game):
    for command in LINE[:2]:
        owner.get(f"/games/{game}/hint")
        owner.command(game, command)
    owner.command(game, "undo")
    result = send(owner, branch := owner.post(f"/games/{game}/branch")["id"], LINE)
    assert (result["hints"], result["clean"], result["counted"]) == (2, False, True)
    assert is_challenger_marked(owner, branch)


def test_a_branch_of_a_shared_game_is_shared(owner, game):
    send(partner_at(game, owner), game, LINE[:-1])
    owner.call("DELETE", f"/games/{game}/invitation")
    result = send(owner, branch := owner.post(f"/games/{game}/branch")["id"], LINE)
    assert (result["counted"], result["clean"], result["help"]["partner"]) == (False, False, True)
    assert stats(owner, "played", "won") == [0, 0]
    assert is_challenger_marked(owner, branch)


@pytest.mark.parametrize(
    ("known", "counted", "record"),
    [
        ({"hints": 1}, True, True),
        ({"hints": None}, True, True),
        ({"solver": True}, True, False),
        ({"partner": True}, False, False),
        ({"elsewhere": True}, False, False),
    ],
)
def test_help_that_a_backup_lost_comes_back_from_the_device(owner, game, known, counted, record):
    send(owner, game, LINE[:1])
    result = send(owner, game, LINE[1:], help=known)
    assert result["help"] == NO_HELP | known
    assert (result["clean"], result["counted"], result["new_best_time"]) == (False, counted, record)
    assert owner.state(game)["assisted"] == ("solver" in known)
    assert stats(owner, "played", "assisted_deals") == [counted, ["4"] * ("solver" in known)]


def test_a_device_only_adds_help_and_only_while_the_game_is_under_way(owner, game):
    assert send(owner, game, [], help={"hints": 3})["hints"] == 3
    assert send(owner, game, LINE, help=NO_HELP)["hints"] == 3
    assert send(owner, game, [], help={"hints": 9, "partner": True})["help"] == NO_HELP | {
        "hints": 3
    }


def test_a_watcher_cannot_add_help(server, owner, game):
    body = {"commands": [], "help": {"hints": 1}}
    assert server.player().refused("POST", f"/games/{game}/batch", body) == (403, "forbidden")
    assert owner.get(f"/games/{game}/result")["help"] == NO_HELP


def test_a_contest_s_loss_cannot_be_taken_out_of_the_statistics(solver_server):
    player = solver_server.player()
    attempt = player.post(f"/daily/{player.get('/daily')['today']}/1/games")["id"]
    player.command(attempt, "deal")
    result = send(player, attempt, [], help={"partner": True, "elsewhere": True})
    assert (result["counted"], result["help"]) == (True, NO_HELP)
