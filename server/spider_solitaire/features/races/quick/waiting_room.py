"""Starts a quick race by itself, with those who are there, or with a computer."""

import asyncio
from collections.abc import Collection
from typing import Literal

from ....runtime.wallclock import now_ms
from ....solver import SolverPool, SolverUnavailable
from ....solver.results import ProvenDeal
from .. import dealing, seats
from ..document import Entrant, RaceDocument
from ..queries import Additions
from ..store import RaceStore
from . import ladder
from .grouping import ROOM_SIZE

# How long the first to ask waits for company.
_GATHER_MS = 5000
# How long anybody is kept waiting for a rival whose page is not open.
_LAST_CALL_MS = 8000
# How long a page gets to open even so, because its player may have been seated in an old room.
_OPENING_MS = 3000
# How long sockets get to come back after a restart, or when another node takes over.
_RECONNECT_MS = 8000
# How long an empty room is kept. It holds nobody up, and a poor signal makes a page slow to open.
_EMPTY_MS = 30_000
# How long a room waits for a deal. A solver that has just been installed must compile first.
_DEALING_MS = 180_000


def next_step(
    race: RaceDocument, here: Collection[str], watched_since: int, now: int
) -> Literal["wait", "start", "call_off"]:
    """`here` holds the ids of those who are there, which this node has known `watched_since`."""
    asked_at = {each.player_id: each.asked_at or race.created_at for each in race.entrants}
    waited_ms = now - max([watched_since, *asked_at.values()])
    if waited_ms >= (_DEALING_MS if here else _EMPTY_MS):
        return "call_off"
    if not here:
        return "wait"
    first = min(asked_at[player_id] for player_id in here)
    for player_id in asked_at.keys() - here:
        last_call = min(first, asked_at[player_id]) + _LAST_CALL_MS
        # The limit keeps a stream of newcomers from holding the room up for ever.
        opened_by = min(asked_at[player_id], max(first, watched_since) + _EMPTY_MS) + _OPENING_MS
        if now < max(last_call, opened_by, watched_since + _RECONNECT_MS):
            return "wait"
    return "start" if len(here) == ROOM_SIZE or now >= first + _GATHER_MS else "wait"


class WaitingRoom:
    """The lobby of one quick race, on the node that runs it."""

    def __init__(self, races: RaceStore, solver: SolverPool, countdown_ms: int) -> None:
        self._races, self._solver, self._countdown_ms = races, solver, countdown_ms
        self._watched_since = now_ms()
        self._dealing: asyncio.Task[ProvenDeal | None] | None = None

    def forget_who_was_here(self) -> None:
        self._watched_since = now_ms()

    def close(self) -> None:
        if self._dealing is not None:
            self._dealing.cancel()

    async def check(self, race: RaceDocument, online: Collection[Entrant]) -> None:
        """Start the race or call it off, if either is due."""
        here = {each.player_id for each in race.entrants if each in online or each.uses_no_socket}
        deal = self._deal_for(race)
        step = next_step(race, here, self._watched_since, now_ms())

        def edit(latest: RaceDocument) -> Additions | None:
            if latest.revision != race.revision or latest.entrants != race.entrants:
                return None  # somebody has come or gone, so the next check decides anew
            if step == "call_off":
                latest.status, latest.ends_at = "finished", now_ms()
                return None
            assert deal is not None
            latest.entrants = [each for each in latest.entrants if each.player_id in here]
            return self._start(latest, deal)

        if step == "call_off" or (step == "start" and deal is not None):
            await self._races.change(race.id, edit)

    def _start(self, race: RaceDocument, deal: ProvenDeal) -> Additions:
        computers = []
        if len(race.entrants) == 1:
            rival = ladder.rival_for(race.suits, race.entrants[0].rating or 0)
            computers.append(seats.seat_computer(race, rival.level))
            race.entrants[-1].pace_ms, race.entrants[-1].rating = rival.pace_ms, rival.rating
            race.time_limit_ms = ladder.time_limit_ms(race.suits)
        return Additions(players=computers, boards=dealing.deal(race, deal, self._countdown_ms))

    def _deal_for(self, race: RaceDocument) -> ProvenDeal | None:
        """None until it is found. The search goes on while the racers gather."""

        async def find() -> ProvenDeal | None:
            try:
                return await self._solver.find_deal(
                    race.suits, difficulty=None, secret=True, background=False
                )
            except SolverUnavailable:
                return None

        if self._dealing is None or (self._dealing.done() and self._dealing.result() is None):
            self._dealing = asyncio.create_task(find())
        return self._dealing.result() if self._dealing.done() else None
