"""`spider deal`, `spider watch` and `spider bot`."""

import os
import pty
import re
import subprocess
from contextlib import suppress

import pytest

from spider_solitaire.cli import main
from spider_solitaire.protocol.files import read_file
from spider_solitaire.rules import numbered_deal
from tests.support.cases import COUNTED_WIN
from tests.support.races import open_lobby
from tests.support.server import ROOT, environment, spider, wait_until


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.delenv("SPIDER_TOKEN", raising=False)

    def command(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_deal_prints_a_file_that_reads_back(run, options):
    status, output, _ = run("deal", "--suits", 2, "--number", 617, *options)
    assert (status, read_file(output.encode()).start) == (0, numbered_deal(2, 617))


def test_deal_falls_back_to_letters_where_suits_cannot_be_written():
    ascii_only = environment() | {"PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output(spider("deal", "--suits", 4), env=ascii_only)
    assert read_file(output).start == numbered_deal(4, int(output.split()[1]))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("deal --number 0", 2, "from 1 to"),
        ("deal --suits 3", 2, "invalid choice"),
        ("watch {url}", 2, "link of a game or a contest"),
        ("bot {url}/t/nothing", 1, "no such tournament"),
        ("bot {url}/t/nothing --suits 2", 2, "for a new game"),
        ("watch ftp://localhost/g/1", 2, "not an address"),
        ("watch {url}/g/nothing", 1, "no such game"),
        ("bot {url}/r/nothing", 1, "no such race"),
        ("bot {url}/g/nothing", 2, "invitation"),
        ("bot {url}/r/nothing --suits 2", 2, "for a new game"),
        ("bot {url} --token wrong", 1, "token is not known"),
        ("bot {url}/race", 1, "its solver is off"),
        ("bot {url}/race/ --repeat", 1, "its solver is off"),
        ("bot {url}/daily --repeat", 2, "for quick races"),
        ("bot {url}/daily --number 4", 2, "secret deal"),
        ("bot {url} --delay nan", 2, "seconds"),
    ],
)
def test_a_mistake_gets_its_exit_status_and_cause(run, server, arguments, status, words):
    got, output, errors = run(*arguments.format(url=server.url).split())
    assert (got, output) == (status, "")
    assert words in errors


def test_watch_draws_a_game_once(run, server):
    player = server.player(name="Анна")
    status, output, _ = run("watch", f"{server.url}/g/{player.new_game()}?lang=ru", "--once")
    lines = output.splitlines()
    assert status == 0
    assert lines[:2] == ["Анна · 1 suit · deal 4", "0:00 · 0 moves · 5 deals left · home 0/8"]
    assert lines[8:10] == [
        "  ░░░  ░░░  ░░░  ░░░   9♠   9♠   6♠   Q♠   A♠   2♠",
        "   5♠   A♠   Q♠   A♠",
    ]


def test_watch_follows_a_game_in_a_terminal_until_it_is_won(server):
    player = server.player()
    game, (screen, terminal) = player.new_game(), pty.openpty()
    command, options = spider("watch", f"{server.url}/g/{game}"), {"TERM": "xterm", "LINES": "14"}
    with subprocess.Popen(command, stdout=terminal, env=environment() | options) as watcher:
        os.close(terminal)
        drawn = os.read(screen, 10)
        player.play(game, COUNTED_WIN["moves"])
        with suppress(OSError):
            while more := os.read(screen, 65536):
                drawn += more
        os.close(screen)
    frames = drawn.decode().split("\x1b[H")[1:]
    assert watcher.returncode == 0
    assert len(frames) > len(COUNTED_WIN["moves"])
    assert max(frame.count("\n") for frame in frames) < 14
    assert "Won." in frames[-1]


def test_bot_plays_a_game_to_its_end(run, server):
    status, output, _ = run("bot", server.url, "--number", 4, "--name", "Robbie")
    game = server.guest().get(f"/games/{re.search('/g/(.*)', output)[1]}")
    assert (status, game["state"]["number"], game["state"]["deals_left"]) == (0, "4", 0)
    assert (game["game"]["owner"]["name"], game["game"]["owner"]["bot"]) == ("Robbie", True)
    assert f" {game['state']['moves']} moves" in output
    assert server.guest().get(f"/games/{game['id']}/hint")["hints"] == []


def test_bot_helps_on_a_board_to_which_it_is_invited(run, server):
    player = server.player()
    game = player.new_game()
    player.play(game, COUNTED_WIN["moves"][:-2])
    code = player.post(f"/games/{game}/invitation")["code"]
    status, output, _ = run("bot", f"{server.url}/g/{game}#invite={code}")
    assert (status, player.state(game)["status"]) == (0, "won")
    assert "Won in" in output


def test_bot_joins_a_race_without_hints_and_plays_it(run, solver_server):
    host = solver_server.player(name="Host")
    path = open_lobby(host)
    link = solver_server.url + path.replace("races", "r")
    with subprocess.Popen(spider("bot", link), stdout=subprocess.PIPE, env=environment()) as bot:
        wait_until(lambda: len(host.get(path)["racers"]) == 2)
        host.post(f"{path}/start")
        wait_until(lambda: host.get(path)["racers"][1]["status"] in ("won", "resigned"), 60)
        host.post(f"{path}/resign")
        output = bot.communicate()[0].decode()
    race = host.get(path)
    assert (bot.returncode, race["status"], race["racers"][1]["place"]) == (0, "finished", 1)
    assert output.endswith(run("watch", link)[1].rstrip() + "\n")
    assert "1. Spinner (bot)" in output


def test_bot_plays_the_daily_deal_once(run, solver_server):
    bot = solver_server.player(bot=True)
    command = ("bot", f"{solver_server.url}/daily", "--suits", 2, "--token", bot.token)
    status, output, _ = run(*command, "--bot", "tests.support.bots:dealer")
    attempts = [deal["attempt"] for deal in bot.get("/daily")["deals"]]
    assert (status, attempts[0], attempts[1]["status"]) == (0, None, "ended")
    assert "after 5 moves" in output
    assert "today's attempt already" in run(*command)[1]


def test_bot_plays_quick_races_until_it_is_stopped(travelling_server):
    player = travelling_server.player(bot=True)
    options = ("--repeat", "--token", player.token, "--bot", "tests.support.bots:dealer")
    command = spider("bot", f"{travelling_server.url}/race", *options)

    def races():
        return player.get("/me/races")["items"]

    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment(), cwd=ROOT) as bot:
        try:
            wait_until(races)
            wait_until(lambda: races()[0]["racers"][0]["online"])
            travelling_server.travel(5000)
            wait_until(lambda: len(races()) == 2 and races()[0]["racers"][0]["online"], 60)
            second = races()[0]["id"]
        finally:
            bot.terminate()
        output = bot.communicate()[0].decode()
    rating = player.get("/me/ratings")["races"]["1"]
    assert rating["games"] == 1
    assert f"rated {rating['rating']} ({rating['rating'] - 1500:+})" in output
    assert player.get(f"/races/{second}")["racers"] == []
