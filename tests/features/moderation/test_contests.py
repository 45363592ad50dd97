"""Tournaments' titles and challenges' results."""

import pytest

from tests.support.challenges import MOVES, challenge, take
from tests.support.previews import unfurl
from tests.support.server import Server, wait_until
from tests.support.tournaments import open_tournament


def names_shown(path, player):
    """In the answer, in the player's own list and in the link's preview."""
    preview, _ = unfurl(player.server, path.replace("/tournaments/", "/t/"))
    listed = player.get("/me/tournaments")["items"][0]
    return player.get(path)["name"], listed["name"], "Rude" in preview


def test_a_title_is_reported_and_removed_for_good(server, admin):
    host, player = server.player(), server.player()
    path = open_tournament(host, player, name="Rude cup")
    tournament_id = path.split("/")[-1]
    assert names_shown(path, player) == ("Rude cup", "Rude cup", True)
    player.post("/reports", {"tournament_id": tournament_id})
    host.call("PATCH", path, {"name": "Ruder cup"})
    report = admin.get("/admin/reports")["items"][0]
    assert (report["id"], report["kind"]) == (tournament_id, "title")
    assert (report["reported_name"], report["player"]["id"]) == ("Rude cup", host.id)
    assert admin.get(f"/admin{path}")["name"] == "Ruder cup"

    with player.connect(f"{path}/ws") as socket:
        for _ in range(2):
            assert admin.post(f"/admin{path}/remove-title")["name"] is None
        socket.until("tournament", lambda update: update["tournament"]["name"] is None)
    assert names_shown(path, player) == (None, None, False)
    player.post("/reports", {"tournament_id": tournament_id})
    assert tournament_id not in [each["id"] for each in admin.get("/admin/reports")["items"]]
    log = admin.get("/admin/log")["items"]
    assert [each["action"] for each in log if each["player_id"] == host.id] == ["remove_title"]
    assert host.request("PATCH", path, {"name": "Rude again"}).json()["reason"] == "name_removed"
    assert host.call("PATCH", path, {"rounds": 5})["rounds"] == 5


def test_a_title_goes_out_of_view_with_its_host(server, admin):
    host, player = server.player(), server.player()
    path, ban = open_tournament(host, player, name="Rude cup"), f"/admin/players/{host.id}/ban"
    for act, expected in [
        (lambda: admin.post(ban), (None, None, False)),
        (lambda: admin.call("DELETE", ban), ("Rude cup", "Rude cup", True)),
        (lambda: host.call("DELETE", "/me"), (None, None, False)),
    ]:
        act()
        wait_until(lambda expected=expected: names_shown(path, player) == expected)


@pytest.mark.parametrize("name", ["Prizes at spam.com", "Кубок казино точка ру"])
def test_a_title_may_hold_no_link(server, name):
    host = server.player()
    path = open_tournament(host, name="Кубок администрации, 7.Б")
    for method, route in [("POST", "/tournaments"), ("PATCH", path)]:
        answer = host.request(method, route, {"suits": 1, "rounds": 1, "name": name}).json()
        assert (answer["code"], answer["detail"]) == ("invalid", "name: take the link out of it.")


@pytest.mark.slow
def test_with_generated_names_no_title_is_typed_or_shown(tmp_path):
    with Server(tmp_path / "spider.sqlite3") as free:
        host = free.player()
        earlier = open_tournament(host, name="Rude cup")
    with Server(tmp_path / "spider.sqlite3", names="generated") as server:
        host = host.via(server)
        assert names_shown(earlier, host) == (None, None, False)
        path = open_tournament(host, name="Rude cup")
        assert names_shown(path, host) == (None, None, False)
        assert host.request("PATCH", path, {"name": "Rude"}).json()["code"] == "forbidden"


def test_one_result_of_a_challenge_is_struck_and_put_back(server, admin):
    ann, cheat, slow = (server.player() for _ in range(3))
    # Both wins are impossibly fast, so they rank together, and Ann's comes second for its hint.
    ann.get(f"/games/{(first := ann.new_game())}/hint")
    ann.post(f"/games/{first}/batch", {"commands": MOVES})
    path = challenge(ann, first)
    game, unfinished = take(cheat, path, MOVES), take(slow, path)

    def board():
        rows = ann.get(f"{path}/results")["items"]
        assert ann.get(path)["players"] == len(rows)
        return [(row["player"]["id"], row["place"]) for row in rows]

    whole = [(cheat.id, 1), (ann.id, 2), (slow.id, None)]
    assert board() == whole
    ann.post("/reports", {"game_id": game})
    assert admin.get("/admin/reports")["items"][0]["game"]["has_result"]
    assert admin.request("POST", f"/admin/games/{unfinished}/strike").status_code == 404
    admin.post(f"/admin/games/{game}/strike")
    assert board() == [(ann.id, 1), (slow.id, None)]
    assert (ann.get(path)["you"]["place"], cheat.get(path)["you"]["place"]) == (1, None)
    assert take(cheat, path) == game
    admin.call("DELETE", f"/admin/games/{game}/strike")
    assert board() == whole
    admin.post(f"/admin/games/{first}/strike")
    assert slow.get(path)["challenger"]["place"] is None
