"""The server's handle on one worker process."""

import asyncio
import os
import pickle
import sys
from contextlib import suppress
from subprocess import PIPE

from spider_solitaire.solver.wire import LENGTH, Cancel, Reply, Request, framed

_ENVIRONMENT = {
    # No kernel does linear algebra, and each of its idle threads would reserve memory.
    "OPENBLAS_NUM_THREADS": "1",
    # glibc would otherwise raise this as it goes, and keep freed search tables for itself.
    "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(16 * 2**20),
}


class WorkerProcess:
    """One solver process, and the pipes to it."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self._process, self._requests, self._replies = process, process.stdin, process.stdout
        self.pid = process.pid

    @classmethod
    async def spawn(cls, memory_mb: int) -> "WorkerProcess":
        command = [sys.executable, "-P", "-m", "spider_solitaire.solver.worker", str(memory_mb)]
        environment = os.environ | _ENVIRONMENT
        return cls(
            await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=environment)
        )

    def send(self, message: Request | Cancel) -> None:
        # A dead worker is noticed by `receive`.
        if not self._requests.is_closing():
            self._requests.write(framed(message))

    async def receive(self) -> Reply | None:
        """The next reply, or None once the process has ended."""
        try:
            (length,) = LENGTH.unpack(await self._replies.readexactly(LENGTH.size))
            reply: Reply = pickle.loads(await self._replies.readexactly(length))
        except (asyncio.IncompleteReadError, ConnectionError):
            return None
        return reply

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    async def stop(self) -> int:
        """End the process, and return its exit status."""
        self._requests.close()
        self.kill()
        await self._replies.read()
        return await self._process.wait()
