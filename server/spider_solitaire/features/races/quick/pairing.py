"""Seats those who ask for a quick race."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ....contests.boards import Boards
from ....players import queries as player_queries
from ....players import ratings
from ....protocol.errors import Refusal
from ....rules import SuitCount
from ....runtime.background import Background
from ....runtime.identifiers import new_id
from ....runtime.wallclock import now_ms
from ....solver import SolverPool
from ....storage import Sql, Store
from .. import queries
from ..document import Entrant, RaceDocument
from ..events import RaceChanged
from ..lobby import Lobby
from ..queries import Additions
from .grouping import group

# Requests are collected for this long and seated together. That lets a crowd be sorted by rating,
# and costs one transaction however many ask.
_COLLECT_SECONDS = 0.5
# Somebody who asks again this long after the start, without having moved, has missed their race.
_MISSED_MS = 30_000


class Request(NamedTuple):
    """One player's wish to race."""

    player_id: str
    is_bot: bool
    suits: SuitCount
    # A browser always opens the race's socket. A program may use HTTP alone.
    will_connect: bool


class Seating(NamedTuple):
    """The outcome of one round of pairing."""

    race_of: dict[str, RaceDocument]  # by player; one who was deleted meanwhile is left out
    changed_ids: list[str]


class Pairing:
    """Collects this node's requests. The store is the only record of who waits where."""

    def __init__(
        self, store: Store, lobby: Lobby, boards: Boards, solver: SolverPool, background: Background
    ) -> None:
        self._store, self._lobby, self._boards = store, lobby, boards
        self._solver, self._background = solver, background
        self._requests: list[tuple[Request, asyncio.Future[Seating]]] = []

    async def ask(self, request: Request) -> RaceDocument:
        if not self._solver.enabled:
            detail = "This server has no races: its solver is off, so it cannot deal for them."
            raise Refusal("unavailable", detail, reason="solver_off")
        race = await self._seat(request)
        if await self._has_missed(race, request.player_id):
            await self._lobby.leave(race.id, request.player_id)
            race = await self._seat(request)
        return race

    async def _has_missed(self, race: RaceDocument, player_id: str) -> bool:
        if race.starts_at is None or now_ms() < race.starts_at + _MISSED_MS:
            return False
        entrant = race.entrant(player_id)
        board = await self._boards.find(entrant.game_id if entrant else None, latest=True)
        return board is not None and not board.timeline.commands

    async def _seat(self, request: Request) -> RaceDocument:
        seated: asyncio.Future[Seating] = asyncio.get_running_loop().create_future()
        self._requests.append((request, seated))
        if len(self._requests) == 1:
            self._background.spawn(self._seat_collected())
        if (race := (await seated).race_of.get(request.player_id)) is None:
            raise Refusal("unauthenticated", "This player has been deleted.")
        return race

    async def _seat_collected(self) -> None:
        await asyncio.sleep(_COLLECT_SECONDS)
        collected, self._requests = self._requests, []
        try:
            seating = await self._store.write(seat_all, [request for request, _ in collected])
        except Exception as failure:
            for _, seated in collected:
                if not seated.done():
                    seated.set_exception(failure)
            return
        for race_id in seating.changed_ids:
            self._store.bus.announce(RaceChanged(race_id))
        for _, seated in collected:
            if not seated.done():
                seated.set_result(seating)


def seat_all(sql: Sql, requests: Sequence[Request]) -> Seating:
    """Give each player a seat, unless they have one already. It is safe to repeat."""
    rooms = queries.lock_gathering(sql)
    player_ids = list({request.player_id for request in requests})
    race_of = queries.quick_races_of(sql, player_ids)
    unseated = {row.id for row in player_queries.by_ids(sql, player_ids)} - race_of.keys()

    pools: defaultdict[tuple[SuitCount, bool], dict[str, Entrant]] = defaultdict(dict)
    for request in requests:
        if request.player_id in unseated:
            unseated.remove(request.player_id)
            pools[request.suits, request.is_bot][request.player_id] = _entrant(sql, request)

    changed = []
    for (suits, for_bots), entrants in pools.items():
        fitting = [room for room in rooms if (room.suits, room.for_bots) == (suits, for_bots)]
        groups = group(
            [[each.rating or 0 for each in room.entrants] for room in fitting],
            {player_id: each.rating or 0 for player_id, each in entrants.items()},
        )
        for room, ids in zip(fitting, groups, strict=False):
            if ids:
                room.entrants += [entrants[player_id] for player_id in ids]
                room.revision += 1
                queries.replace(sql, room, Additions())
                changed.append(room)
        for ids in groups[len(fitting) :]:
            room = _new_room(suits, for_bots, [entrants[player_id] for player_id in ids])
            queries.create(sql, room)
            changed.append(room)
    race_of |= {each.player_id: room for room in changed for each in room.entrants}
    return Seating(race_of, [room.id for room in changed])


def _entrant(sql: Sql, request: Request) -> Entrant:
    standing = ratings.standing_of(sql, request.player_id, ratings.race_kind(request.suits))
    return Entrant(
        player_id=request.player_id,
        awaited=request.will_connect,
        asked_at=now_ms(),
        rating=standing.shown().rating,
    )


def _new_room(suits: SuitCount, for_bots: bool, entrants: list[Entrant]) -> RaceDocument:
    return RaceDocument(
        id=new_id(),
        created_at=now_ms(),
        quick=True,
        for_bots=for_bots,
        host_id=None,
        entrants=entrants,
        suits=suits,
        spectators="open",
        hints=False,
        time_limit_ms=None,
        difficulty=None,
        listed=True,
    )
