"""The short cuts that make a move cheap give exactly what the plain way does."""

import json
import random

import jsonpatch
import pytest

from spider_solitaire.games.starting.creation import new_row
from spider_solitaire.games.state.encoding import state_of
from spider_solitaire.games.state.live import LiveGame
from spider_solitaire.games.state.modes import Mode
from spider_solitaire.games.state.views import view_of
from spider_solitaire.rules import Move, is_stuck, legal_moves, numbered_deal, visible
from spider_solitaire.rules.progress import _STUCK_BUDGET, find_progress
from spider_solitaire.storage.log import Entry
from tests.solver.positions import endgame


class ContestMode(Mode):
    is_contest = True  # so that each diff has a blind twin


def random_play(live, chance):
    """Deals early, since only a game without a stock can be stuck."""
    live.sockets = 1
    for version in range(1, 120):
        game = live.timeline.game
        table = visible(game.position)
        if live.view.can_deal and chance.random() < 0.3:
            action = "deal"
        elif game.can_redo and chance.random() < 0.3:
            action = "redo"
        elif moves := legal_moves(table):
            action = "undo" if game.can_undo and chance.random() < 0.2 else chance.choice(moves)
        else:
            action = "undo" if game.can_undo else "deal"
        kind, move = ("move", action) if isinstance(action, Move) else (action, ())
        live.apply(Entry("g", version, version, kind, "p", 0, True, 0, 0, '"', None, *move))
        yield live.recent[-1]


def plain_state(live, blind):
    return json.loads(json.dumps(state_of(view_of(live.row, live.timeline), blind=blind)))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_each_diff_leads_to_the_state_worked_out_from_nothing(suits):
    statuses = set()
    for number in range(1, 5):
        live = LiveGame(new_row("p", "deal", numbered_deal(suits, number)), ContestMode())
        states = {blind: plain_state(live, blind) for blind in (False, True)}
        for frame in random_play(live, random.Random(number)):
            for blind, state in states.items():
                jsonpatch.apply_patch(state, json.loads(frame.json(blind))["patch"], in_place=True)
                assert state == plain_state(live, blind)
            table = visible(live.timeline.game.position)
            stuck = not table.deals_left and find_progress(table, _STUCK_BUDGET).exhausted
            assert states[False]["status"] == ("stuck" if stuck else "playing")
            assert states[True]["status"] == "playing"
            assert states[True]["turned"] == 44 - sum(column.down for column in table.columns)
            statuses.add(states[False]["status"])
    assert statuses == {"playing", "stuck"}


def test_the_last_verdict_on_being_stuck_is_kept_only_while_it_holds():
    """Endgames with an empty column or two, which moves fill and clear."""
    changes = 0
    for seed in range(30):
        position = endgame(seed, suits=2, sets=3, deals=0, columns=8 + seed % 2)
        live = LiveGame(new_row("p", "custom", position), Mode())
        if not legal_moves(visible(position)):
            continue
        status = live.view.status
        for _ in random_play(live, random.Random(seed)):
            if live.timeline.is_over:
                break
            stuck = is_stuck(visible(live.timeline.game.position))
            assert live.view.status == ("stuck" if stuck else "playing")
            changes, status = changes + (status != live.view.status), live.view.status
    assert changes >= 10
