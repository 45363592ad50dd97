"""Tournaments."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any, Generic, Literal, TypeVar

from ...protocol.base import Difficulty
from ...protocol.tournaments import Tournament as TournamentState
from ...protocol.tournaments import TournamentRound, TournamentSeat, TournamentSummary
from ..base import AnyGame, ClientBase, GameSource
from ..connection import Connection, given, parsed, path_of
from ..errors import Forbidden
from ..methods import operation, stream

AnyTournament = TypeVar("AnyTournament", bound="TournamentMethods[Any]")


class TournamentMethods(GameSource[AnyGame]):
    """One tournament."""

    def __init__(self, connection: Connection, answer: object) -> None:
        self._connection = connection
        self.state = parsed(TournamentState, answer)
        self.id = self.state.id
        self._path = path_of("tournaments", self.id)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.url}: {self.state.status}>"

    @property
    def url(self) -> str:
        """The page where anyone can join or watch it."""
        return f"{self._connection.url}/t/{self.id}"

    @property
    def you(self) -> TournamentSeat | None:
        """Your seat, if you have one."""
        return self.state.you

    @operation
    async def refresh(self, *, top: int | None = None) -> TournamentState:
        """With `top`, only that many of the standings."""
        return await self._call("GET", "" if top is None else f"?top={top}")

    @operation
    async def change(
        self,
        *,
        suits: int | None = None,
        rounds: int | None = None,
        name: str | None = None,
        time_limit_ms: int | None = None,
        undo: bool | None = None,
        hints: bool | None = None,
        difficulty: Difficulty | Literal["any"] | None = None,
    ) -> TournamentState:
        """For the host, between rounds. What is left out stays."""
        body = given(
            suits=suits,
            rounds=rounds,
            name=name,
            time_limit_ms=time_limit_ms,
            undo=undo,
            hints=hints,
            difficulty=difficulty,
        )
        return await self._call("PATCH", "", body, repeatable=True)

    @operation
    async def schedule(
        self, *, start_at: int | None = None, break_ms: int | None = None
    ) -> TournamentState:
        """Have rounds start by themselves. For the host. What is left out is turned off."""
        # Not repeatable: by then the round at `start_at` may have begun, and another would follow.
        return await self._call("POST", "/schedule", given(start_at=start_at, break_ms=break_ms))

    @operation
    async def start(self) -> TournamentState:
        """Begin the next round's countdown. For the host."""
        return await self._call("POST", "/start")

    @operation
    async def end_round(self, number: int) -> TournamentState:
        """End it now, with each board as it stands. For the host. Rounds count from 1."""
        return await self._call("POST", f"/rounds/{number}/end", repeatable=True)

    @operation
    async def finish(self) -> TournamentState:
        """End the round under way, and play no more. For the host."""
        return await self._call("POST", "/finish", repeatable=True)

    @operation
    async def remove_player(self, player_id: str) -> TournamentState:
        """For the host. That player leaves the standings, and cannot join again."""
        return await self._call("DELETE", path_of("players", player_id))

    @operation
    async def restore_player(self, player_id: str) -> TournamentState:
        """For the host. A removed player comes back, with their points."""
        path = f"{path_of('players', player_id)}/restore"
        return await self._call("POST", path, repeatable=True)

    @operation
    async def leave(self) -> TournamentState:
        """Resign your board and be dealt no more. You keep your points, and may join again."""
        return await self._call("POST", "/leave")

    @operation
    async def round(self, number: int) -> TournamentRound:
        """One round's results. Rounds count from 1."""
        answer = await self._connection.call("GET", f"{self._path}/rounds/{number}")
        return parsed(TournamentRound, answer)

    @operation
    async def results_csv(self, *, separator: Literal["comma", "semicolon"] = "comma") -> bytes:
        """A file for a spreadsheet, with a row for each player."""
        path = f"{self._path}/results.csv?separator={separator}"
        return (await self._connection.request("GET", path)).content

    @stream
    async def watch(self, *, top: int = 10) -> AsyncGenerator[TournamentState, None]:
        """The tournament now, then at each change, until it has finished. It reconnects by itself.

        Each holds the first `top` of the standings, up to 100, and your own row in `you`.
        """
        async with aclosing(self._changes(top)) as states:
            async for state in states:
                yield state

    @stream
    async def boards(self) -> AsyncGenerator[AnyGame, None]:
        """Your board in each round, once its countdown is over, until the tournament has finished.

        A round waits for you, so win or resign each. Raises `Forbidden` if you have no seat.
        """
        last = None
        while game_id := await self._next_board(last):
            game, last = await self._get_game(game_id), game_id
            if not game.is_over:
                yield game
        await self._call("GET", "")

    @operation
    async def wait_for_finish(self) -> TournamentState:
        """The final standings, all of them."""
        async for _ in self._changes(top=0):
            pass
        return await self._call("GET", "")

    async def _next_board(self, last: str | None) -> str | None:
        """It has a socket of its own, since one left unread during a round would be cut."""
        async with aclosing(self._changes(top=0)) as states:
            async for state in states:
                if state.you is None:
                    cause = "The host has removed you from" if state.removed else "You are not in"
                    raise Forbidden(403, "forbidden", f"{cause} this tournament.")
                if state.status == "running" and state.you.game_id not in (None, last):
                    return state.you.game_id
        return None

    async def _changes(self, top: int) -> AsyncGenerator[TournamentState, None]:
        shown, path = None, f"{self._path}/ws?top={top}"
        async with aclosing(self._connection.listen(lambda: path)) as messages:
            async for message in messages:
                if message["type"] == "tournament" and message["tournament"] | {"now": 0} != shown:
                    shown = message["tournament"] | {"now": 0}
                    state = self.state = parsed(TournamentState, message["tournament"])
                    yield state
                    if state.status == "finished":
                        return

    async def _call(
        self, method: str, action: str, body: object = None, *, repeatable: bool = False
    ) -> TournamentState:
        path = self._path + action
        answer = await self._connection.call(method, path, body, repeatable=repeatable)
        self.state = parsed(TournamentState, answer)
        return self.state


