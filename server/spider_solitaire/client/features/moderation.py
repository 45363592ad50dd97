"""Reports, and a moderator's work."""

from collections.abc import AsyncGenerator
from typing import Any

from ...protocol.moderation import (
    Activity,
    LogEntry,
    ModeratedGame,
    ModeratedPlayer,
    ModeratedTournament,
    PublicItem,
    PublicNow,
    Report,
    Restrictions,
)
from ..base import ClientBase
from ..connection import given, parsed, path_of
from ..methods import operation, stream


class ReportsClient(ClientBase):
    """What any player may do."""

    @operation
    async def report_name(self, player_id: str) -> None:
        body = {"player_id": player_id}
        await self._connection.call_as_player("POST", "/reports", body, repeatable=True)

    @operation
    async def report_result(self, game_id: str) -> None:
        """Of a game on a leaderboard or a challenge's board."""
        body = {"game_id": game_id}
        await self._connection.call_as_player("POST", "/reports", body, repeatable=True)

    @operation
    async def report_title(self, tournament_id: str) -> None:
        body = {"tournament_id": tournament_id}
        await self._connection.call_as_player("POST", "/reports", body, repeatable=True)

    @operation
    async def restrictions(self) -> Restrictions:
        """Whether you are banned, and how public lists show your name."""
        return parsed(
            Restrictions, await self._connection.call_as_player("GET", "/me/restrictions")
        )


class AdminClient(ClientBase):
    """For a client whose `token` is the server's admin token. A `note` goes into the log."""

    @stream
    async def reports(self) -> AsyncGenerator[Report, None]:
        """The names, results and titles with open reports, the last reported first."""
        async for report in self._connection.pages(Report, "/admin/reports"):
            yield report

    @operation
    async def activity(self, days: int = 30) -> Activity:
        """Players, games and wins for so many days, and the age of the last backup."""
        return parsed(Activity, await self._connection.call("GET", f"/admin/activity?days={days}"))

    @operation
    async def public_now(self) -> list[PublicItem]:
        """Listed games and races, and today's leaderboards."""
        return parsed(PublicNow, await self._connection.call("GET", "/admin/public")).items

    @stream
    async def admin_log(self) -> AsyncGenerator[LogEntry, None]:
        """The newest first."""
        async for entry in self._connection.pages(LogEntry, "/admin/log"):
            yield entry

    @stream
    async def find_players(
        self, name: str = "", *, banned: bool = False
    ) -> AsyncGenerator[ModeratedPlayer, None]:
        """By a part of the name in any case, or by id."""
        pages = self._connection.pages(ModeratedPlayer, "/admin/players", name=name, banned=banned)
        async for player in pages:
            yield player

    @operation
    async def inspect_player(self, player_id: str) -> ModeratedPlayer:
        path = path_of("admin/players", player_id)
        return parsed(ModeratedPlayer, await self._connection.call("GET", path))

    @operation
    async def inspect_game(self, game_id: str) -> ModeratedGame:
        path = path_of("admin/games", game_id)
        return parsed(ModeratedGame, await self._connection.call("GET", path))

    @operation
    async def inspect_tournament(self, tournament_id: str) -> ModeratedTournament:
        path = path_of("admin/tournaments", tournament_id)
        return parsed(ModeratedTournament, await self._connection.call("GET", path))

    @operation
    async def dismiss_report(self, report_id: str, *, note: str | None = None) -> None:
        path = f"{path_of('admin/reports', report_id)}/dismiss"
        await self._connection.call("POST", path, given(note=note))

    @operation
    async def reset_name(self, player_id: str, *, note: str | None = None) -> ModeratedPlayer:
        answer = await self._moderate("POST", "players", player_id, "reset-name", note)
        return parsed(ModeratedPlayer, answer)

    @operation
    async def remove_title(
        self, tournament_id: str, *, note: str | None = None
    ) -> ModeratedTournament:
        answer = await self._moderate("POST", "tournaments", tournament_id, "remove-title", note)
        return parsed(ModeratedTournament, answer)

    @operation
    async def ban(self, player_id: str, *, note: str | None = None) -> ModeratedPlayer:
        answer = await self._moderate("POST", "players", player_id, "ban", note)
        return parsed(ModeratedPlayer, answer)

    @operation
    async def unban(self, player_id: str, *, note: str | None = None) -> ModeratedPlayer:
        answer = await self._moderate("DELETE", "players", player_id, "ban", note)
        return parsed(ModeratedPlayer, answer)

    @operation
    async def strike_result(self, game_id: str, *, note: str | None = None) -> ModeratedGame:
        answer = await self._moderate("POST", "games", game_id, "strike", note)
        return parsed(ModeratedGame, answer)

    @operation
    async def unstrike_result(self, game_id: str, *, note: str | None = None) -> ModeratedGame:
        answer = await self._moderate("DELETE", "games", game_id, "strike", note)
        return parsed(ModeratedGame, answer)

    @operation
    async def unlist_game(self, game_id: str, *, note: str | None = None) -> ModeratedGame:
        answer = await self._moderate("POST", "games", game_id, "unlist", note)
        return parsed(ModeratedGame, answer)

    @operation
    async def allow_game_listing(self, game_id: str, *, note: str | None = None) -> ModeratedGame:
        answer = await self._moderate("DELETE", "games", game_id, "unlist", note)
        return parsed(ModeratedGame, answer)

    @operation
    async def unlist_race(self, race_id: str, *, note: str | None = None) -> None:
        await self._moderate("POST", "races", race_id, "unlist", note)

    @operation
    async def allow_race_listing(self, race_id: str, *, note: str | None = None) -> None:
        await self._moderate("DELETE", "races", race_id, "unlist", note)

    async def _moderate(
        self, method: str, collection: str, item_id: str, action: str, note: str | None
    ) -> Any:
        path = f"{path_of(f'admin/{collection}', item_id)}/{action}"
        return await self._connection.call(method, path, given(note=note), repeatable=True)
