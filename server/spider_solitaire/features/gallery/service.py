"""Which listed games are live: those played or listed lately, or with a player at the table."""

from functools import partial

from ...games import access
from ...games import queries as game_queries
from ...games.events import GameListed
from ...games.public_lists import ITEMS_PER_LIST, PublicItem
from ...games.reader import GameReader
from ...games.state.change import Effect
from ...games.state.live import LiveGame
from ...games.state.timeline import Timeline, action_in
from ...players.bans import require_not_banned
from ...protocol.base import Page
from ...protocol.games import GameSummary
from ...runtime.paging import read_cursor
from ...runtime.wallclock import now_ms
from ...storage import Store
from ...storage.log import Entry
from . import queries

_LIVE_FOR_MS = 10 * 60 * 1000


class Gallery:
    """Lists and unlists games, and notes the players who are connected but not moving."""

    def __init__(self, store: Store, reader: GameReader) -> None:
        self._store, self._reader = store, reader
        self._minute = 0
        self._noted: set[str] = set()

    async def set_listed(self, live: LiveGame, player_id: str, listed: bool) -> None:
        access.require_listing(live, player_id)
        if listed:
            await self._store.read(require_not_banned, player_id)
        await self._store.write(queries.set_listed, live.row.id, listed, now_ms())
        self._store.bus.announce(GameListed(live.row.id, listed))

    async def page(self, cursor: str | None, limit: int) -> Page[GameSummary]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(queries.listed, now_ms() - _LIVE_FOR_MS, below, limit + 1)
        return await self._reader.page(rows, limit, public=True)

    async def public_items(self) -> list[PublicItem]:
        games = (await self.page(None, ITEMS_PER_LIST)).items
        return [PublicItem("games", [each.game.owner.id], each.suits, each.id) for each in games]

    async def note_attendance(self, live: LiveGame) -> None:
        if not (live.row.listed and live.room.is_attended) or live.timeline.is_over:
            return
        now = now_ms()
        if self._minute != (minute := game_queries.end_of_minute(now)):
            self._minute, self._noted = minute, set()
        if live.row.id not in (noted := self._noted):
            await self._store.write(game_queries.note_activity, live.row.id, now)
            noted.add(live.row.id)


def activity_of_entry(live: LiveGame, before: Timeline, entry: Entry) -> Effect | None:
    """A listed game's first command in each minute keeps it in the gallery."""
    if not live.row.listed or action_in(entry) is None:
        return None
    minute = game_queries.end_of_minute
    if minute(entry.at) == minute(before.last_command_at):
        return None
    return partial(game_queries.note_activity, game_id=live.row.id, now=entry.at)
