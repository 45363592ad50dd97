"""A TCP relay on loopback that can lag or go silent, as a broken proxy or a partition does."""

import socket
import threading
import time
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, target_port):
        self._target_port = target_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.lag = 0  # seconds, each way
        self._links = set()
        self._is_connected = threading.Event()
        self._is_connected.set()

    def instead_of(self, url):
        return url.replace(f":{self._target_port}", f":{self.port}")

    def silence(self):
        """The connections of this moment stay open and pass nothing more. New ones work."""
        for link in list(self._links):
            link.is_silent = True

    @contextmanager
    def partitioned(self):
        """Everything is held back, and arrives late."""
        self._is_connected.clear()
        try:
            yield
        finally:
            self._is_connected.set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)
        self._listener.close()
        for link in list(self._links):
            _hang_up(*link.ends)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[near], daemon=True).start()

    def _serve(self, near):
        address = ("127.0.0.1", self._target_port)
        with near, suppress(OSError), socket.create_connection(address) as far:
            self._links.add(link := _Link(near, far))
            back = threading.Thread(target=self._carry, args=[link, far, near], daemon=True)
            back.start()
            self._carry(link, near, far)
            back.join()
            self._links.discard(link)

    def _carry(self, link, source, target):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                time.sleep(self.lag)
                self._is_connected.wait()
                if not link.is_silent:
                    target.sendall(data)
        self._is_connected.wait()
        if source is link.ends[0] or not link.is_silent:
            _hang_up(*link.ends)


class _Link:
    def __init__(self, *ends):
        self.ends, self.is_silent = ends, False


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
