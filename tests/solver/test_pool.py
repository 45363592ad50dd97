"""Real worker processes. Most tests share one, since each takes a second or two to start."""

import asyncio
import os
import signal

import pytest
import pytest_asyncio

from spider_solitaire.rules import DEAL, numbered_deal, play, visible
from spider_solitaire.solver import SolverPool, SolverUnavailable
from spider_solitaire.solver import pool as pool_module
from spider_solitaire.solver.work import working_for
from tests.solver.positions import UNDECIDED, wins
from tests.solver.processes import is_running, on_linux

pytestmark = pytest.mark.asyncio(loop_scope="module")

EASY = numbered_deal(1, 1)
FOREVER = 1000


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def begun(coroutine):
    """A task whose job has reached the pool."""
    task = asyncio.create_task(coroutine)
    await asyncio.sleep(0)
    return task


async def cancel(*tasks):
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_pool():
    pool = SolverPool(workers=1, queue_limit=2, memory_mb=400)
    pool.start()
    assert not pool.ready
    yield pool
    await pool.close()


@pytest_asyncio.fixture(loop_scope="module")
async def pool(shared_pool):
    await until(lambda: shared_pool.ready)
    await shared_pool.decide(EASY, FOREVER)  # and so the last test's jobs are over
    return shared_pool


async def test_each_kind_of_job_is_answered(pool):
    verdict, steps = await pool.solve(EASY, FOREVER)
    assert verdict == "winnable"
    assert wins(EASY, steps)
    assert await pool.review(EASY, steps[:3], FOREVER) == ["winnable"] * 4
    assert play(EASY, (await pool.hints(visible(EASY)))[0].step) != EASY
    assert play(EASY, await pool.computer_step(visible(EASY), "easy")) != EASY


async def test_a_found_deal_has_the_grade_and_the_number_asked_for(pool):
    deal = await pool.find_deal(2, difficulty="hard", secret=False, background=True)
    assert (deal.position, deal.difficulty) == (numbered_deal(2, deal.number), "hard")
    secret = await pool.find_deal(4, difficulty=None, secret=True, background=False)
    assert (secret.number, secret.position.suits) == (None, 4)
    assert (await pool.decide(secret.position, FOREVER)).verdict == "winnable"


async def test_a_search_ends_at_its_deadline(pool):
    assert (await pool.solve(UNDECIDED, 0.05)).verdict == "unknown"


async def test_hints_and_wanted_deals_get_past_a_running_analysis(pool):
    running = await begun(pool.solve(UNDECIDED, FOREVER))
    waiting = await begun(pool.review(UNDECIDED, [DEAL], FOREVER))
    assert await pool.hints(visible(EASY))
    assert await pool.find_deal(1, difficulty=None, secret=False, background=False)
    assert not running.done()
    assert pool.queued == 1
    await cancel(waiting, running)
    assert pool.queued == 0


async def test_a_cancelled_analysis_frees_its_worker(pool):
    pids = pool.pids
    await cancel(await begun(pool.solve(UNDECIDED, FOREVER)))
    assert (await pool.decide(EASY, FOREVER)).verdict == "winnable"
    assert pool.pids == pids


async def test_a_full_queue_refuses_its_least_urgent_job(pool):
    running = await begun(pool.solve(UNDECIDED, FOREVER))
    spare = await begun(pool.find_deal(1, difficulty=None, secret=False, background=True))
    waiting = [await begun(pool.decide(EASY, FOREVER)) for _ in range(2)]
    for refused in (spare, pool.decide(EASY, FOREVER)):
        with pytest.raises(SolverUnavailable, match="queue is full"):
            await refused
    await cancel(running)
    assert [(await task).verdict for task in waiting] == ["winnable"] * 2


async def ask_as(player, pool, ended, jobs=1, *, then=None):
    """One request of several long jobs, with a moment between them as the coach has."""
    with working_for(player, lambda seconds: None):
        for _ in range(jobs):
            await pool.solve(UNDECIDED, 0.01)
            ended.append(player)
            await asyncio.sleep(0.002)
        if then is not None:
            await then


