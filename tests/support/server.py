"""The real `spider serve`, in a process of its own on a loopback port."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .api import Api
from .forks import Fork, run_forked

ROOT = Path(__file__).parent.parent.parent

# Tests of the limits and of the solver turn these on again.
QUIET = {"rate_limits": "off", "solver_workers": 0}
ADMIN_TOKEN = "the-tests-own-admin-token"
WITH_SOLVER = {
    "solver_workers": 1,
    "ready_deals": 1,
    "race_countdown_seconds": 0.3,
    "computer_speed": 200,
}


def environment(**settings):
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("SPIDER_")
    }
    return inherited | {f"SPIDER_{name.upper()}": str(value) for name, value in settings.items()}


def spider(*arguments):
    return [sys.executable, "-m", "spider_solitaire", *map(str, arguments)]


def run_quickly(*arguments, **settings):
    """Run a `spider` command to its end, in a fork if the suite may. Its output is text."""
    command, env = spider(*arguments), environment(**settings)
    if Server.may_fork:
        return run_forked(command[2], command[3:], env)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def pauses():
    """Seconds between polls. They grow, since polling takes a core from what is waited for."""
    pause = 0.015
    while True:
        yield pause
        pause = min(1.5 * pause, 0.1)


def wait_until(condition, seconds=30):
    """Poll until `condition()` is true, and return what it gave."""
    deadline, pause = time.monotonic() + seconds, pauses()
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(next(pause))
    return result


def await_solver(server):
    """With a cold cache, a worker has to compile first."""
    player = server.player()
    hint = f"/games/{player.new_game()}/hint"
    wait_until(lambda: player.get(hint)["source"] == "planner" or time.sleep(0.2), seconds=110)


class Server:
    """Keyword arguments are settings. A restart keeps the port and the store."""

    may_fork = False  # the suite turns it on; a benchmark measures a server started afresh

    def __init__(self, store, **settings):
        self.store, self.settings = str(store), QUIET | {"admin_token": ADMIN_TOKEN} | settings
        self.port = 0
        self.process = None
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self._clients = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self.launch()
        return self.await_ready()

    def command(self, *arguments):
        return spider(*arguments)

    def launch(self):
        command = self.command("serve", "--port", self.port, "--store", self.store)
        env = environment(**self.settings)
        if self.may_fork and command[1] == "-m":
            self.process = Fork(command[2], command[3:], env, stderr=self._log)
        else:
            self.process = subprocess.Popen(
                command, env=env, cwd=ROOT, stdout=subprocess.PIPE, stderr=self._log, text=True
            )

    def await_ready(self):
        with self.process.stdout as output:
            greeting = output.readline()
        assert "http://" in greeting, self.log()
        self.port = int(greeting.strip().rstrip("/").rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Stop gracefully, and return the exit code."""
        self.process.send_signal(signal.SIGCONT)
        self.process.terminate()
        try:
            return self.process.wait(10)
        finally:
            self.kill()

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def guest(self):
        """A client without a session."""
        self._clients.append(Api(self))
        return self._clients[-1]

    def player(self, **session):
        return self.guest().sign_up(**session)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.stop()
        log = self.log()
        self._log.close()
        assert "Traceback" not in log, log
