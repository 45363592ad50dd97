"""What a ban and a strike do to results and contests, and what they leave alone."""

import pytest

from spider_solitaire.contests.ranked_board import PEOPLE
from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.features.moderation import queries
from tests.features.daily.test_crowds import add_winner
from tests.support.cases import COUNTED_WIN
from tests.support.moderation import win_today
from tests.support.races import await_status, of_racers, open_lobby, run_race
from tests.support.rows import DAY as SOME_DAY
from tests.support.time_travel import DAY, MINUTE
from tests.support.tournaments import open_tournament, ranked_ids, run_round


@pytest.fixture
def server(travelling_server):
    travelling_server.travel(DAY)
    return travelling_server


def ban(admin, player, method="POST"):
    admin.call(method, f"/admin/players/{player.id}/ban")


def leaders(client, **query):
    page = client.get(f"/daily/{client.get('/daily')['today']}/1/leaderboard", **query)
    return [(entry["place"], entry["player"]["name"]) for entry in page["items"]]


def attempt_of(player, *fields):
    return [player.get("/daily")["deals"][0]["attempt"][field] for field in fields]


def test_a_struck_or_banned_result_leaves_the_board_and_can_come_back(server, admin):
    cheat, ann = server.player(name="Cheat"), server.player(name="Ann")
    game, line = win_today(cheat)
    win_today(ann, 2 * MINUTE, line)
    ann.post("/reports", {"game_id": game})
    [report] = [each for each in admin.get("/admin/reports")["items"] if each["id"] == game]
    assert (report["kind"], report["game"]["moves"]) == ("result", len(line))
    public = [each for each in admin.get("/admin/public")["items"] if each["where"] == "daily"]
    assert [each["players"][0]["name"] for each in public] == ["Cheat", "Ann"]

    strike, banning = f"/admin/games/{game}/strike", f"/admin/players/{cheat.id}/ban"
    for method, path in [("POST", strike), ("POST", banning), ("DELETE", banning)]:
        admin.call(method, path)
        assert (leaders(ann), attempt_of(ann, "place")) == ([(1, "Ann")], [1])
        assert attempt_of(cheat, "status", "place", "hidden") == ["won", None, True]
    assert game not in admin.request("GET", "/admin/reports").text
    admin.call("DELETE", strike)
    assert (leaders(ann), attempt_of(ann, "place")) == ([(1, "Cheat"), (2, "Ann")], [2])


def test_places_agree_with_the_board_after_bans_strikes_and_a_merge(sql):
    for n in range(12):
        add_winner(sql, f"p{n}", 65_530 + n)
    queries.set_banned(sql, "p1", True)
    queries.set_banned(sql, "ann", True)
    queries.set_struck(sql, "p2", True)
    for player in ("p1", "p2"):
        daily_queries.BOARD.review(sql, player)
    daily_queries.BOARD.merge(sql, "p3", "ann")
    sql.execute("DELETE FROM players WHERE id = 'p1'")
    board = daily_queries.BOARD.page(sql, (SOME_DAY, 1), PEOPLE, None, 99)[0]
    places = [
        daily_queries.BOARD.result_of(sql, (SOME_DAY, 1), row.player_id).place for row in board
    ]
    assert places == list(range(1, 10))


def test_a_time_that_no_hand_could_play_is_ranked_with_the_bots(server):
    script, quick = server.player(name="Script"), server.player(name="www.quick")
    _, line = win_today(script, 0)
    win_today(quick, 200 * len(line), line)
    assert leaders(quick) == [(1, quick.get("/me/restrictions")["public_name"])]
    assert leaders(quick, bots=True) == [(1, "Script")]
    assert attempt_of(script, "place", "too_fast") == [1, True]
    assert attempt_of(quick, "too_fast") == [False]


def test_a_banned_player_keeps_every_game_and_may_send_those_played_offline(server, admin):
    player, friend = server.player(name="Rude"), server.player()
    day, listed = player.get("/daily")["today"], player.new_game(suits=1, number="4", listed=True)
    _, line = win_today(friend)
    attempt = player.post(f"/daily/{day}/1/games")["id"]
    ban(admin, player)
    assert listed not in friend.request("GET", "/live/games").text
    assert "Rude" not in friend.request("GET", f"/games/{listed}").text
    assert player.request("POST", f"/daily/{day}/2/games").json()["reason"] == "banned"
    player.post("/daily/2026-03-01/1/games")

    offline = player.post("/games", {"suits": 1, "number": "4", "listed": True, "age_ms": MINUTE})
    path = f"/games/{offline['id']}"
    assert not offline["game"]["listed"]
    assert player.refused("PATCH", path, {"listed": True}) == (403, "forbidden")
    player.post(f"{path}/batch", {"commands": COUNTED_WIN["moves"]})
    player.post(f"/games/{attempt}/batch", {"commands": line})
    assert (player.get("/me/stats")["1"]["won"], leaders(friend, bots=True)) == (2, [])

    code = {"transfer": friend.post("/me/transfers")["code"]}
    assert not player.post("/sessions/preview", code)["can_merge"]
    assert player.refused("POST", "/sessions", code | {"merge": True}) == (403, "forbidden")
    with player.socket(friend.new_game()) as watching:
        watching.send({"type": "react", "reaction": "laugh"})
        assert watching.until("reaction")["by"] is None
        assert watching.until_presence(lambda each: each["watchers"])["named_watchers"] == []

    ban(admin, player, "DELETE")
    assert listed in friend.request("GET", "/live/games").text
    assert leaders(friend, bots=True) == [(1, "Rude")]


def test_a_banned_host_leaves_their_races_to_the_others(server, admin):
    host, ann = server.player(name="Rude"), server.player(name="spam.com")
    race, boards = run_race(host, ann, listed=True)
    assert "spam.com" not in host.request("GET", f"/games/{boards[1]}").text
    lobby, alone = open_lobby(host, ann, listed=True), open_lobby(host, listed=True)
    ban(admin, host)
    assert (ann.get(lobby)["host_id"], len(ann.get(lobby)["racers"])) == (ann.id, 1)
    assert ann.get(alone)["status"] == "finished"
    assert host.refused("POST", f"/games/{boards[0]}/commands", {"type": "deal"})[1] == "game_over"
    gallery = ann.get("/live/races")["items"]
    assert host.id not in [player["id"] for each in gallery for player in of_racers(each, "player")]
    assert race.split("/")[-1] in [each["id"] for each in gallery]
    ann.post(f"{race}/resign")
    assert "Rude" not in str(await_status(ann, race, "finished"))
    assert host.refused("POST", f"{race}/rematch") == (403, "forbidden")
    assert len(ann.post(f"{race}/rematch")["racers"]) == 1


def test_a_banned_player_leaves_a_tournaments_standings_until_the_ban_is_lifted(server, admin):
    host, cheat, ann = (server.player() for _ in range(3))
    path = open_tournament(host, cheat, ann, rounds=3)
    [board] = run_round(host, path, cheat)
    ban(admin, cheat)
    assert cheat.state(board)["status"] == "ended"
    assert ranked_ids(host.get(path)) == [ann.id]
    assert [each["place"] for each in host.get(f"{path}/rounds/1")["results"]] == [1]
    assert cheat.id not in host.request("GET", f"{path}/results.csv").text
    ban(admin, cheat, "DELETE")
    assert cheat.id in ranked_ids(cheat.post(f"{path}/join"))

    ban(admin, host)
    assert ann.get(path)["status"] == "running"
    for player in (cheat, ann):
        player.post(f"/games/{player.get(path)['you']['game_id']}/resign")
    await_status(ann, path, "finished")
