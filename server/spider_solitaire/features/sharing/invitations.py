"""A shared board: the owner invites partners, and can send them all away again."""

from functools import partial

from ...games import access
from ...games.state.change import Change
from ...games.state.live import LiveGame
from ...games.writing.writer import GameWriter
from ...players.service import Players
from ...protocol.errors import Refusal
from ...protocol.games import Invitation
from ...protocol.sharing import InvitationCheck, InvitationStatus
from ...runtime.identifiers import digest, new_id
from ...runtime.wallclock import now_ms
from ...settings import Settings
from ...storage import Sql, Store
from . import queries

_MAX_INVITATIONS = 100


class Invitations:
    """Makes and withdraws invitations, and seats those who accept."""

    def __init__(
        self, store: Store, players: Players, writer: GameWriter, settings: Settings
    ) -> None:
        self._store, self._writer, self._max_partners = store, writer, settings.max_partners
        self._players = players

    async def invite(self, live: LiveGame, player_id: str) -> Invitation:
        """Only hashes are kept, so each device that asks gets a code of its own. All stay valid."""
        access.require_inviting(live, player_id)
        code = new_id()

        def add(sql: Sql) -> bool:
            if has_room := queries.count_invitations(sql, live.row.id) < _MAX_INVITATIONS:
                queries.invite(sql, live.row.id, digest(code))
            return has_room

        if not await self._store.write(add):
            detail = f"A board takes {_MAX_INVITATIONS} invitations. Reuse one, or withdraw them."
            raise Refusal("too_large", detail)
        return Invitation(code=code)

    async def withdraw(self, live: LiveGame, player_id: str) -> None:
        access.require_inviting(live, player_id)
        with live.held():
            await self._store.write(queries.withdraw, live.row.id)
            change = Change(
                "unshare", player_id, effect=partial(queries.unseat_partners, game=live.row)
            )
            await self._writer.record(live, lambda: change if live.timeline.partners else None)

    async def check(self, live: LiveGame, code: str) -> InvitationCheck:
        if not await self._store.read(queries.is_invited, live.row.id, digest(code)):
            return InvitationCheck(status="withdrawn")
        return InvitationCheck(status=self._vacancy(live, await self._deleted_partners(live)))

    async def join(self, live: LiveGame, player_id: str, code: str) -> None:
        await self.seat(live, player_id, digest(code))

    async def seat(self, live: LiveGame, player_id: str, code_hash: str) -> None:
        if access.plays(live, player_id):
            return
        game_id = live.row.id

        def decide() -> Change | None:
            if access.plays(live, player_id):
                return None
            vacancy = self._vacancy(live, deleted)
            if vacancy == "game_over":
                raise Refusal("game_over", "This game is over. You can watch its replay.")
            if vacancy == "board_full":
                raise Refusal("board_full", f"A board takes {self._max_partners} partners at most.")
            seat = partial(
                queries.seat_partner,
                game=live.row,
                player_id=player_id,
                code_hash=code_hash,
                now=now_ms(),
            )
            return Change("join", player_id, effect=seat)

        with live.held():
            if not await self._store.read(queries.is_invited, game_id, code_hash):
                raise Refusal("forbidden", "This invitation is not valid. Ask for a new one.")
            deleted = await self._deleted_partners(live)
            await self._writer.record(live, decide)

    async def _deleted_partners(self, live: LiveGame) -> set[str]:
        """The log still names them, but they hold no seat."""
        partners = await self._players.by_ids(live.timeline.partners)
        return {partner.id for partner in partners if not partner.name}

    def _vacancy(self, live: LiveGame, deleted: set[str]) -> InvitationStatus:
        if live.timeline.is_over:
            return "game_over"
        is_full = len(set(live.timeline.partners) - deleted) >= self._max_partners
        return "board_full" if is_full else "open"
