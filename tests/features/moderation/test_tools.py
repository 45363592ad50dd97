"""The Python client's methods, and `spider admin`."""

import json

import pytest

from spider_solitaire.cli import main
from spider_solitaire.client import Client, Forbidden
from tests.support.moderation import win_today
from tests.support.races import open_lobby
from tests.support.server import ADMIN_TOKEN
from tests.support.time_travel import DAY
from tests.support.tournaments import open_tournament


@pytest.fixture
def server(travelling_server):
    travelling_server.travel(DAY)
    return travelling_server


@pytest.fixture
def spider_admin(server, monkeypatch, capsys):
    monkeypatch.setenv("SPIDER_ADMIN_TOKEN", ADMIN_TOKEN)

    def run(*arguments, status=0):
        assert main(["admin", *arguments, "--url", server.url]) == status
        return "".join(capsys.readouterr())

    return run


def test_from_a_report_to_a_ban_and_back(server, spider_admin):
    cheat = server.player(name='Cheat" (banned) t.me/x')
    game, _ = win_today(cheat)
    with Client(server.url) as witness, Client(server.url, token=cheat.token) as own:
        witness.report_name(cheat.id)
        witness.report_result(game)
        reports = spider_admin("reports")
        assert f"{game}  result, reported by 1" in reports
        assert r'"Cheat\" (banned) t.me/x" (shown as "' in reports
        assert f"daily #1: game {game}" in spider_admin("public")
        assert cheat.id in spider_admin("players", "T.ME/")
        assert spider_admin("dismiss", cheat.id) == "Dismissed.\n"
        assert spider_admin("strike", f"{server.url}/g/{game}/replay#3").startswith("Struck")
        assert spider_admin("ban", f"{server.url}/g/{game}", "--note", "Again").startswith("Banned")
        assert cheat.id in spider_admin("banned")
        assert own.restrictions().banned
        with pytest.raises(Forbidden) as refused:
            own.create_race(1)
        assert refused.value.reason == "banned"
    race = server.url + open_lobby(server.player()).replace("races", "r")
    steps = [("unban", cheat.id), ("reset-name", cheat.id), ("unstrike", game)]
    steps += [(task, subject) for subject in (game, race) for task in ("unlist", "allow-listing")]
    for step in steps:
        spider_admin(*step)
    log = map(json.loads, spider_admin("log", "--json", "--limit", "7").splitlines())
    assert [each["action"].replace("_", "-") for each in log] == [task for task, _ in steps[::-1]]
    assert 'note "Again"' in spider_admin("log")
    with Client(server.url, token=ADMIN_TOKEN) as admin:
        assert not admin.inspect_player(cheat.id).banned


def test_a_tournaments_link_leads_to_its_title_and_its_host(server, spider_admin):
    host = server.player()
    tournament_id = open_tournament(host, name="Rude cup").split("/")[-1]
    with Client(server.url) as witness:
        witness.report_title(tournament_id)
    assert 'reported as "Rude cup"' in spider_admin("reports")
    link = f"{server.url}/t/{tournament_id}/screen"
    assert spider_admin("remove-title", link).startswith("No title")
    assert spider_admin("ban", link).startswith(f"Banned: {host.id}")


def test_a_failure_says_why(spider_admin, monkeypatch, capsys):
    assert "no such player" in spider_admin("ban", "A" * 22, status=1)
    monkeypatch.setenv("SPIDER_ADMIN_TOKEN", "wrong")
    assert "not the admin token" in spider_admin("reports", status=1)
    monkeypatch.delenv("SPIDER_ADMIN_TOKEN")
    for arguments, cause in [(["reports"], "SPIDER_ADMIN_TOKEN"), (["ban", "Anna"], "finds ids")]:
        with pytest.raises(SystemExit):
            spider_admin(*arguments)
        assert cause in capsys.readouterr().err
