"""What a caller is charged for, and a worker that does not start."""

import asyncio
import sys
from pathlib import Path

import pytest

from spider_solitaire.rules import numbered_deal
from spider_solitaire.runtime.limits import Limits
from spider_solitaire.settings import Settings
from spider_solitaire.solver import SolverPool, SolverUnavailable
from spider_solitaire.solver import pool as pool_module
from spider_solitaire.solver.process import WorkerProcess
from spider_solitaire.solver.work import working_for
from tests.solver.positions import UNDECIDED


async def test_only_work_is_charged_and_never_a_wait_in_the_queue(monkeypatch):
    limits = Limits(Settings(address_solver_seconds_per_minute=1e-9))
    pool, charged = SolverPool(workers=1, queue_limit=50, memory_mb=400), []
    pool.start()
    await pool.wait_ready()
    if sys.platform == "linux":  # on Windows, loading numpy hangs if this is the pipe being read
        assert Path(f"/proc/{pool.pids[0]}/fd/0").readlink() == Path("/dev/null")

    with working_for("somebody", charged.append):
        busy = asyncio.create_task(pool.solve(UNDECIDED, 1000))
    await asyncio.sleep(0)
    monkeypatch.setitem(pool_module.LONGEST_WAIT, pool_module._Priority.WANTED, 0.005)
    for player in range(41):
        with pytest.raises(SolverUnavailable), limits.solving(str(player), "one address"):
            await pool.solve(numbered_deal(1, 1), 5)
    busy.cancel()
    await asyncio.wait([busy])
    await pool.close()
    assert len(charged) == 1


async def test_a_worker_that_never_starts_is_logged_and_given_up(monkeypatch, caplog):
    async def spawn_one_that_hangs(_):
        pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
        return WorkerProcess(
            await asyncio.create_subprocess_exec(sys.executable, "-c", "input()", **pipes)
        )

    monkeypatch.setattr(WorkerProcess, "spawn", spawn_one_that_hangs)
    monkeypatch.setattr(pool_module, "LONGEST_START", 0.05)
    pool = SolverPool(workers=1, queue_limit=1, memory_mb=400)
    pool.start()
    with pytest.raises(SolverUnavailable):
        await pool.wait_ready()
    await pool.close()
    assert "did not start" in caplog.text
