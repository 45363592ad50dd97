"""What goes wrong. Each part fails by itself, so their faults overlap."""

import asyncio
import random
import signal
import subprocess
from collections import Counter
from contextlib import suppress

import psycopg


class Faults:
    def __init__(self, nodes, store, database, broker, network, longest_freeze):
        self._nodes, self._database, self._network = nodes, database, network
        self._store, self._broker = store, broker
        self._longest_freeze = longest_freeze
        self.dealt = Counter()
        self.decks = [
            [self.node_killed, self.node_frozen, self.node_stopped],
            [self.sockets_cut, self.clock_stepped],
        ]
        if database is not None:
            self.decks.append([self.database_crashed, self.database_connections_cut])
            self.decks.append([self.database_line_silenced, self.database_partitioned])
        if broker is not None:
            self.decks.append(
                [self.broker_killed, self.broker_line_silenced, self.broker_partitioned]
            )

    @property
    def all_dealt(self):
        return len(self.dealt) == sum(map(len, self.decks))

    async def deal(self, deck, plan, is_over):
        """Faults are spaced by progress, so a slow machine meets as many as a quick one."""
        dice, counts = random.Random(f"{plan.seed} {deck[0].__name__}"), self._network.counts
        for _ in range(plan.rounds_of_faults):
            for fault in dice.sample(deck, len(deck)):
                due = counts["acknowledged"] + plan.commands_between_faults * dice.uniform(0.5, 1.5)
                while counts["acknowledged"] < due and not is_over():
                    await asyncio.sleep(0.01)
                if is_over():
                    return
                await fault(dice)
                self.dealt[fault.__name__.replace("_", " ")] += 1

    async def node_killed(self, dice):
        node = dice.choice(self._nodes)
        await _replace(node, node.kill)

    async def node_stopped(self, dice):
        node = dice.choice(self._nodes)
        assert await _replace(node, node.stop) == 0, node.log()

    async def node_frozen(self, dice):
        node = dice.choice(self._nodes)
        node.process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(dice.uniform(2.5, self._longest_freeze))
        finally:
            node.process.send_signal(signal.SIGCONT)

    async def sockets_cut(self, dice):
        for socket in list(self._network.sockets.values()):
            if dice.random() < 0.3:
                socket.transport.abort()

    async def database_crashed(self, dice):
        await asyncio.to_thread(self._database.crash)
        await asyncio.sleep(dice.uniform(0, 1))
        await _until_it_starts(self._database.start, subprocess.CalledProcessError)

    async def clock_stepped(self, dice):
        node, error_ms = dice.choice(self._nodes), dice.choice([-600_000, -20_000, 20_000, 600_000])
        node.travel(error_ms - node.clock_error_ms)
        node.clock_error_ms = error_ms

    async def database_line_silenced(self, dice):
        await self._silence("database", dice)

    async def database_partitioned(self, dice):
        await self._partition("database", dice)

    async def broker_line_silenced(self, dice):
        await self._silence("broker", dice)

    async def broker_partitioned(self, dice):
        await self._partition("broker", dice)

    async def broker_killed(self, dice):
        self._broker.kill()
        await asyncio.sleep(dice.uniform(0, 3))
        await asyncio.to_thread(self._broker.start)

    async def _silence(self, line, dice):
        node = dice.choice(self._nodes)
        while not node.port:  # at its start, a node waits as long as a migration may take
            await asyncio.sleep(0.05)
        node.lines[line].silence()

    async def _partition(self, line, dice):
        with dice.choice(self._nodes).lines[line].partitioned():
            await asyncio.sleep(dice.uniform(2.5, self._longest_freeze))

    async def database_connections_cut(self, _):
        async with await psycopg.AsyncConnection.connect(self._store) as connection:
            await connection.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )


async def _replace(node, end):
    node.port = 0  # hides it from the clients until it is back, on a port that is sure to be free
    status = await asyncio.to_thread(end)
    # A node does not start while the database is down.
    await _until_it_starts(node.start, AssertionError)
    return status


async def _until_it_starts(start, failure):
    for _ in range(20):
        with suppress(failure):
            return await asyncio.to_thread(start)
        await asyncio.sleep(0.5)
    return await asyncio.to_thread(start)
