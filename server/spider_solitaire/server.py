"""Runs the application under uvicorn, set up for many sockets and a quick stop."""

import errno
import logging
import os
import signal
import socket
import sys
import threading
from contextlib import suppress

import uvicorn

from .app import create_app
from .collector import Collector
from .logs import configure_logging
from .settings import Settings
from .storage import open_store
from .transport.direct import DirectProtocol

# Docker kills a container ten seconds after asking it to stop.
_GRACEFUL_STOP_SECONDS, _FORCED_STOP_SECONDS = 4, 8
_BACKLOG = 4096
_FALLBACK_OPEN_FILES = (61_440, 24_576, 10_240)
# A commit takes the interpreter's lock several times, and by default waits 5 ms for each.
_THREAD_SWITCH_SECONDS = 0.0005
_TICKS_PER_YOUNG_COLLECTION = 4  # uvicorn ticks ten times a second
_TICKS_PER_HEAP_CHECK = 6000
# A message up to this many times the limit gets an error; a larger one closes the socket unread.
_OVERSIZE_TOLERANCE = 16
_OPEN = "It is open: anyone who can reach it can play."
_PRIVATE = "It is private: visitors need the access code."


class CannotListen(Exception):
    """The message is one line, for the operator."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, *, is_private: bool) -> None:
        super().__init__(config)
        self._access = _PRIVATE if is_private else _OPEN

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started and sockets:
            self._collector = Collector()
            # In one write, since a program may stop reading once it has the address.
            greeting = f"Spider is ready at {_url_of(sockets[0])}\n{self._access}\n"
            print(greeting, end="", flush=True)

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_PER_YOUNG_COLLECTION == 0:
            self._collector.collect_young()
        if counter % _TICKS_PER_HEAP_CHECK == 0:
            self._collector.collect_if_grown()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        deadline = threading.Timer(_FORCED_STOP_SECONDS, _stop_regardless)
        deadline.daemon = True
        deadline.start()
        await super().shutdown(sockets)


def _stop_regardless() -> None:
    """A thread stuck on the store cannot be interrupted. All that was acknowledged is stored."""
    logging.getLogger(__name__).warning("stopped without waiting any longer for the store")
    os._exit(0)


def serve(settings: Settings) -> None:
    configure_logging(settings.log_level)
    _allow_many_sockets()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    with _listen(settings.host, settings.port) as listener:
        store = open_store(settings.store, settings.bus, back_up=settings.backups > 0)
        config = uvicorn.Config(
            create_app(settings, store),
            ws=DirectProtocol if settings.direct_writes else "websockets-sansio",
            ws_max_size=settings.max_message_bytes * _OVERSIZE_TOLERANCE,
            ws_per_message_deflate=False,
            backlog=_BACKLOG,
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_graceful_shutdown=_GRACEFUL_STOP_SECONDS,
            timeout_keep_alive=75,  # longer than a proxy's, so that the proxy closes first
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
        )
        # Having stopped cleanly, uvicorn raises the signal again. That must not look like a crash.
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: sys.exit(0))
        _Server(config, is_private=bool(settings.access_code)).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"port {port} is in use; choose another with --port") from error
        cause = str(error.strerror).partition(" (while")[0]
        raise CannotListen(f"cannot listen on {host}, port {port}: {cause}") from error


def _url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = "localhost"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls the ceiling infinite, and refuses anything above a limit of its own.
        for wanted in (most, *(each for each in _FALLBACK_OPEN_FILES if each > allowed >= 0)):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return
