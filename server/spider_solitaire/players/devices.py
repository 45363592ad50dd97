"""The devices that play as one player: listing them, and signing them out."""

from cachetools import TTLCache

from ..protocol.players import Device, Devices
from ..runtime.background import Background, best_effort
from ..runtime.identifiers import digest
from ..runtime.wallclock import now_ms
from ..runtime.wire import CLOSE_SIGNED_OUT, Wire
from ..storage import Store
from ..storage.bus import EventsMissed
from . import device_queries, queries
from .events import SessionsEnded

# A device's id is the start of its token's hash, which says nothing of the token.
ID_LENGTH = 16
_MOST_LISTED = 50
_HASHES_PER_ANNOUNCEMENT, _HASHES_PER_CHECK = 50, 500
_VISIT_SECONDS = 3600

# The first match names it: each browser also claims to be those after it.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "YaBrowser/": "Yandex",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}


def device_name(user_agent: str) -> str | None:
    """Such as "Firefox, Android". Nothing else of the header is kept."""
    found = [
        next((name for mark, name in names.items() if mark in user_agent), None)
        for names in (_BROWSERS, _SYSTEMS)
    ]
    return ", ".join(filter(None, found)) or None


class LinkedDevices:
    """Lists a player's sessions, ends them, and closes the sockets of those that have ended."""

    def __init__(self, store: Store, background: Background) -> None:
        self._store, self._background = store, background
        self._seen_lately: TTLCache[str, bool] = TTLCache(50_000, _VISIT_SECONDS)
        self._hash_by_wire: dict[Wire, str] = {}
        store.bus.subscribe(SessionsEnded, self._close_sockets)
        store.bus.subscribe(EventsMissed, lambda _: background.spawn(self._check_sockets()))
        background.every(30, self._check_sockets)

    async def of_player(self, player_id: str, token: str) -> Devices:
        own = digest(token)
        rows, total = await self._store.read(device_queries.of_player, player_id, own, _MOST_LISTED)
        items = [
            Device(
                id=token_hash[:ID_LENGTH],
                name=name,
                current=token_hash == own,
                created_at=created_at,
                seen_at=seen_at,
            )
            for token_hash, name, created_at, seen_at in rows
        ]
        has_key = await self._store.read(queries.has_recovery_key, player_id)
        return Devices(items=items, total=total, has_recovery_key=has_key)

    def note_visit(self, token: str, user_agent: str) -> None:
        async def write() -> None:
            with best_effort():
                name = device_name(user_agent)
                await self._store.write(device_queries.mark_seen, token_hash, name, now_ms())

        if (token_hash := digest(token)) not in self._seen_lately:
            self._seen_lately[token_hash] = True
            self._background.spawn(write())

    async def sign_out_others(self, player_id: str, token: str) -> None:
        ended = await self._store.write(device_queries.end_others, player_id, digest(token))
        for start in range(0, len(ended), _HASHES_PER_ANNOUNCEMENT):
            self._store.bus.announce(SessionsEnded(ended[start : start + _HASHES_PER_ANNOUNCEMENT]))

    async def sign_out(self, player_id: str, token: str, device_id: str | None = None) -> bool:
        """End one session, by default the one with this token. Returns whether it was that one."""
        own = digest(token)
        if ended := await self._store.write(
            device_queries.end_one, player_id, device_id or own, own
        ):
            self._store.bus.announce(SessionsEnded(ended))
        return own in ended

    def attach(self, wire: Wire, token: str) -> None:
        """The socket is closed when this session is signed out."""
        self._hash_by_wire[wire] = digest(token)

    def detach(self, wire: Wire) -> None:
        self._hash_by_wire.pop(wire, None)

    async def _check_sockets(self) -> None:
        """Make up for events that the bus lost."""
        hashes = list(set(self._hash_by_wire.values()))
        for start in range(0, len(hashes), _HASHES_PER_CHECK):
            some = hashes[start : start + _HASHES_PER_CHECK]
            if ended := await self._store.read(device_queries.ended_among, some):
                self._store.bus.deliver(SessionsEnded(list(ended)))

    def _close_sockets(self, event: SessionsEnded) -> None:
        ended = set(event.token_hashes)
        for wire in [wire for wire, each in self._hash_by_wire.items() if each in ended]:
            self.detach(wire)
            wire.close(CLOSE_SIGNED_OUT, "This session has ended.")
