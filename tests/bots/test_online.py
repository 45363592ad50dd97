"""`spider bot --bot`"""

import re
import sys

import pytest

from spider_solitaire.bots import builtin
from spider_solitaire.cli import main
from tests.support.bots import FAULTY

SPY = """
def spy(state):
    assert (state.number, state.can_undo) == (None, False)
    state.columns.clear()
    return dealer(state) and {"type": "deal", "id": "the same each time"}
"""


@pytest.fixture
def play(tmp_path, monkeypatch, capsys, server):
    (tmp_path / "online.py").write_text(FAULTY + SPY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.delenv("SPIDER_TOKEN", raising=False)

    def command(bot):
        status = main(["bot", server.url, "--number", "4", "--bot", f"online:{bot}"])
        return status, *capsys.readouterr()

    yield command
    sys.modules.pop("online", None)


def test_a_function_plays_a_game_on_a_server(play, server):
    status, output, _ = play("spy")
    state = server.guest().get(f"/games/{re.search('/g/(.*)', output)[1]}")["state"]
    assert (status, state["moves"], state["deals_left"]) == (0, 5, 0)


def test_a_built_in_bot_plays_there_too(server, capsys, monkeypatch):
    monkeypatch.delenv("SPIDER_TOKEN", raising=False)
    monkeypatch.setattr(builtin, "_RANDOM_MOVES", 5)
    assert main(["bot", server.url, "--number", "4", "--bot", "random"]) == 0
    assert "No way forward after 5 moves" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("bot", "status", "words"),
    [
        ("crasher", 1, "spider: crash: ZeroDivisionError"),
        ("cheat", 1, "was refused with same_column"),
        pytest.param("shuttler", 1, "spider: loop", marks=pytest.mark.slow),
        ("absent", 2, "nothing called absent"),
    ],
)
def test_a_fault_is_reported(play, bot, status, words):
    got, _, errors = play(bot)
    assert (got, words in errors) == (status, True)
