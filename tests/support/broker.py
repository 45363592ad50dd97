"""A real Redis on a loopback port. It keeps nothing on disk."""

import shutil
import subprocess
from contextlib import suppress

import redis

from .postgres import free_port
from .programs import missing
from .server import wait_until


class Broker:
    def __init__(self):
        self._program = shutil.which("redis-server") or missing("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
        wait_until(self._answers)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def followers(self, topic):
        """How many nodes are subscribed to a game or a room."""
        with redis.from_url(self.url) as client:
            channels = client.pubsub_channels(f"*:{topic}")
            return sum(count for _, count in client.pubsub_numsub(*channels))

    def _answers(self):
        with suppress(redis.ConnectionError), redis.from_url(self.url) as client:
            return client.ping()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
