"""What holds for any game, checked through the API on seeded random ones."""

import copy
import random

import jsonpatch
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_solitaire.protocol.games import FullPosition
from spider_solitaire.rules import SUIT_COUNTS, numbered_deal
from tests.support.api import move

starts = st.tuples(st.sampled_from(SUIT_COUNTS), st.integers(1, 10**20 - 1))


@pytest.fixture(scope="module")
def player(server):
    return server.player()


def any_command(state, chance):
    """Usually a legal move, but anything may come."""
    legal = [
        move(source, target, count)
        for source, by_count in enumerate(state["targets"])
        for count, targets in enumerate(by_count, start=1)
        for target in targets
    ]
    wild = move(chance.randrange(10), chance.randrange(10), chance.randint(1, 3))
    others = [wild, {"type": "undo"}, {"type": "undo"}, {"type": "redo"}, {"type": "deal"}]
    return chance.choice(legal if legal and chance.random() < 0.7 else others)


@settings(max_examples=8)
@given(starts, st.integers())
def test_patches_rebuild_every_snapshot_and_the_log_replays_to_the_same(player, start, seed):
    chance, game = random.Random(seed), player.new_game(suits=start[0], number=str(start[1]))
    with player.socket(game) as socket:
        first = socket.receive()["state"]
        for _ in range(40):
            socket.attempt(any_command(socket.state, chance))
            fresh = player.get(f"/games/{game}")
            assert (socket.version, socket.state) == (fresh["version"], fresh["state"])
        replay = player.get(f"/games/{game}/replay")
    assert replay["state"] == first
    assert replay["diffs"] == [message for message in socket.heard if message["type"] == "diff"]
    for diff in replay["diffs"]:
        first = jsonpatch.apply_patch(first, diff["patch"])
    assert first == socket.state


@settings(max_examples=8)
@given(starts, st.integers())
def test_undo_restores_the_exact_state(player, start, seed):
    def board(state):
        return {k: v for k, v in state.items() if k not in ("clock", "undos", "can_redo")}

    chance, game = random.Random(seed), player.new_game(suits=start[0], number=str(start[1]))
    with player.socket(game) as socket:
        at_move = {0: board(socket.receive()["state"])}
        for _ in range(80):
            command = any_command(socket.state, chance)
            if socket.attempt(command)["type"] == "diff" and command["type"] in ("undo", "redo"):
                assert board(socket.state) == at_move[socket.state["moves"]]
            at_move[socket.state["moves"]] = board(socket.state)


def without_times(message):
    if message["type"] == "diff":
        return message | {"patch": [op for op in message["patch"] if op["path"] != "/clock"]}
    return message


@settings(max_examples=6)
@given(starts, st.integers())
def test_cards_never_shown_affect_nothing_that_is_sent(player, start, seed):
    def transcript(position):
        chance, game = random.Random(seed), player.new_game(suits=start[0], position=position)
        with player.socket(game) as socket:
            sent, states = [socket.receive()["state"]], []
            for turn in range(25):
                command = any_command(socket.state, chance) | {"id": str(turn)}
                sent += [without_times(socket.attempt(command)), player.get(f"/games/{game}/hint")]
                states.append(socket.state)
        return sent, states

    position = FullPosition.of(numbered_deal(*start)).model_dump()
    sent, states = transcript(position)

    other = copy.deepcopy(position)
    places = [
        (column["down"], depth)
        for index, column in enumerate(other["columns"])
        for depth in range(min(state["columns"][index]["down"] for state in states))
    ]
    never_dealt = other["stock"][5 - min(state["deals_left"] for state in states) :]
    places += [(row, index) for row in never_dealt for index in range(10)]
    cards = [pile[index] for pile, index in places]
    random.Random(seed).shuffle(cards)
    for (pile, index), card in zip(places, cards, strict=True):
        pile[index] = card

    assert other != position
    assert transcript(other)[0] == sent
