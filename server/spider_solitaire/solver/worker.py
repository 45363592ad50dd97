"""A worker process: `python -m spider_solitaire.solver.worker MEMORY_MB`, started by the pool."""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from spider_solitaire.solver.budget import Budget
from spider_solitaire.solver.wire import LENGTH, READY, Cancel, JobName, Reply, Request, framed

_NICENESS = 10
_LOADED_MB = 190
"""What a worker takes with its kernels loaded, where the system does not say."""
_SPARE_MB = 50
"""Kept from a long search, for the short jobs that interrupt it and for Python itself."""


class _Cancelled(Exception):
    pass


class _Worker:
    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        self._inbox: SimpleQueue[Request] = SimpleQueue()
        self._cancelled = 0  # only a long job is cancelled, and there is one at a time
        self._jobs: Mapping[JobName, Callable[..., Any]] = {}
        self._search_mb = 0

    def listen(self) -> None:
        """Runs in a thread. The pipe closes however the server ends, and then so does this."""
        try:
            while True:
                (length,) = LENGTH.unpack(self._requests.read(LENGTH.size))
                message = pickle.loads(self._requests.read(length))
                if isinstance(message, Cancel):
                    self._cancelled = message.id
                else:
                    self._inbox.put(message)
        finally:
            os._exit(0)

    def serve(self, jobs: Mapping[JobName, Callable[..., Any]], search_mb: int) -> None:
        self._jobs, self._search_mb = jobs, search_mb
        self._send(READY)
        while True:
            self._run(self._inbox.get())

    def _run(self, request: Request) -> None:
        def pause() -> None:
            if request.id == self._cancelled:
                raise _Cancelled
            if not self._inbox.empty():
                self._run(self._inbox.get())

        budget = Budget(request.seconds, memory_mb=self._search_mb, pause=pause)
        try:
            reply = Reply(request.id, self._jobs[request.name](*request.arguments, budget))
        except _Cancelled:
            reply = Reply(request.id, error="cancelled")
        except Exception:
            reply = Reply(request.id, error=traceback.format_exc())
        self._send(reply)

    def _send(self, reply: Reply) -> None:
        self._replies.write(framed(reply))
        self._replies.flush()


def _cap_memory(memory_mb: int) -> int:
    """Have Linux refuse what would take this process past `memory_mb`. Returns what is left."""
    if sys.platform != "linux":
        return memory_mb - _LOADED_MB
    import resource

    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    resident_mb, data_mb = (int(status[name].split()[0]) // 1024 for name in ("VmRSS", "VmData"))
    left_mb = memory_mb - resident_mb
    if left_mb > _SPARE_MB:
        allowed, hard = resource.getrlimit(resource.RLIMIT_DATA)
        limit = (data_mb + left_mb) * 2**20
        if allowed == resource.RLIM_INFINITY or limit < allowed:
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
    return left_mb


def main(memory_mb: int) -> None:
    # Ctrl+C reaches the whole process group. The server stops its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not break the framing
    worker = _Worker(os.fdopen(os.dup(sys.stdin.fileno()), "rb"), replies)
    # On Windows a library that is being loaded looks at standard input, and hangs if another thread
    # is reading from it (numpy issue 24290).
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    threading.Thread(target=worker.listen, daemon=True).start()

    # Loading takes seconds, so it comes after the priority is lowered and the pipe is watched.
    from spider_solitaire.solver import jobs, planner, search

    search.warm_up()
    planner.warm_up()
    gc.freeze()  # or a full collection walks all of numba, and holds up a hint for 70 ms
    left_mb = _cap_memory(memory_mb)
    if left_mb <= _SPARE_MB:
        needed_mb = memory_mb - left_mb + _SPARE_MB + 1
        sys.exit(f"A solver worker needs at least {needed_mb} MB, but its limit is {memory_mb} MB.")
    worker.serve(jobs.JOBS, left_mb - _SPARE_MB)


if __name__ == "__main__":
    main(int(sys.argv[1]))
