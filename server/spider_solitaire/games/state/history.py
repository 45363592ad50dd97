"""A game's past, rebuilt from its log a page at a time so that a long one stalls nobody."""

from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from ...runtime.turns import in_turns
from ...storage import Store, log
from ...storage.log import Entry
from .encoding import diff_json, state_of
from .live import LiveGame
from .timeline import Timeline, advance
from .views import next_view, view_of

_ENTRIES_PER_READ = 128


class Stretch(NamedTuple):
    """A state, and the diffs that follow it."""

    start: dict[str, Any]
    diffs: list[bytes]


async def entries_after(
    store: Store, game_id: str, version: int, until: int | None = None
) -> AsyncIterator[Entry]:
    while until is None or version < until:
        limit = _ENTRIES_PER_READ if until is None else min(_ENTRIES_PER_READ, until - version)
        page = await store.read(log.after, game_id, version, limit)
        async for entry in in_turns(page, 8):
            yield entry
        if len(page) < limit:
            return
        version = page[-1].version


async def timeline_at(store: Store, live: LiveGame, version: int) -> Timeline:
    timeline = live.checkpoint_before(version)
    async for entry in entries_after(store, live.row.id, timeline.version, version):
        timeline = advance(timeline, entry)
    return timeline


async def stretch(store: Store, live: LiveGame, since: int, until: int, *, blind: bool) -> Stretch:
    """The state at one version, and the diffs from there to another, exactly as first sent."""
    row, timeline = live.row, await timeline_at(store, live, since)
    start = view = view_of(row, timeline)
    diffs = []
    async for entry in entries_after(store, row.id, since, until):
        after = advance(timeline, entry)
        before, view = view, next_view(row, view, timeline, after)
        diffs.append(diff_json(entry, before, view, blind=blind))
        timeline = after
    return Stretch(state_of(start, blind=blind), diffs)
