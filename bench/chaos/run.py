"""One run: start the nodes, play under faults, then read the truth through a fresh node."""

import asyncio
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count

from spider_solitaire.storage import open_store
from tests.support.server import Server

from .clients import PLAYERS, Network, play_game, read_truth
from .evidence import violations
from .faults import Faults
from .nodes import running_node


@dataclass(frozen=True)
class Plan:
    seed: int
    commands: int  # acknowledged ones; the run goes on until every kind of fault has struck, too
    nodes: int
    tables: int
    commands_per_game: int
    commands_between_faults: int
    longest_freeze: float
    rounds_of_faults: int = 10**6  # at most; a round is one of each kind


@dataclass
class Outcome:
    games: list  # pairs of evidence and truth
    counts: Counter
    faults: Counter

    def violations(self):
        return [
            f"{line} ({seen.game_id})"
            for seen, truth in self.games
            for line in violations(seen, truth)
        ]


def run(plan, store, database=None, broker=None):
    """`database` is the PostgreSQL behind `store`, if there is one."""
    with ExitStack() as running:
        nodes = [
            running.enter_context(running_node(store, database, broker)) for _ in range(plan.nodes)
        ]
        evidence, counts, faults = asyncio.run(_play(plan, nodes, store, database, broker))
        for node in nodes:
            node.kill()
        if database is not None:
            database.crash()
            database.start()
        counts["packs"] = asyncio.run(_count_packs(store))
        witness = running.enter_context(Server(store))
        truths = asyncio.run(_read_truths(witness, evidence))
    return Outcome(list(zip(evidence, truths, strict=True)), counts, faults)


async def _play(plan, nodes, store, database, broker):
    network, evidence = Network(nodes, plan.seed), []
    faults = Faults(nodes, store, database, broker, network, plan.longest_freeze)

    def is_over():
        return network.counts["acknowledged"] >= plan.commands and faults.all_dealt

    async def table(number):
        sessions = [await network.insist("POST", "/sessions") for _ in range(PLAYERS)]
        for game in count():
            if is_over():
                return
            seed = f"{plan.seed} {number} {game}"
            evidence.append(
                await play_game(network, sessions, seed, plan.commands_per_game, is_over)
            )

    async with asyncio.TaskGroup() as group:
        for number in range(plan.tables):
            group.create_task(table(number))
        for deck in faults.decks:
            group.create_task(faults.deal(deck, plan, is_over))
    await network.close()
    return evidence, network.counts, faults.dealt


async def _count_packs(location):
    store = open_store(location)
    [(packs,)] = await store.read(lambda sql: sql.rows("SELECT count(*) FROM packs"))
    await store.close()
    return packs


async def _read_truths(witness, evidence):
    network = Network([witness], seed=0)
    truths = [await read_truth(network, each.game_id) for each in evidence]
    await network.close()
    return truths
