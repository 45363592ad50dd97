"""Coming and going: finding a tournament by its code, joining, leaving and being removed."""

import re
from contextlib import suppress
from functools import partial

from ...contests.boards import Boards
from ...games import access
from ...games.state.live import LiveGame
from ...games.writing.commands import GameCommands
from ...protocol.errors import Refusal
from ...runtime.limits import Limits
from ...storage import Store
from . import queries, seats
from .host_actions import CODE_DIGITS, HostActions
from .live import LiveTournament
from .standings import score_in
from .store import TournamentStore


class Membership:
    """Seats and unseats players."""

    def __init__(
        self,
        store: Store,
        tournaments: TournamentStore,
        host_actions: HostActions,
        boards: Boards,
        commands: GameCommands,
        limits: Limits,
    ) -> None:
        self._store, self._tournaments, self._host_actions = store, tournaments, host_actions
        self._boards, self._commands, self._guesses = boards, commands, limits.code_guesses

    async def find(self, typed: str, address: str) -> LiveTournament:
        code = re.sub(r"[\s-]", "", typed)
        if not re.fullmatch(f"[0-9]{{{CODE_DIGITS}}}", code):
            raise Refusal("invalid", f"code: it has {CODE_DIGITS} digits.")
        # Charged first, so that guesses made at once are all counted. A right code costs nothing.
        self._guesses.take(address)
        if (tournament_id := await self._store.read(queries.id_with_code, code)) is None:
            raise Refusal("not_found", "No open tournament has this code. Check the digits.")
        self._guesses.charge(address, -1)
        return await self._tournaments.latest(tournament_id)

    async def join(self, live: LiveTournament, player_id: str) -> None:
        if live.state_of(player_id) != "playing":
            await self._tournaments.change_seat(seats.join, live.id, player_id)
        if live.document.status == "running":
            starts_at = live.document.started[-1].starts_at
            await self._boards.open(await self._board_of(live, player_id), starts_at)

    async def leave(self, live: LiveTournament, player_id: str) -> None:
        # Resigned first, since leaving may end the round, and so the board.
        if live.state_of(player_id) == "playing":
            for board in await self._board_of(live, player_id):
                await self._commands.resign(board, player_id)
        await self._tournaments.change_seat(seats.leave, live.id, player_id)

    async def remove(self, live: LiveTournament, caller_id: str, player_id: str) -> None:
        access.require_host(live.document.host_id, caller_id)
        if live.state_of(player_id) is None:
            raise Refusal("not_found", "That player is not in this tournament.")
        # Their board stays open until the round ends, in case the removal was a mistake.
        await self._tournaments.change_seat(seats.remove, live.id, player_id)

    async def restore(self, live: LiveTournament, caller_id: str, player_id: str) -> None:
        access.require_host(live.document.host_id, caller_id)
        if live.state_of(player_id) != "playing":
            await self._tournaments.change_seat(seats.restore, live.id, player_id)

    async def leave_all(self, player_id: str) -> None:
        """For a player who is deleted or banned. What they host ends with the round under way."""
        for tournament in await self._store.read(queries.unfinished_of_player, player_id):
            live = await self._tournaments.get(tournament.id)
            await self._tournaments.refresh(live)
            with suppress(Refusal):  # they may only host it
                await self.leave(live, player_id)
            await self._keep_score(live, player_id)
            if tournament.host_id == player_id:
                await self._host_actions.finish(live, player_id, at_once=False)

    async def _keep_score(self, live: LiveTournament, player_id: str) -> None:
        """Store a leaver's result now, since their board may be erased before the round ends."""
        for board in await self._board_of(live, player_id):
            await self._boards.close([board])
            score = score_in(live.document.started[live.round_of_game[board.row.id] - 1], board)
            keep = partial(seats.keep_score, game_id=board.row.id, score=score)
            await self._tournaments.change_seat(keep, live.id, player_id)

    async def _board_of(self, live: LiveTournament, player_id: str) -> list[LiveGame]:
        """Their board in the round under way, if they have one."""
        board = live.latest_boards().get(player_id)
        return await self._boards.find_all([board.game_id] if board and not board.score else [])
