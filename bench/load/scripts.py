"""Real games for the generator to play, worked out before any clock starts."""

import json
import random
from functools import cache
from typing import Any, NamedTuple

from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import (
    Action,
    Game,
    is_won,
    legal_moves,
    numbered_deal,
    simple_hints,
    visible,
)

from . import OUT

SUITS = 2


class Script(NamedTuple):
    number: int  # of the deal
    commands: list[dict[str, Any]]


def actions(number: int, length: int) -> list[Action]:
    return actions_from(Game(numbered_deal(SUITS, number)), random.Random(number), length)


def actions_from(game: Game, chance: random.Random, length: int) -> list[Action]:
    """Follow the simple hint. Without one, move at random, and with no move at all, undo."""
    played: list[Action] = []
    while len(played) < length:
        table = visible(game.position)
        steps = [hint.step for hint in simple_hints(table)[:1]] or legal_moves(table)
        action: Action = chance.choice(steps) if steps else "undo"
        if is_won(game.act(action).position):
            action = "undo"
        game = game.act(action)
        played.append(action)
    return played


@cache
def script(number: int, length: int) -> Script:
    """Kept on disk, since all the hints take a minute to work out."""
    path = OUT / "scripts" / f"{number}-{length}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps([command_json(action) for action in actions(number, length)]))
    return Script(number, json.loads(path.read_text()))


def scripts(count: int, length: int, *, deals: int = 200) -> list[Script]:
    return [script(1 + index % deals, length) for index in range(count)]
