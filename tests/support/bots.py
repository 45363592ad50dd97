"""Running `spider eval`, and bots to give it."""

import json
import subprocess

from .server import environment, spider

# `faulty` deals once, and then fails in a way of its own on each of the one-suit deals 1 to 8.
FAULTY = """
import os, sys, threading
from spider_solitaire.bots import legal_commands

def dealer(state):
    return {"type": "deal"} if state.can_deal else None

def crasher(state):
    return dealer(state) if state.moves == 0 else 1 / 0

def shuttler(state):
    moves = [c for c in legal_commands(state) if c.type == "move"]
    back = [c for c in moves if len(state.columns[c.source].up) > c.count]
    return (back or moves or [dealer(state)])[0]

def cheat(state):
    return {"type": "move", "from": 0, "to": 0, "count": 1}

FAULTS = [
    lambda: 1 / 0,
    lambda: sys.exit(3),
    lambda: {"type": "move", "from": 0, "to": 0, "count": 1},
    lambda: {"type": "move", "from": 0, "to": 10, "count": 1},
    lambda: {"type": "undo"},
    lambda: "deal",
    lambda: os._exit(9),
    lambda: threading.Event().wait(),
]

def faulty(state):
    from spider_solitaire.rules import numbered_deal

    print("thinking")
    os.write(1, b"aloud")
    if state.moves == 1:
        for number, fault in enumerate(FAULTS, start=1):
            dealt = numbered_deal(1, number).columns
            if [c.up[0] for c in state.columns] == [c.up[0] for c in dealt]:
                return fault()
    return dealer(state)
"""


def evaluate(*arguments, cwd=None):
    command = spider("eval", *arguments)
    command.insert(1, "-P")  # like the installed command, which does not search the folder itself
    return subprocess.run(command, cwd=cwd, env=environment(), capture_output=True, text=True)


def deals_in(finished):
    assert finished.returncode == 0, finished.stderr
    return list(map(json.loads, finished.stdout.splitlines()))


def dealer(state):
    """A bot that deals the whole stock and gives up."""
    return {"type": "deal"} if state.can_deal else None