async def test_a_request_of_many_jobs_waits_for_one_analysis_of_another_player(pool, monkeypatch):
    monkeypatch.setattr(pool_module, "LONGEST_GAP", FOREVER)
    ended = []
    asked = [await begun(ask_as("greedy", pool, ended)) for _ in range(2)]
    await asyncio.gather(ask_as("modest", pool, ended, jobs=3), *asked)
    assert ended == ["greedy", "modest", "modest", "modest", "greedy"]


async def test_a_request_queues_again_when_its_turn_is_over(pool, monkeypatch):
    monkeypatch.setattr(pool_module, "LONGEST_TURN", 0)
    ended = []
    await asyncio.gather(ask_as("long", pool, ended, jobs=2), ask_as("brief", pool, ended))
    assert ended == ["long", "brief", "long"]


async def test_a_request_that_stalls_loses_its_worker(pool, monkeypatch):
    monkeypatch.setattr(pool_module, "LONGEST_GAP", 0.01)
    ended = []
    stalled = await begun(ask_as("stalled", pool, ended, then=asyncio.Event().wait()))
    await ask_as("next", pool, ended)
    assert ended == ["stalled", "next"]
    await cancel(stalled)


async def test_a_job_does_not_wait_for_ever(pool, monkeypatch):
    running = await begun(pool.solve(UNDECIDED, FOREVER))
    monkeypatch.setattr(pool_module, "LONGEST_WAIT", dict.fromkeys(pool_module.LONGEST_WAIT, 0.01))
    with pytest.raises(SolverUnavailable, match="in time"):
        await pool.solve(EASY, 1)
    assert pool.queued == 0
    await cancel(running)


async def test_a_job_that_raises_is_logged_and_spares_the_worker(pool, caplog):
    pids = pool.pids
    with pytest.raises(SolverUnavailable, match="failed"):
        await pool.review(EASY, [DEAL] * 6, 1)
    assert "No deals are left" in caplog.text
    assert pool.pids == pids


@on_linux
async def test_a_worker_has_a_low_priority_and_a_memory_cap(pool):
    import resource

    [pid] = pool.pids
    assert os.getpriority(os.PRIO_PROCESS, pid) == min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    assert 0 < resource.prlimit(pid, resource.RLIMIT_DATA)[0] < 500 * 2**20


@on_linux
async def test_a_crashed_or_hung_worker_fails_its_job_and_is_replaced(pool, monkeypatch):
    [first] = pool.pids
    running = await begun(pool.solve(UNDECIDED, FOREVER))
    waiting = await begun(pool.decide(EASY, FOREVER))
    os.kill(first, signal.SIGKILL)
    with pytest.raises(SolverUnavailable, match="stopped"):
        await running
    assert (await waiting).verdict == "winnable"

    [second] = pool.pids
    monkeypatch.setattr(pool_module, "GRACE", 0.05)
    os.kill(second, signal.SIGSTOP)
    with pytest.raises(SolverUnavailable, match="stopped"):
        await pool.solve(EASY, 0)
    await until(lambda: not is_running(second))


async def test_a_pool_of_no_workers_refuses_at_once():
    pool = SolverPool(workers=0, queue_limit=5, memory_mb=400)
    pool.start()
    assert not pool.enabled
    assert not pool.ready
    with pytest.raises(SolverUnavailable, match="off"):
        await pool.hints(visible(EASY))
    await pool.close()


async def test_closing_a_pool_that_is_starting_fails_its_jobs():
    pool = SolverPool(workers=1, queue_limit=5, memory_mb=400)
    pool.start()
    waiting = await begun(pool.solve(EASY, 1))
    await pool.close()
    with pytest.raises(SolverUnavailable, match="shutting down"):
        await waiting
