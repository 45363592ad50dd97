"""Runs `python -m MODULE` as a fork of a process that has imported the server already.

The suite starts over a hundred servers, and importing is nine tenths of a start. Each is still a
process of its own, running the real command.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.support.preloaded", __name__])


def _run(module, arguments, env, stdout, stderr):
    for number, stream in enumerate([stdout, stderr], start=1):
        os.dup2(stream.fileno(), number)
        stream.close()
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")


class Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, module, arguments, env, stderr):
        reading, writing = os.pipe()
        self.stdout = os.fdopen(reading)
        # A `Connection` is the way to hand a file descriptor to the child.
        with Connection(writing) as output, Connection(os.dup(stderr.fileno())) as errors:
            self._process = _CONTEXT.Process(
                target=_run, args=(module, arguments, env, output, errors), daemon=True
            )
            self._process.start()
        self.pid, self.kill, self.terminate = (
            self._process.pid,
            self._process.kill,
            self._process.terminate,
        )

    def send_signal(self, number):
        if self._process.is_alive():
            os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired(str(self.pid), timeout)
        return self._process.exitcode


def run_forked(module, arguments, env, timeout=60):
    """Like `subprocess.run`, with both outputs captured as text."""
    with tempfile.TemporaryFile("a+") as errors, ThreadPoolExecutor(1) as reader:
        process = Fork(module, arguments, env, errors)
        output = reader.submit(process.stdout.read)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        errors.seek(0)
        with process.stdout:
            return subprocess.CompletedProcess(arguments, status, output.result(), errors.read())
