"""A tournament under the same faults. Its host ends each round while the players still move."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from .clients import PATIENCE_SECONDS, Player
from .evidence import Evidence

ENTRANTS, ROUNDS = 4, 3
# A round that was dealt by a fast clock does not open until the runner's has caught up.
_OPENING_SECONDS = 10


class Account(NamedTuple):
    """A finished tournament, as a fresh node tells it."""

    tournament: dict
    rounds: list[dict]
    states: dict[str, dict]  # of its boards, by their ids


async def play_tournament(network, host, sessions, seed, commands_per_round):
    """Returns its id, and what was seen of each board."""
    options = {"suits": 1, "rounds": ROUNDS, "time_limit_ms": 3_600_000}
    tournament_id = (await network.insist("POST", "/tournaments", host, options))["id"]
    path, boards = f"/tournaments/{tournament_id}", []
    for session in sessions:
        await network.insist("POST", f"{path}/join", session)
    for number in range(1, ROUNDS + 1):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (await network.insist("GET", path))["round"] < number:
                await network.try_request("POST", f"{path}/start", host, None, 10)
                await asyncio.sleep(0.1)
        results = (await network.insist("GET", f"{path}/rounds/{number}", host))["results"]
        board_of = {result["player"]["id"]: result["board"]["game_id"] for result in results}
        players = [
            Player(network, Evidence(board_of[session["player"]["id"]], may_end=True), session)
            for session in sessions
        ]
        boards += [player.evidence for player in players]
        ending = ("POST", f"{path}/rounds/{number}/end", host)
        await _play_round(network, players, f"{seed} {number}", commands_per_round, ending)
    return tournament_id, boards


async def _play_round(network, players, seed, commands, ending):
    def acknowledged():
        return sum(sent.acknowledged for player in players for sent in player.evidence.sent)

    def status(player):
        return player.state["status"] if player.state else "waiting"

    async def play(player, dice):
        """Stops only when its own socket has told it of the end."""
        while status(player) == "waiting":
            await asyncio.sleep(0.02)
        await player.play(dice, lambda: status(player) in ("ended", "won"))

    async with asyncio.TaskGroup() as group:
        following = [group.create_task(player.follow()) for player in players]
        playing = [
            group.create_task(play(player, random.Random(f"{seed} {number}")))
            for number, player in enumerate(players)
        ]
        with suppress(TimeoutError):
            async with asyncio.timeout(_OPENING_SECONDS) as opening:
                while acknowledged() < commands and not all(each.done() for each in playing):
                    await asyncio.sleep(0.02)
                    if acknowledged():
                        opening.reschedule(None)
        await network.insist(*ending)
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.gather(*playing)
        for player, task in zip(players, following, strict=True):
            player.note_state()
            task.cancel()
    network.counts["acknowledged in tournaments"] += acknowledged()
    network.counts["rounds played" if acknowledged() else "rounds that never opened"] += 1


async def read_account(network, tournament_id):
    path = f"/tournaments/{tournament_id}"
    tournament = await network.insist("GET", path)
    rounds = [await network.insist("GET", f"{path}/rounds/{n}") for n in range(1, ROUNDS + 1)]
    ids = [result["board"]["game_id"] for each in rounds for result in each["results"]]
    states = {each: (await network.insist("GET", f"/games/{each}"))["state"] for each in ids}
    return Account(tournament, rounds, states)


def account_violations(account):
    """Whether the results are those of the boards' logs. Each line begins with its kind."""
    tournament, earned = account.tournament, Counter()
    if (tournament["status"], tournament["round"]) != ("finished", ROUNDS):
        yield f"unfinished: {tournament['status']} in round {tournament['round']}"
    entrants = sorted(standing["player"]["id"] for standing in tournament["standings"])
    for each in account.rounds:
        dealt_to = sorted(result["player"]["id"] for result in each["results"])
        if dealt_to != entrants or len(dealt_to) != ENTRANTS:
            yield f"misdealt: round {each['round']} has {len(dealt_to)} boards"
        for result in each["results"]:
            board, state = result["board"], account.states[result["board"]["game_id"]]
            sets = len(state["home"])
            points = 1000 if state["status"] == "won" else 100 * sets + state["turned"]
            earned[result["player"]["id"]] += points
            told = board["status"], board["moves"], board["points"]
            if told != (state["status"], state["moves"], points):
                yield f"false result: {board['game_id']} is given as {told}"
    for standing in tournament["standings"]:
        if standing["points"] != earned[standing["player"]["id"]]:
            yield f"false total: {standing['player']['id']} is given {standing['points']} points"
