"""A server under test, as Linux sees it."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from .sockets import BenchFailure

_CORES = sorted(os.sched_getaffinity(0))
# Each server gets one core for all its threads and workers, and the generator gets another.
SERVER_CORE, GENERATOR_CORE = _CORES[-1], _CORES[0]


@contextmanager
def cores_awake() -> Iterator[None]:
    """Spin on both cores at idle priority.

    A virtual core that falls asleep may wait tens of milliseconds for its host, and that would be
    all that the latencies show.
    """
    until_we_end = f"import os\nwhile os.getppid() == {os.getpid()}: os.sched_yield()"
    spin = ["chrt", "--idle", "0", sys.executable, "-c", until_we_end]
    spinners = [
        subprocess.Popen(["taskset", "--cpu-list", str(core), *spin])
        for core in (SERVER_CORE, GENERATOR_CORE)
    ]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


class Process:
    def __init__(self, command: Sequence[str | Path], environment: Mapping[str, str]) -> None:
        self._process = subprocess.Popen(
            ["taskset", "--cpu-list", str(SERVER_CORE), *command],
            env=environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.pid = self._process.pid
        assert self._process.stdout is not None
        for line in self._process.stdout:
            if address := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
                self.port = int(address[1])
                return
        raise BenchFailure(f"{' '.join(map(str, command))} did not start")

    def cpu_seconds(self) -> float:
        """User and system time of all its threads."""
        return cpu_seconds_of(self.pid)

    def workers_cpu_seconds(self) -> float:
        return workers_cpu_seconds_of(self.pid)

    def resident_kib(self) -> int:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") // 1024

    def stop(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._process.communicate()


def workers_cpu_seconds_of(pid: int) -> float:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return sum(cpu_seconds_of(int(child)) for each in lists for child in each.read_text().split())


def cpu_seconds_of(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
