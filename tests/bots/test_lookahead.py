"""What a bot is given, and what it can work out from that."""

import json
import random
import subprocess
import sys

import pytest

from spider_solitaire.bots import IllegalMove, State, apply, legal_commands, state_text
from spider_solitaire.bots.lookahead import step_of
from spider_solitaire.bots.playthrough import Playthrough
from spider_solitaire.rules import is_stuck, numbered_deal
from tests.support.cases import COUNTED_WIN

DEAL = {"type": "deal"}


def move(source, target, count=1):
    return {"type": "move", "from": source, "to": target, "count": count}


def start():
    return Playthrough(numbered_deal(1, 4)).state()


def test_a_bot_sees_the_servers_states_without_the_number_the_clock_and_undo(owner):
    game_id, local = owner.new_game(), Playthrough(numbered_deal(1, 4))
    differing = {"number", "clock", "can_undo"}
    for command in COUNTED_WIN["moves"]:
        served = State.model_validate(owner.post(f"/games/{game_id}/commands", command)["state"])
        local.play(step_of(command))
        assert local.state().model_dump(exclude=differing) == served.model_dump(exclude=differing)
    assert (local.status, local.state().number) == ("won", None)
    with pytest.raises(IllegalMove, match="over"):
        apply(served, DEAL)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_looking_ahead_agrees_with_what_happens_in_all_that_it_claims_to_know(suits):
    chooser, endings = random.Random(suits), set()
    for number in range(1, 9):
        game = Playthrough(numbered_deal(suits, number))
        imagined = game.state()
        while game.status == "playing" and game.moves < 120:
            if not (commands := legal_commands(imagined)) or chooser.random() < 0.3:
                commands = legal_commands(imagined := game.state())
            command, untouched = chooser.choice(commands), imagined.model_dump()
            before, imagined = imagined, apply(imagined, command)
            assert before.model_dump() == untouched
            game.play(step_of(command))
            real = game.state()
            assert (real.status == "stuck") == is_stuck(game.table)
            if not any(None in column.up for column in imagined.columns):
                assert imagined == real
            for guess, column in zip(imagined.columns, real.columns, strict=True):
                assert guess.down == column.down
                assert all(a in (None, b) for a, b in zip(guess.up, column.up, strict=True))
        endings.add(game.status)
    assert "stuck" in endings


def test_writing_to_a_state_changes_no_later_one():
    game = Playthrough(numbered_deal(1, 4))
    state = game.state()
    state.columns[0].up.clear()
    state.columns[1].down = 0
    state.columns.pop()
    state.targets[0][0].clear()
    assert game.state() == start()


def test_a_turned_or_dealt_card_is_unknown():
    after = apply(start(), move(0, 6))
    assert (after.columns[0].down, after.columns[0].up, after.turned) == (4, [None], 1)
    dealt = apply(after, DEAL)
    assert (dealt.columns[6].up, dealt.deals_left) == (["6S", "5S", None], 4)
    assert [command.type for command in legal_commands(dealt)] == ["deal"]


def test_an_unknown_card_may_go_to_an_empty_column():
    state = start()
    state.columns[6].down = 0
    state = apply(apply(state, move(0, 6)), move(1, 9))
    state.columns[5].down, state.columns[5].up = 0, []
    after = apply(state, move(0, 5))
    assert (after.columns[5].up, after.columns[0].up, after.turned) == ([None], [None], 3)
    assert apply(state, move(3, 5)).targets[0] == [[]]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (move(0, 2), "unknown_card"),
        (move(2, 0), "unknown_card"),
        (move(0, 0), "same_column"),
        (move(2, 4), "does_not_fit"),
        (move(2, 4, 2), "not_enough_cards"),
    ],
)
def test_an_illegal_command_is_refused_as_a_server_would(command, code):
    with pytest.raises(IllegalMove) as refused:
        apply(apply(start(), move(0, 6)), command)
    assert refused.value.code == code


def test_what_cannot_be_looked_into_says_why():
    with pytest.raises(ValueError, match="no undo"):
        apply(start(), {"type": "undo"})
    with pytest.raises(ValueError, match="less than or equal to 9"):
        apply(start(), move(0, 10))
    with pytest.raises(ValueError, match="blind"):
        apply(start().model_copy(update={"targets": None}), DEAL)


def test_the_text_names_cards_and_columns_as_commands_do():
    state = apply(start(), move(0, 6))
    picture, commands = state_text(state).split("\nLegal commands:\n")
    assert picture == state_text(state, commands=False)
    assert picture.isascii()
    assert {"0: ## ## ## ## ??", "6: ## ## ## ## 6S 5S"} < set(picture.splitlines())
    assert list(map(json.loads, commands.splitlines())) == [
        move(1, 9),
        move(3, 9),
        move(8, 9),
        DEAL,
    ]


@pytest.mark.parametrize("module", ["bots", "env"])
def test_importing_it_loads_neither_the_server_nor_numba(module):
    script = f"import sys, spider_solitaire.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "fastapi", "starlette", "uvicorn", "psycopg"} & set(loaded)
    ours = {name.split(".")[1] for name in loaded if name.startswith("spider_solitaire.")}
    assert ours == {module, "bots", "client", "protocol", "rules"}
