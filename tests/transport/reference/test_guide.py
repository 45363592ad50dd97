"""The examples in the docs and in examples/ do what they say."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spider_solitaire import client
from spider_solitaire.protocol.errors import ErrorCode
from spider_solitaire.protocol.files import read_file
from tests.support.programs import missing
from tests.support.server import ROOT, environment

# The later pages go on with the first one's shell variables.
GUIDE = "".join(
    (ROOT / "docs/programmers" / page).read_text("utf-8")
    for page in ("api.md", "contests.md", "terminal.md")
)


def blocks(language, page=GUIDE):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page)


def require(*programs):
    for program in programs:
        if shutil.which(program) is None:
            missing(program)


def output_of(*command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.check_output(command, env=environment() | {"PATH": path}, encoding="utf-8")


def check(server, example, *runner):
    """What follows each `# →` must be printed, in that order."""
    example = example.replace("http://localhost:8000", server.url)
    promised = re.findall("# → (.*)", example)
    rest = output_of(*runner, example)
    assert promised
    for text in promised:
        assert text in rest
        rest = rest.partition(text)[2]


def test_the_shell_examples(solver_server):
    require("bash", "curl", "jq")
    check(solver_server, "".join(blocks("sh")), "bash", "-euo", "pipefail", "-c")


def test_the_python_examples(server, solver_server):
    page = (ROOT / "docs/programmers/python.md").read_text("utf-8")
    game, race, tournament, with_asyncio = blocks("python", page)
    check(server, with_asyncio, sys.executable, "-c")
    check(server, game, sys.executable, "-c")
    check(solver_server, race + tournament, sys.executable, "-c")


@pytest.mark.parametrize(("runner", "name"), [(sys.executable, "bot.py"), ("node", "bot.mjs")])
def test_an_example_bot_plays_a_whole_game(server, runner, name):
    require(runner)
    link, ending = output_of(runner, ROOT / "examples" / name, server.url).splitlines()
    game = server.guest().get(f"/games/{link.rpartition('/')[2]}")
    assert ending == "{status} after {moves} moves".format(**game["state"])
    assert game["game"]["owner"]["bot"]
    assert game["state"]["moves"] > 5
    assert server.guest().get(f"/games/{game['id']}/hint")["hints"] == []


def test_the_example_that_plays_over_a_socket(server):
    require("node")
    # Node 22 has WebSocket without the flag.
    example = ("node", "--experimental-websocket", ROOT / "examples/socket-bot.mjs")
    link, ending = output_of(*example, server.url).splitlines()
    state = server.guest().state(link.rpartition("/")[2])
    assert ending == "{status} after {moves} moves".format(**state)
    assert state["deals_left"] == 0


def test_the_guide_names_every_error_code():
    assert set(ErrorCode.__args__) - set(re.findall(r"`(\w+)`", GUIDE)) == set()


def test_the_docs_name_every_method_of_the_client():
    docs = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    classes = [getattr(client, name) for name in client.__all__ if name.startswith("Async")]
    methods = {name for each in classes for name in dir(each) if not name.startswith("_")}
    assert methods - set(re.findall(r"[`.](\w+)[`(]", docs)) == set()


def test_the_typed_position_in_the_docs_is_read():
    [example] = blocks("text", (ROOT / "docs/programmers/game-files.md").read_text("utf-8"))
    assert read_file(example.encode()).guessed == 61
