"""The admin token, reports, unlisting and the log."""

import json

import httpx
import pytest

from spider_solitaire.players.names import stand_in_for
from tests.support.api import LOOPBACK
from tests.support.moderation import admin_of
from tests.support.races import open_lobby
from tests.support.server import ADMIN_TOKEN, ROOT

UNKNOWN = "A" * 22


def ids_in(client, path):
    return [each["id"] for each in client.get(path, limit=100)["items"]]


def test_without_a_token_there_is_no_admin_and_nobody_to_report_to(start_server):
    server = start_server(admin_token="")
    player, admin = server.player(), admin_of(server)
    paths = json.loads((ROOT / "docs/openapi.json").read_bytes())["paths"]
    answers = {
        admin.refused(
            method.upper(), path.removeprefix("/api/v1").replace("{", "").replace("}", "")
        )
        for path in paths
        for method in paths[path]
        if path.startswith("/api/v1/admin")
    }
    assert answers == {(404, "not_found")}
    assert httpx.get(f"{server.url}/admin", **LOOPBACK).status_code == 404
    report = {"player_id": server.player().id}
    assert player.refused("POST", "/reports", report) == (404, "not_found")


def test_guesses_and_reports_are_limited_and_the_token_is_not_logged(start_server):
    server = start_server(rate_limits="on")
    guesser, player, subject = server.guest(), server.player(), server.player()
    assert {admin_of(server).request("GET", "/admin/log").status_code for _ in range(12)} == {200}
    admin_of(server).post(f"/admin/players/{server.player().id}/ban")
    guesser.token = "wrong"
    statuses = [guesser.request("GET", "/admin/log").status_code for _ in range(20)]
    assert (statuses[:10], statuses[-1]) == ([401] * 10, 429)
    body = {"player_id": subject.id}
    assert 429 in [player.request("POST", "/reports", body).status_code for _ in range(30)]
    assert '"action": "ban"' in server.log()
    assert ADMIN_TOKEN not in server.log()


def test_reports_are_counted_by_player_and_follow_merges_and_deletions(
    start_server, store_location
):
    server = start_server(store_location)
    admin, (ann, bob, cat) = admin_of(server), (server.player() for _ in range(3))
    rude, other = server.player(name="Грубый 100%"), server.player(name="Other")

    def reports():
        """One to a page, so that every cursor is used."""
        found, query = {}, {}
        while True:
            page = admin.get("/admin/reports", limit=1, **query)
            found |= {each["reported_name"]: each["reporters"] for each in page["items"]}
            if not page["next_cursor"]:
                return found
            query = {"cursor": page["next_cursor"]}

    for reporter, subject in [(ann, rude), (ann, rude), (bob, rude), (cat, rude), (bob, other)]:
        reporter.post("/reports", {"player_id": subject.id})
    for text, expected in [
        ("гРУБ", [rude.id]),
        ("%", [rude.id]),
        ("_", []),
        (other.id, [other.id]),
    ]:
        found = admin.get("/admin/players", name=text)["items"]
        assert [each["id"] for each in found] == expected
    rude.call("PATCH", "/me", {"name": "Innocent"})
    assert reports() == {"Грубый 100%": 3, "Other": 1}
    bob.post("/sessions", {"transfer": ann.post("/me/transfers")["code"], "merge": True})
    assert reports() == {"Грубый 100%": 2, "Other": 1}
    cat.call("DELETE", "/me")
    admin.post(f"/admin/reports/{other.id}/dismiss", {"note": "Fine"})
    assert reports() == {"Грубый 100%": 1}
    assert admin.refused("POST", f"/admin/reports/{other.id}/dismiss") == (404, "not_found")

    for _ in range(2):
        admin.post(f"/admin/players/{rude.id}/reset-name")
    assert reports() == {}
    ann.post("/reports", {"player_id": other.id})
    other.call("DELETE", "/me")
    assert reports() == {}
    log = [(e["action"], e["name"], e["note"]) for e in admin.get("/admin/log")["items"]]
    assert log == [("reset_name", "Innocent", None), ("dismiss", "", "Fine")]


