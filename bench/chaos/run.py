"""One run: start the nodes, play under faults, then read the truth through a fresh node."""

import asyncio
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count

from spider_solitaire.storage import open_store
from tests.support.server import Server, await_solver

from .clients import PLAYERS, Network, play_game, read_truth
from .evidence import violations
from .faults import Faults
from .nodes import running_node
from .tournaments import ENTRANTS, account_violations, play_tournament, read_account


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
    tournaments: list  # of accounts
    counts: Counter
    faults: Counter

    def violations(self):
        found = [(seen.game_id, violations(seen, truth)) for seen, truth in self.games]
        found += [(each.tournament["id"], account_violations(each)) for each in self.tournaments]
        return [f"{line} ({place})" for place, lines in found for line in lines]


@contextmanager
def run(plan, store, database=None, broker=None):
    """Gives the outcome. On leaving, it fails if a node has logged a crash.

    `database` is the PostgreSQL behind `store`, if there is one.
    """
    with ExitStack() as running:
        # A round's deal needs a solver. One is enough, since a refused host asks another node.
        nodes = [
            running.enter_context(running_node(store, database, broker, int(number == 0)))
            for number in range(plan.nodes)
        ]
        await_solver(nodes[0])
        playing = _play(plan, nodes, store, database, broker)
        evidence, tournament_ids, counts, faults = asyncio.run(playing)
        for node in nodes:
            node.kill()
        if database is not None:
            database.crash()
            database.start()
        counts["packs"] = asyncio.run(_count_packs(store))
        witness = running.enter_context(Server(store))
        truths, accounts = asyncio.run(_read_truths(witness, evidence, tournament_ids))
        yield Outcome(list(zip(evidence, truths, strict=True)), accounts, counts, faults)


async def _play(plan, nodes, store, database, broker):
    network, evidence, tournament_ids = Network(nodes, plan.seed), [], []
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

    async def tournaments():
        host, *sessions = [await network.insist("POST", "/sessions") for _ in range(1 + ENTRANTS)]
        while not (is_over() and network.counts["rounds played"]):
            seed = f"{plan.seed} tournament {len(tournament_ids)}"
            played, boards = await play_tournament(
                network, host, sessions, seed, plan.commands_per_game
            )
            tournament_ids.append(played)
            evidence.extend(boards)

    async with asyncio.TaskGroup() as group:
        group.create_task(tournaments())
        for number in range(plan.tables):
            group.create_task(table(number))
        for deck in faults.decks:
            group.create_task(faults.deal(deck, plan, is_over))
    await network.close()
    return evidence, tournament_ids, network.counts, faults.dealt


async def _count_packs(location):
    store = open_store(location)
    [(packs,)] = await store.read(lambda sql: sql.rows("SELECT count(*) FROM packs"))
    await store.close()
    return packs


async def _read_truths(witness, evidence, tournament_ids):
    network = Network([witness], seed=0)
    truths = [await read_truth(network, each.game_id) for each in evidence]
    accounts = [await read_account(network, each) for each in tournament_ids]
    await network.close()
    return truths, accounts
