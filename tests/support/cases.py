"""The recorded cases in tests/cases, and ways to turn them into the rules' values."""

import json
from pathlib import Path

from spider_solitaire.rules import Column, Move, Position, numbered_deal


def _load(name):
    return json.loads((Path(__file__).parent.parent / "cases" / name).read_text())


DEALS = _load("deals.json")["deals"]
DEAD_ENDS = _load("dead-ends.json")["cases"]
RULE_CASES = _load("rules.json")["cases"]
WINS = _load("wins.json")["games"]


def rule_case(words):
    """The one case whose name holds these words."""
    [case] = [case for case in RULE_CASES if words in case["name"]]
    return case


def start_of(case):
    """The body of `POST /games` that starts a case."""
    return {key: case[key] for key in ("suits", "number", "position") if key in case}


def position_of(case):
    if "position" not in case:
        return numbered_deal(case["suits"], int(case["number"]))
    given = case["position"]
    columns = tuple(Column(tuple(c["down"]), tuple(c["up"])) for c in given["columns"])
    return Position(case["suits"], columns, tuple(map(tuple, given["stock"])), tuple(given["home"]))


def action_of(command):
    if command["type"] == "move":
        return Move(command["from"], command["to"], command["count"])
    return command["type"]


# A numbered deal, so that it counts in the statistics.
[COUNTED_WIN] = [win for win in WINS if win.get("number") == "4"]