def test_bad_requests_name_their_cause(server, admin, owner, game):
    for body, status, cause in [
        ({}, 422, "one of"),
        ({"player_id": owner.id, "game_id": game}, 422, "one of"),
        ({"player_id": owner.id}, 422, "yourself"),
        ({"player_id": UNKNOWN}, 404, "no such player"),
        ({"game_id": game}, 404, "no result"),
    ]:
        problem = owner.request("POST", "/reports", body).json()
        assert (problem["status"], cause in problem["detail"]) == (status, True), problem
    for path in (
        f"players/{UNKNOWN}/ban",
        "players/%00/ban",
        f"games/{game}/strike",
        "races/x/unlist",
    ):
        assert admin.refused("POST", f"/admin/{path}") == (404, "not_found")
    for note in ("a\nb", "a\0", "a" * 201):
        assert admin.refused("POST", f"/admin/players/{owner.id}/ban", {"note": note})[0] == 422
    assert not admin.get(f"/admin/players/{owner.id}")["banned"]


@pytest.mark.parametrize("kind", ["games", "races"])
def test_what_is_unlisted_stays_off_until_it_is_allowed_again(admin, owner, game, kind):
    path, listing = f"/games/{game}" if kind == "games" else open_lobby(owner), {"listed": True}
    subject = path.split("/")[-1]
    owner.call("PATCH", path, listing)
    assert subject in admin.request("GET", "/admin/public").text
    for _ in range(2):
        admin.post(f"/admin{path}/unlist")
    assert subject not in ids_in(owner, f"/live/{kind}")
    assert subject not in admin.request("GET", "/admin/public").text
    assert '"listed":false' in owner.request("GET", path).text
    assert owner.request("PATCH", path, listing).json()["reason"] == "unlisted"
    admin.call("DELETE", f"/admin{path}/unlist")
    owner.call("PATCH", path, listing)
    assert subject in ids_in(owner, f"/live/{kind}")
    log = [e["action"] for e in admin.get("/admin/log")["items"] if e["player_id"] == owner.id]
    assert log == ["allow_listing", "unlist"]


def test_each_action_reaches_the_sockets_of_another_node(two_nodes):
    near, far = two_nodes
    admin, player, guest = admin_of(near), far.player(name="Rude"), far.guest()
    game = player.new_game(suits=1, number="4", listed=True)
    race = open_lobby(far.player(), player)
    own, watching, lobby = player.socket(game), guest.socket(game), guest.connect(f"{race}/ws")

    def shown_as(name):
        watching.until_presence(lambda each: each["players"][0]["player"]["name"] == name)

    shown_as("Rude")
    shown_as(admin.post(f"/admin/players/{player.id}/reset-name")["name"])
    assert own.until("moderated")["action"] == "reset_name"
    admin.post(f"/admin/games/{game}/unlist")
    assert own.until("moderated") == {"type": "moderated", "action": "unlist", "game_id": game}
    assert not player.get(f"/games/{game}")["game"]["listed"]

    player.call("PATCH", "/me", {"name": "Ruder"})
    shown_as("Ruder")
    stand_in = admin.post(f"/admin/players/{player.id}/ban")["public_name"]
    assert player.refused("POST", f"{race}/join") == (403, "forbidden")
    assert own.until("moderated")["action"] == "ban"
    shown_as(stand_in)
    lobby.until("race", lambda each: len(each["race"]["racers"]) == 1)
    own.command("deal")
    admin.call("DELETE", f"/admin/players/{player.id}/ban")
    shown_as("Ruder")
    assert "moderated" not in [each["type"] for each in watching.heard + lobby.heard]


def test_a_player_is_found_by_the_stand_in_that_public_lists_show(server):
    admin, spammer, honest = (
        admin_of(server),
        server.player(name="cards.com"),
        server.player(name="Al"),
    )

    def found(name):
        return [each["id"] for each in admin.get("/admin/players", name=name)["items"]]

    stand_in = spammer.get("/me/restrictions")["public_name"]
    assert spammer.id in set(found(stand_in)) & set(found(stand_in.split()[1].upper()))
    assert honest.id not in found(stand_in_for("Al", honest.id))
