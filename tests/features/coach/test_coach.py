"""The coach and the watchers' chance, through a real server."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from spider_solitaire.protocol.commands import COMMANDS, action_of, command_json
from spider_solitaire.protocol.games import FullPosition
from spider_solitaire.rules import DEAL, Column, legal_moves, numbered_deal, play, visible
from spider_solitaire.rules.lines import can_be_played_back
from tests.support.races import run_race

DEAL_1 = {"suits": 2, "number": "1"}


@pytest.fixture
def player(solver_server):
    return solver_server.player()


def arbitrary_steps(position, count):
    """Each step, with the positions around it."""
    dice, played = random.Random(1), []
    for _ in range(count):
        moves = legal_moves(visible(position))
        step = dice.choice(moves) if moves and (len(played) + 1) % 12 else DEAL
        played.append((position, step, position := play(position, step)))
    return played


def coached(player, position, steps):
    cards = FullPosition.of(position).model_dump()
    game = player.new_game(suits=position.suits, position=cards)
    player.play(game, [command_json(step) for step in steps])
    return player.get(f"/games/{game}/coach")


def test_each_change_is_split_into_loss_and_luck(player):
    played = arbitrary_steps(start := numbered_deal(2, 6), 35)
    answer = coached(player, start, [step for _, step, _ in played])
    chance, kinds = answer["start_chance"], set()
    for (before, step, after), judged in zip(played, answer["steps"], strict=True):
        assert judged["command"] == command_json(step)
        assert judged["chance"] == pytest.approx(chance - judged["loss"] + judged["luck"])
        assert judged["loss"] >= 0
        if step != DEAL and can_be_played_back(visible(before), step):
            kinds.add("reversible")
            assert (judged["loss"], judged["luck"], judged["better"]) == (0, 0, [])
        elif step != DEAL and [c.down for c in before.columns] == [c.down for c in after.columns]:
            kinds.add("shows nothing")
            assert judged["luck"] == 0
        chance = judged["chance"]
    assert kinds == {"reversible", "shows nothing"}

    losses = [answer["steps"][at]["loss"] for at in answer["mistakes"]]
    assert len(losses) == 3
    assert losses == sorted(losses, reverse=True)
    for at in answer["mistakes"]:
        position, step, _ = played[at]
        better = answer["steps"][at]["better"]
        assert better[0] != command_json(step)
        for command in better:
            position = play(position, action_of(COMMANDS.validate_python(command)))
    assert answer["accuracy"] < 85


def test_reshuffling_the_cards_that_were_never_shown_changes_nothing(player):
    played = arbitrary_steps(start := numbered_deal(4, 3), 26)
    end, steps = played[-1][2], [step for _, step, _ in played]
    unseen = [card for pile in (*(c.down for c in end.columns), *end.stock) for card in pile]
    random.Random(2).shuffle(unseen)

    def drawn(count):
        return tuple(unseen.pop() for _ in range(count))

    columns = tuple(
        Column(drawn(len(last.down)) + first.down[len(last.down) :], first.up)
        for first, last in zip(start.columns, end.columns, strict=True)
    )
    stock = start.stock[: -len(end.stock)] + tuple(drawn(10) for _ in end.stock)
    other = replace(start, columns=columns, stock=stock)
    assert other.stock != start.stock
    assert other.columns != start.columns
    answer = coached(player, start, steps)
    assert answer["mistakes"]
    assert coached(player, other, steps) == answer


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_dealing_with_a_free_card_left_to_turn_is_marked(player, suits):
    game = player.new_game(suits=suits, number="1")
    player.command(game, "deal")
    answer = player.get(f"/games/{game}/coach")
    [step] = answer["steps"]
    assert (answer["mistakes"], step["purpose"]["kind"]) == ([0], "turns_card")
    assert step["loss"] > 0.01
    assert not player.state(game)["assisted"]
    assert player.get(f"/games/{game}/result")["hints"] == 0


def test_following_the_hints_loses_nothing_and_undone_moves_do_not_count(player):
    game = player.new_game(**DEAL_1)
    untouched = player.get(f"/games/{game}/coach")
    assert (untouched["steps"], untouched["accuracy"]) == ([], 100)
    player.play(game, ["deal", "undo"])
    for _ in range(20):
        player.command(game, player.get(f"/games/{game}/hint")["hints"][0]["command"])
    assert player.get(f"/games/{game}/coach/progress") == {"done": 0}
    answer = player.get(f"/games/{game}/coach")
    assert [step["loss"] for step in answer["steps"]] == [0] * 20
    assert (answer["accuracy"], answer["mistakes"]) == (100, [])
    assert player.get(f"/games/{game}/coach/progress") == {"done": 1}


def test_without_a_solver_the_coach_says_so(owner, game):
    with ThreadPoolExecutor(2) as threads:
        asked = threads.map(lambda _: owner.refused("GET", f"/games/{game}/coach"), range(2))
    assert list(asked) == [(503, "unavailable")] * 2


def test_a_hint_gives_its_line_and_purpose_with_or_without_the_planner(player, owner):
    for asker in (player, owner):
        game = asker.new_game(**DEAL_1)
        hint = asker.get(f"/games/{game}/hint")["hints"][0]
        assert hint["line"][0] == hint["command"]
        column = hint["line"][-1]["from"]
        purpose = {"kind": "turns_card", "moves": len(hint["line"]), "column": column}
        assert hint["purpose"] == purpose | {"cards": None}


def test_a_watcher_who_asks_is_sent_the_chance_after_each_move(solver_server, player):
    game = player.new_game(**DEAL_1)
    with solver_server.guest().socket(game) as asker, solver_server.guest().socket(game) as other:
        asker.send({"type": "watch_chance"})
        first = asker.until("chance")["chance"]
        assert first == pytest.approx(player.get(f"/games/{game}/coach")["start_chance"], abs=1e-4)
        version = player.command(game, "deal")["version"]
        assert asker.until("chance", lambda sent: sent["version"] >= version)["chance"] != first
        other.until_version(player.command(game, "undo")["version"])
        assert "chance" not in [message["type"] for message in other.heard]


def test_a_rival_gets_the_chance_only_once_out_of_the_race(solver_server, player):
    rival = solver_server.player()
    _, (mine, theirs) = run_race(player, rival)
    with rival.socket(mine) as socket:
        socket.send({"type": "watch_chance"})
        assert socket.until("error")["code"] == "forbidden"
        rival.post(f"/games/{theirs}/resign")
        socket.until("you", lambda sent: not sent["you"]["blind"])
        socket.send({"type": "watch_chance"})
        assert 0 < socket.until("chance")["chance"] < 1