class TournamentsClient(ClientBase, Generic[AnyTournament]):
    """Getting a tournament."""

    _tournament_class: type[AnyTournament]

    @operation
    async def create_tournament(
        self,
        suits: int = 1,
        *,
        rounds: int,
        name: str | None = None,
        time_limit_ms: int | None = None,
        undo: bool = True,
        hints: bool = False,
        difficulty: Difficulty | None = None,
        start_at: int | None = None,
        break_ms: int | None = None,
    ) -> AnyTournament:
        """Open a lobby, with you as its host. You play only if you join."""
        body = given(
            suits=suits,
            rounds=rounds,
            name=name,
            time_limit_ms=time_limit_ms,
            undo=undo,
            hints=hints,
            difficulty=difficulty,
            start_at=start_at,
            break_ms=break_ms,
        )
        return self._tournament(await self._connection.create("/tournaments", body))

    @operation
    async def get_tournament(self, tournament_id: str) -> AnyTournament:
        path = path_of("tournaments", tournament_id)
        return self._tournament(await self._connection.call("GET", path))

    @operation
    async def find_tournament(self, code: str) -> AnyTournament:
        """By the short code that its host shows."""
        body = {"code": code}
        answer = await self._connection.call("POST", "/tournaments/find", body, repeatable=True)
        return self._tournament(answer)

    @operation
    async def join_tournament(self, tournament_id: str) -> AnyTournament:
        path = f"{path_of('tournaments', tournament_id)}/join"
        answer = await self._connection.call_as_player("POST", path, repeatable=True)
        return self._tournament(answer)

    @stream
    async def my_tournaments(self) -> AsyncGenerator[TournamentSummary, None]:
        """Those that you host or have joined, the latest first."""
        await self._connection.sign_in()
        async for tournament in self._connection.pages(TournamentSummary, "/me/tournaments"):
            yield tournament

    def _tournament(self, answer: object) -> AnyTournament:
        return self._tournament_class(self._connection, answer)
