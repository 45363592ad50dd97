"""The coach's work is done once, on SQLite and on PostgreSQL, and the watchers' once a table."""

import asyncio
from collections import Counter

import pytest

from spider_solitaire.features.coach import queries, study
from spider_solitaire.features.coach.judgement import Findings
from spider_solitaire.features.coach.service import Coach
from spider_solitaire.features.coach.watchers import ChanceFeed
from spider_solitaire.games import access
from spider_solitaire.games import queries as game_queries
from spider_solitaire.protocol.commands import command_of
from spider_solitaire.protocol.errors import Refusal
from spider_solitaire.protocol.messages import WatchChance
from spider_solitaire.realtime.rooms import Listener
from spider_solitaire.rules import DEAL, layout_text, numbered_deal
from spider_solitaire.solver import planner
from spider_solitaire.solver.budget import Budget
from tests.support.cores import build_core
from tests.support.rows import a_game

GAME = "0" * 22


class CountingWorkers(Counter):
    """The real jobs, in this process."""

    ready = True

    async def weigh(self, choices):
        self["weighed"] += len(choices)
        return planner.weigh(choices, Budget())

    async def compare(self, table, step, better):
        self["compared"] += 1
        return planner.compare(table, step, better, Budget())

    async def chance(self, table):
        self["chances"] += 1
        return planner.chance(table)


class Inbox(list):
    send = list.append


@pytest.fixture
def workers():
    return CountingWorkers()


@pytest.fixture
def new_node(store, sql, workers):
    game_queries.create(sql, a_game(GAME, suits=2, layout=layout_text(numbered_deal(2, 1))))

    def build():
        core = build_core(store)
        core.solver = workers
        return core

    return build


async def deal(core):
    await core.commands.play(await core.games.latest(GAME), "ann", command_of(DEAL))


async def ask(core):
    return await Coach(core).coaching(await core.games.latest(GAME), "ann", "address")


async def test_no_node_repeats_work_until_the_calibration_changes(
    new_node, workers, sql, monkeypatch
):
    await deal(first := new_node())
    answers = await asyncio.gather(ask(first), ask(new_node()))
    assert answers[0] == answers[1] == await ask(new_node())
    assert workers == {"weighed": 2, "compared": 1}
    assert queries.load(sql, GAME).accuracy == answers[0].accuracy

    await deal(first)
    await ask(first)
    assert workers["weighed"] == 4  # only the new deal and the table after it

    monkeypatch.setattr(study, "calibration_version", lambda: "another")
    await ask(first)
    assert (workers["weighed"], queries.load(sql, GAME).calibration) == (7, "another")


async def test_a_game_is_rated_once_by_any_number_of_nodes_and_without_play_outs(
    new_node, workers, sql, monkeypatch
):
    await deal(core := new_node())
    await asyncio.gather(Coach(core).rate(GAME), Coach(new_node()).rate(GAME))
    with monkeypatch.context() as patch:
        patch.setattr(study, "calibration_version", lambda: "another")
        await Coach(core).rate(GAME)
    assert workers == {"weighed": 2}
    stored = queries.load(sql, GAME)
    assert Findings.model_validate_json(stored.findings) == Findings()
    assert stored.accuracy == (await ask(core)).accuracy

    reviewed = queries.load(sql, GAME)
    await Coach(core).rate(GAME)
    assert (reviewed.percent_done, queries.load(sql, GAME)) == (100, reviewed)


async def test_rating_a_game_that_has_been_erased_logs_no_error(new_node, sql, caplog):
    await deal(core := new_node())
    live = await core.games.latest(GAME)
    sql.execute("DELETE FROM games WHERE id = ?", GAME)
    with pytest.raises(Refusal) as refused:
        await Coach(core).coaching(live, "ann", "address")
    assert (refused.value.code, caplog.records) == ("not_found", [])


async def test_a_claim_keeps_others_out_until_it_lapses(new_node, sql):
    assert queries.claim(sql, GAME, -1000) is not None
    assert queries.claim(sql, GAME, 60_000) is not None
    assert queries.claim(sql, GAME, 60_000) is None


async def test_a_hundred_watchers_cost_one_search_and_a_blinded_one_hears_no_more(
    new_node, workers
):
    core, feed = new_node(), ChanceFeed(workers)
    live = await core.games.latest(GAME)
    rights = await access.rights(live, None)
    blinded, *others = watchers = [Listener(Inbox(), None, rights) for _ in range(100)]
    for watcher in watchers:
        live.room.place(watcher, plays=False)
        await feed.subscribe(live, watcher, WatchChance(type="watch_chance"))
    await feed.send_updates()
    await feed.send_updates()
    assert (workers["chances"], {len(each.wire) for each in watchers}) == (1, {1})

    blinded.rights = rights.model_copy(update={"blind": True})
    await deal(core)
    await feed.send_updates()

    def chances(watcher):
        return sum(b'"chance"' in packet.messages[0] for packet in watcher.wire)

    assert (workers["chances"], chances(blinded), set(map(chances, others))) == (2, 1, {2})
