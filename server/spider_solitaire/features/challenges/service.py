"""Making a challenge, taking it, and reading its board."""

from contextlib import suppress

from ...contests.ranked_board import Group, Result
from ...core import Core
from ...games import access, help_record
from ...games.queries import GameRow
from ...games.state.live import LiveGame
from ...protocol.base import Page
from ...protocol.challenges import Challenge, ChallengeResult, Ghost
from ...protocol.errors import Refusal
from ...protocol.players import Player
from ...rules import layout_text
from ...runtime.identifiers import new_id
from ...runtime.paging import cut_page, read_cursor
from ...runtime.wallclock import now_ms
from ...storage import Conflict
from ...storage.sql import BrokenConstraint
from . import queries
from .ghost import ghost_of
from .queries import BOARD, ChallengeRow


class Challenges:
    """Makes challenges, seats those who take them, and describes their boards."""

    def __init__(self, core: Core) -> None:
        self._store, self._games = core.store, core.games
        self._players, self._signer = core.players, core.signer

    async def create(self, won: LiveGame, player_id: str) -> tuple[Challenge, bool]:
        """A game's one challenge, and whether it is new."""
        access.require_challenging(won, player_id)
        # It follows from the game, so a link that was sent works again after a restored backup.
        challenge_id = await self._signer.sign("challenge", won.row.id)
        is_new = False
        if await self._store.read(queries.load, challenge_id) is None:
            if (await self._store.read(help_record.of_game, won.row.id)).elsewhere:
                detail = "A challenge needs a game that you played here from its start."
                raise Refusal("forbidden", detail)
            timeline, ghost = won.timeline, await ghost_of(self._store, won)
            # Another request made it meanwhile, or the game was deleted.
            with suppress(Conflict, BrokenConstraint):
                await self._store.write(
                    queries.create,
                    ChallengeRow(challenge_id, now_ms(), won.row),
                    ghost.model_dump_json(),
                    timeline.clock.elapsed_ms,
                    timeline.game.moves,
                )
                is_new = True
        return await self.describe(challenge_id, player_id), is_new

    async def take(self, challenge_id: str, player_id: str) -> tuple[LiveGame, bool]:
        """The player's one game on this board, and whether it is new."""
        source, is_new = (await self._load(challenge_id)).game, False
        # The row holds the cards as first guessed, and the challenger may have corrected some.
        start = (await self._games.latest(source.id)).start if source.guessed else None
        # With no number, which would give away every card.
        row = GameRow(
            id=new_id(),
            owner_id=player_id,
            kind="challenge",
            suits=source.suits,
            layout=source.layout if start is None else layout_text(start),
            lineage=source.lineage,
            created_at=now_ms(),
            winnable=source.winnable,
            difficulty=source.difficulty,
            challenge_id=challenge_id,
        )
        # The player is on the board already, or the challenge was deleted meanwhile.
        with suppress(Conflict, BrokenConstraint):
            await self._store.write(queries.begin_attempt, challenge_id, row)
            is_new = True
        if (own := await self._result_of(challenge_id, player_id)) is None:
            raise _not_found()
        return await self._games.latest(own.game_id), is_new

    async def describe(self, challenge_id: str, viewer_id: str | None) -> Challenge:
        challenge = await self._load(challenge_id)
        first = await self._result_of(challenge_id, challenge.game.owner_id)
        if first is None:
            raise _not_found()
        own = await self._result_of(challenge_id, viewer_id)

        async def named(result: Result) -> ChallengeResult:
            player = await self._players.by_id(result.player_id, public=True)
            return _shown(challenge, result, player, own)

        return Challenge(
            id=challenge_id,
            suits=challenge.game.suits,
            difficulty=challenge.game.difficulty,
            created_at=challenge.created_at,
            players=await BOARD.size(self._store, (challenge_id,)),
            challenger=await named(first),
            you=own and await named(own),
        )

    async def board(
        self, challenge_id: str, viewer_id: str | None, cursor: str | None, limit: int
    ) -> Page[ChallengeResult]:
        challenge = await self._load(challenge_id)
        own = await self._result_of(challenge_id, viewer_id)
        rows, next_cursor = await self._store.read(
            BOARD.page, (challenge_id,), list(Group), cursor, limit
        )
        players = await self._players.by_ids((row.player_id for row in rows), public=True)
        items = [
            _shown(challenge, row, player, own) for row, player in zip(rows, players, strict=True)
        ]
        return Page(items=items, next_cursor=next_cursor)

    async def ghost(self, challenge_id: str) -> Ghost:
        if (stored := await self._store.read(queries.ghost, challenge_id)) is None:
            raise _not_found()
        return Ghost.model_validate_json(stored)

    async def of_player(self, player_id: str, cursor: str | None, limit: int) -> Page[Challenge]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(queries.of_player, player_id, below, limit + 1)
        rows, next_cursor = cut_page(rows, limit, lambda row: row)
        items = []
        for _, challenge_id in rows:
            with suppress(Refusal):  # deleted since
                items.append(await self.describe(challenge_id, player_id))
        return Page(items=items, next_cursor=next_cursor)

    async def _load(self, challenge_id: str) -> ChallengeRow:
        if (challenge := await self._store.read(queries.load, challenge_id)) is None:
            raise _not_found()
        return challenge

    async def _result_of(self, challenge_id: str, player_id: str | None) -> Result | None:
        if player_id is None:
            return None
        return await self._store.read(BOARD.result_of, (challenge_id,), player_id)


def _not_found() -> Refusal:
    return Refusal("not_found", "There is no such challenge. Its challenger may have been deleted.")


def _shown(
    challenge: ChallengeRow, result: Result, player: Player, own: Result | None
) -> ChallengeResult:
    # The challenger's game is an ordinary one, whose id opens its cards and moves to anybody.
    may_open = own is not None and (own.outcome is not None or own.game_id == result.game_id)
    is_won = result.outcome == "won"
    return ChallengeResult(
        player=player,
        is_challenger=result.game_id == challenge.game.id,
        status="ended" if result.outcome == "resigned" else result.outcome or "playing",
        place=result.place,
        time_ms=result.time_ms if is_won else None,
        moves=result.moves,
        sets=result.sets,
        helped=is_won and result.helped,
        help=result.help,
        too_fast=result.too_fast,
        game_id=result.game_id if may_open else None,
    )
