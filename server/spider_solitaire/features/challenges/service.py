"""Making a challenge, taking it, and reading its board."""

from contextlib import suppress

from cachetools import TTLCache

from ...core import Core
from ...games import access
from ...games.queries import GameRow
from ...games.state.live import LiveGame
from ...protocol.base import Page
from ...protocol.challenges import Challenge, ChallengeResult, Ghost
from ...protocol.errors import Refusal
from ...protocol.players import Player
from ...runtime.identifiers import new_id
from ...runtime.paging import cut_page, read_cursor
from ...runtime.wallclock import now_ms
from ...storage import Conflict
from ...storage.sql import BrokenConstraint, Sql
from . import queries
from .ghost import ghost_of
from .queries import ChallengeRow, Result

_LARGE_BOARD, _RECOUNT_SECONDS = 500, 60


class Challenges:
    """Keeps only the sizes of large boards in memory, which are slow to count."""

    def __init__(self, core: Core) -> None:
        self._store, self._games = core.store, core.games
        self._players, self._signer = core.players, core.signer
        self._large_sizes: TTLCache[str, int] = TTLCache(1000, _RECOUNT_SECONDS)

    async def create(self, won: LiveGame, player_id: str) -> tuple[Challenge, bool]:
        """A game's one challenge, and whether it is new."""
        access.require_challenging(won, player_id)
        # It follows from the game, so a link that was sent works again after a restored backup.
        challenge_id = await self._signer.sign("challenge", won.row.id)
        is_new = False
        if await self._store.read(queries.load, challenge_id) is None:
            timeline, ghost = won.timeline, await ghost_of(self._store, won)
            # Another request made it meanwhile, or the game was deleted.
            with suppress(Conflict, BrokenConstraint):
                await self._store.write(
                    queries.create,
                    ChallengeRow(challenge_id, now_ms(), won.row),
                    ghost.model_dump_json(),
                    timeline.clock.elapsed_ms,
                    helped=timeline.assisted or timeline.shared,
                )
                is_new = True
        return await self.describe(challenge_id, player_id), is_new

    async def take(self, challenge_id: str, player_id: str) -> tuple[LiveGame, bool]:
        """The player's one game on this board, and whether it is new."""
        source, is_new = (await self._load(challenge_id)).game, False
        # With no number, which would give away every card.
        row = GameRow(
            id=new_id(),
            owner_id=player_id,
            kind="challenge",
            suits=source.suits,
            layout=source.layout,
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

        async def placed(result: Result) -> ChallengeResult:
            place = await self._store.read(queries.place_of, challenge_id, result)
            player = await self._players.by_id(result.player_id, public=True)
            return _shown(challenge, result, player, place, own)

        return Challenge(
            id=challenge_id,
            suits=challenge.game.suits,
            difficulty=challenge.game.difficulty,
            created_at=challenge.created_at,
            players=await self._board_size(challenge_id),
            challenger=await placed(first),
            you=own and await placed(own),
        )

    async def board(
        self, challenge_id: str, viewer_id: str | None, cursor: str | None, limit: int
    ) -> Page[ChallengeResult]:
        above, ahead = read_cursor(cursor, first=(-1, ""))
        challenge = await self._load(challenge_id)
        own = await self._result_of(challenge_id, viewer_id)
        rows = await self._store.read(queries.board, challenge_id, above, limit + 1)
        rows, next_cursor = cut_page(rows, limit, lambda row: (*row.bookmark, ahead + limit))
        players = await self._players.by_ids((row.player_id for row in rows), public=True)
        items = [
            _shown(challenge, row, player, place, own)
            for place, (row, player) in enumerate(zip(rows, players, strict=True), start=ahead + 1)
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

    def has_result(self, sql: Sql, game_id: str) -> bool:
        return queries.has_win(sql, game_id)

    def review(self, sql: Sql, player_id: str) -> None:
        """The board's queries read bans and strikes themselves."""

    async def _load(self, challenge_id: str) -> ChallengeRow:
        if (challenge := await self._store.read(queries.load, challenge_id)) is None:
            raise _not_found()
        return challenge

    async def _board_size(self, challenge_id: str) -> int:
        if (size := self._large_sizes.get(challenge_id)) is None:
            size = await self._store.read(queries.count_up_to, challenge_id)
            if size > _LARGE_BOARD:
                self._large_sizes[challenge_id] = size
        return size

    async def _result_of(self, challenge_id: str, player_id: str | None) -> Result | None:
        if player_id is None:
            return None
        return await self._store.read(queries.result_of, challenge_id, player_id)


def _not_found() -> Refusal:
    return Refusal("not_found", "There is no such challenge. Its challenger may have been deleted.")


def _shown(
    challenge: ChallengeRow, result: Result, player: Player, place: int | None, own: Result | None
) -> ChallengeResult:
    # The challenger's game is an ordinary one, whose id opens its cards and moves to anybody.
    may_open = own is not None and (own.outcome is not None or own.game_id == result.game_id)
    is_won = result.outcome == "won"
    return ChallengeResult(
        player=player,
        is_challenger=result.game_id == challenge.game.id,
        status="ended" if result.outcome == "resigned" else result.outcome or "playing",
        place=place if is_won else None,
        time_ms=result.elapsed_ms if is_won else None,
        moves=result.moves,
        sets=result.sets,
        helped=result.helped,
        game_id=result.game_id if may_open else None,
    )
