"""Games as one viewer may see them: snapshots, replays, results and lists."""

from pydantic_core import to_json

from ..protocol.base import Page
from ..protocol.errors import Refusal
from ..protocol.games import GameResult, GameSummary
from ..protocol.players import Player
from ..protocol.state import GameInfo
from ..storage import Store, games, hints, stats
from ..storage.games import GameRow, Summary
from . import access, history
from .access import Rights
from .live import LiveGame
from .paging import cut_page, read_cursor
from .players import Players
from .registry import GAME_LISTED
from .timekeeper import Timekeeper
from .views import state_of
from .wallclock import now_ms

_DIFFS_PER_REPLAY_PAGE = 1000
_ON_SHOW_FOR_MS = 10 * 60 * 1000


def snapshot_json(live: LiveGame, owner: Player, rights: Rights) -> bytes:
    return to_json(
        {
            "type": "snapshot",
            "id": live.row.id,
            "version": live.timeline.version,
            "now": now_ms(),
            "state": state_of(live.view, blind=rights.blind),
            "game": _info(live.row, owner),
            "you": rights._asdict(),
        }
    )


class Showcase:
    def __init__(self, store: Store, players: Players, timekeeper: Timekeeper) -> None:
        self._store, self._players, self._timekeeper = store, players, timekeeper

    async def rights(self, live: LiveGame, player_id: str | None) -> Rights:
        contest = await access.contest_of(self._store, live.row, [player_id] if player_id else [])
        return access.rights_of(live.row, live.timeline, contest, player_id)

    async def snapshot(self, live: LiveGame, player_id: str | None) -> bytes:
        owner = await self._players.by_id(live.row.owner_id)
        return snapshot_json(live, owner, await self.rights(live, player_id))

    async def replay(self, live: LiveGame, player_id: str | None, since: int) -> bytes:
        blind, latest = (await self.rights(live, player_id)).blind, live.timeline.version
        if since > latest:
            raise Refusal("invalid", f"cursor: the game has no version beyond {latest}.")
        until = min(latest, since + _DIFFS_PER_REPLAY_PAGE)
        start, diffs = await history.stretch(self._store, live.row, since, until, blind=blind)
        return b'{"version":%d,"state":%s,"diffs":[%s],"next_cursor":%s}' % (
            since,
            to_json(start),
            b",".join(diffs),
            to_json(str(until) if until < latest else None),
        )

    async def result(self, live: LiveGame) -> GameResult:
        timeline = live.timeline
        return GameResult(
            won=timeline.phase == "won",
            time_ms=self._timekeeper.stopped(live, now_ms()).elapsed_ms,
            moves=timeline.game.moves,
            assisted=timeline.assisted,
            hints=await self._store.read(hints.taken, live.row.id),
            **(await self._store.read(stats.result, live.row.id))._asdict(),
        )

    async def set_listed(self, live: LiveGame, player_id: str, listed: bool) -> None:
        access.require_owner(live.row, player_id)
        if live.row.race_id is not None:
            raise Refusal("forbidden", "A race is listed as a whole, by its host.")
        await self._store.write(games.set_listed, live.row.id, listed, now_ms())
        self._store.bus.announce(GAME_LISTED, live.row.id, listed)

    async def games_of(
        self, player_id: str, unfinished: bool, played: bool, cursor: str | None, limit: int
    ) -> Page[GameSummary]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(
            games.of_player, player_id, unfinished, below, limit + 1, played=played
        )
        return await self._page(rows, limit)

    async def gallery(self, cursor: str | None, limit: int) -> Page[GameSummary]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(games.on_show, now_ms() - _ON_SHOW_FOR_MS, below, limit + 1)
        return await self._page(rows, limit)

    async def _page(self, rows: list[Summary], limit: int) -> Page[GameSummary]:
        rows, next_cursor = cut_page(rows, limit, lambda row: row.bookmark)
        owners = await self._players.by_ids(row.game.owner_id for row in rows)
        items = [_summary(row, owner) for row, owner in zip(rows, owners, strict=True)]
        return Page(items=items, next_cursor=next_cursor)


def _info(row: GameRow, owner: Player) -> GameInfo:
    return GameInfo(
        kind=row.kind,
        owner=owner,
        created_at=row.created_at,
        winnable=row.winnable,
        difficulty=row.difficulty,
        listed=row.listed,
        race_id=row.race_id,
        computer=row.computer,
        day=row.day,
        ranked=row.ranked,
    )


def _summary(row: Summary, owner: Player) -> GameSummary:
    return GameSummary(
        id=row.game.id,
        game=_info(row.game, owner),
        suits=row.game.suits,
        number=row.game.number,
        status="ended" if row.outcome == "resigned" else row.outcome or "playing",
        moves=row.moves,
        sets=row.sets,
        elapsed_ms=row.elapsed_ms,
        updated_at=row.updated_at,
        played_at=row.played_at,
    )
