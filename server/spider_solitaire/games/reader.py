"""Games as one viewer may see them."""

from pydantic_core import to_json

from ..players.service import Players
from ..protocol.base import Page
from ..protocol.errors import Refusal
from ..protocol.games import GameResult, GameSummary
from ..protocol.players import Player
from ..protocol.state import GameInfo, Viewer
from ..runtime.paging import cut_page, read_cursor
from ..runtime.wallclock import now_ms
from ..storage import Store
from . import access, help_record, queries
from .queries import GameRow, Summary
from .state import history
from .state.encoding import replay_json, state_of
from .state.live import LiveGame
from .state.modes import Mode, Modes
from .writing import counting
from .writing.clock import GameClocks

_DIFFS_PER_REPLAY_PAGE = 1000


class GameReader:
    """Makes snapshots, replays, results and lists of games."""

    def __init__(self, store: Store, players: Players, modes: Modes, clocks: GameClocks) -> None:
        self._store, self._players, self._modes, self._clocks = store, players, modes, clocks

    async def snapshot(self, live: LiveGame, player_id: str | None) -> bytes:
        owner = await self._players.by_id(live.row.owner_id, public=live.row.is_public)
        return snapshot_json(live, owner, await access.rights(live, player_id))

    async def replay(self, live: LiveGame, player_id: str | None, since: int) -> bytes:
        blind, latest = (await access.rights(live, player_id)).blind, live.timeline.version
        if since > latest:
            raise Refusal("invalid", f"cursor: the game has no version beyond {latest}.")
        until = min(latest, since + _DIFFS_PER_REPLAY_PAGE)
        start, diffs = await history.stretch(self._store, live, since, until, blind=blind)
        return replay_json(since, start, diffs, str(until) if until < latest else None)

    async def result(self, live: LiveGame) -> GameResult:
        timeline, record = live.timeline, await self._store.read(help_record.of_game, live.row.id)
        return GameResult(
            won=timeline.phase == "won",
            time_ms=self._clocks.elapsed_ms(live, now_ms()),
            moves=timeline.game.moves,
            undos=timeline.game.undos,
            assisted=record.solver,
            hints=record.hints,
            help=record,
            **(await self._store.read(counting.result, live.row.id))._asdict(),
        )

    async def games_of(
        self, player_id: str, unfinished: bool, played: bool, cursor: str | None, limit: int
    ) -> Page[GameSummary]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(
            queries.of_player, player_id, unfinished, below, limit + 1, played=played
        )
        return await self.page(rows, limit)

    async def page(
        self, rows: list[Summary], limit: int, *, public: bool = False
    ) -> Page[GameSummary]:
        """`rows` were read with a limit of one more."""
        rows, next_cursor = cut_page(rows, limit, lambda row: row.bookmark)
        owners = await self._players.by_ids((row.game.owner_id for row in rows), public=public)
        items = [self._summary(row, owner) for row, owner in zip(rows, owners, strict=True)]
        return Page(items=items, next_cursor=next_cursor)

    def _summary(self, row: Summary, owner: Player) -> GameSummary:
        return GameSummary(
            id=row.game.id,
            game=info_of(row.game, self._modes.of(row.game), owner),
            suits=row.game.suits,
            number=row.game.number,
            status="ended" if row.outcome == "resigned" else row.outcome or "playing",
            moves=row.moves,
            sets=row.sets,
            elapsed_ms=row.elapsed_ms,
            updated_at=row.updated_at,
            played_at=row.played_at,
            hints=row.help.hints if row.help else None,
            help=row.help,
            clean=row.clean,
        )


def snapshot_json(live: LiveGame, owner: Player, rights: Viewer) -> bytes:
    return to_json(
        {
            "type": "snapshot",
            "id": live.row.id,
            "version": live.timeline.version,
            "now": now_ms(),
            "state": state_of(live.view, blind=rights.blind),
            "game": info_of(live.row, live.mode, owner),
            "you": rights,
        }
    )


def info_of(row: GameRow, mode: Mode, owner: Player) -> GameInfo:
    return GameInfo(
        kind=row.kind,
        solo=mode.is_solo,
        owner=owner,
        created_at=row.created_at,
        winnable=row.winnable,
        difficulty=row.difficulty,
        listed=row.listed,
        race_id=row.race_id,
        computer=row.computer,
        day=row.day,
        ranked=row.ranked,
        undo=not row.no_undo,
        tournament_id=row.tournament_id,
        challenge_id=row.challenge_id,
    )
