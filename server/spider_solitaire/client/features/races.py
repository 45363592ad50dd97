"""Races."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any, Generic, Literal, TypeVar, cast

from ...protocol.base import Difficulty, Level
from ...protocol.races import Race as RaceState
from ...protocol.races import Racer, Spectators, TopRacers
from ..base import AnyGame, ClientBase, GameSource
from ..connection import Connection, given, parsed, path_of
from ..errors import Forbidden, GameOver, Unauthenticated
from ..methods import operation, stream

AnyRace = TypeVar("AnyRace", bound="RaceMethods[Any, Any]")


class RaceMethods(GameSource[AnyGame], Generic[AnyGame, AnyRace]):
    """One race."""

    def __init__(self, connection: Connection, answer: object) -> None:
        self._connection = connection
        self.state = parsed(RaceState, answer)
        self.id = self.state.id
        self._path = path_of("races", self.id)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.url}: {self.state.status}>"

    @property
    def url(self) -> str:
        """The page where anyone can join or watch it."""
        return f"{self._connection.url}/r/{self.id}"

    @property
    def you(self) -> Racer | None:
        """Your seat, if you have one."""
        me = self._connection.player
        return next((each for each in self.state.racers if me and each.player.id == me.id), None)

    @operation
    async def refresh(self) -> RaceState:
        return await self._call("GET", "")

    @operation
    async def change(
        self,
        *,
        suits: int | None = None,
        spectators: Spectators | None = None,
        hints: bool | None = None,
        time_limit_ms: int | None = None,
        listed: bool | None = None,
        undo: bool | None = None,
        difficulty: Difficulty | Literal["any"] | None = None,
    ) -> RaceState:
        """For the host, in the lobby. What is left out stays."""
        body = given(
            suits=suits,
            spectators=spectators,
            hints=hints,
            time_limit_ms=time_limit_ms,
            listed=listed,
            undo=undo,
            difficulty=difficulty,
        )
        return await self._call("PATCH", "", body, repeatable=True)

    @operation
    async def add_computer(self, level: Level = "medium") -> RaceState:
        """For the host, in the lobby."""
        return await self._call("POST", "/computers", {"level": level})

    @operation
    async def remove_racer(self, player_id: str) -> RaceState:
        """For the host, in the lobby. That player cannot join again."""
        return await self._call("DELETE", path_of("racers", player_id))

    @operation
    async def start(self) -> RaceState:
        """Begin the countdown. For the host."""
        return await self._call("POST", "/start")

    @operation
    async def resign(self) -> RaceState:
        """Stop playing. You keep your progress, and your seat in a rematch."""
        return await self._call("POST", "/resign", repeatable=True)

    @operation
    async def leave(self) -> RaceState:
        """Give up your seat, resigning if the race is under way."""
        return await self._call("POST", "/leave")

    @operation
    async def rematch(self) -> AnyRace:
        """The lobby of the rematch."""
        answer = await self._connection.call("POST", f"{self._path}/rematch", repeatable=True)
        return cast(AnyRace, type(self)(self._connection, answer))

    @stream
    async def watch(self) -> AsyncGenerator[RaceState, None]:
        """The race now, then at each change, until it has finished. It reconnects by itself."""
        async with aclosing(self._changes()) as states:
            async for state in states:
                yield state

    @operation
    async def wait_for_start(self) -> AnyGame:
        """Your board, once the countdown is over."""
        async with aclosing(self._changes()) as states:
            async for state in states:
                if (seat := self.you) is None:
                    raise Forbidden(403, "forbidden", "You have no seat in this race.")
                if seat.game_id is not None and state.status != "countdown":
                    return await self._get_game(seat.game_id)
        raise GameOver(409, "game_over", "The race was called off before it started.")

    @operation
    async def wait_for_finish(self) -> RaceState:
        """The final standings."""
        async for state in self._changes():
            last = state
        return last

    async def _changes(self) -> AsyncGenerator[RaceState, None]:
        shown = None
        async with aclosing(self._connection.listen(lambda: f"{self._path}/ws")) as messages:
            async for message in messages:
                if message["type"] == "race" and message["race"] | {"now": 0} != shown:
                    shown = message["race"] | {"now": 0}
                    state = self.state = parsed(RaceState, message["race"])
                    yield state
                    if state.status == "finished":
                        return

    async def _call(
        self, method: str, action: str, body: object = None, *, repeatable: bool = False
    ) -> RaceState:
        path = self._path + action
        answer = await self._connection.call(method, path, body, repeatable=repeatable)
        self.state = parsed(RaceState, answer)
        return self.state


class RacesClient(ClientBase, Generic[AnyRace]):
    """Getting a race."""

    _race_class: type[AnyRace]

    @operation
    async def create_race(
        self,
        suits: int = 1,
        *,
        spectators: Spectators = "open",
        hints: bool = False,
        time_limit_ms: int | None = None,
        difficulty: Difficulty | None = None,
        listed: bool = False,
        undo: bool | None = None,
    ) -> AnyRace:
        """Open a lobby, with you as its first racer and its host."""
        body = given(
            suits=suits,
            spectators=spectators,
            hints=hints,
            time_limit_ms=time_limit_ms,
            difficulty=difficulty,
            listed=listed,
            undo=undo,
        )
        return await self._race(await self._connection.create("/races", body))

    @operation
    async def quick_race(self, suits: int = 1) -> AnyRace:
        """A seat in a rated race that starts by itself. Bots meet only bots and computers."""
        answer = await self._connection.call_as_player(
            "POST", "/races/quick", {"suits": suits}, repeatable=True
        )
        return await self._race(answer)

    @operation
    async def top_racers(self, suits: int = 1, *, bots: bool = False, limit: int = 20) -> TopRacers:
        """The highest race ratings of the people, or else of the bots, and your own record."""
        path = f"/races/top/{suits}?bots={str(bots).lower()}&limit={limit}"
        return parsed(TopRacers, await self._connection.call("GET", path))

    @operation
    async def get_race(self, race_id: str) -> AnyRace:
        return await self._race(await self._connection.call("GET", path_of("races", race_id)))

    @operation
    async def join_race(self, race_id: str) -> AnyRace:
        path = f"{path_of('races', race_id)}/join"
        answer = await self._connection.call_as_player("POST", path, repeatable=True)
        return await self._race(answer)

    @stream
    async def my_races(self) -> AsyncGenerator[RaceState, None]:
        """The races in which you have a seat, the newest first."""
        await self._connection.sign_in()
        async for race in self._connection.pages(RaceState, "/me/races"):
            yield race

    @stream
    async def live_races(self) -> AsyncGenerator[RaceState, None]:
        """The listed races that have not finished, the newest first."""
        async for race in self._connection.pages(RaceState, "/live/races"):
            yield race

    async def _race(self, answer: object) -> AnyRace:
        if self._connection.token:
            with suppress(Unauthenticated):  # a race is shown whatever the token
                await self._connection.me()  # for `you`, which cannot wait
        return self._race_class(self._connection, answer)
