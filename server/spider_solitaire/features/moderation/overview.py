"""What a moderator reads. It comes from the store, so every node gives the same answer."""

from collections.abc import Iterable, Sequence

from ...games.public_lists import Subjects
from ...players import queries as player_queries
from ...players.names import is_friendly, is_part_of_friendly, stand_in_for
from ...players.queries import PlayerRow
from ...players.service import Players
from ...protocol.base import Page
from ...protocol.moderation import (
    LogEntry,
    ModeratedGame,
    ModeratedPlayer,
    ModeratedTournament,
    PublicItem,
    PublicNow,
    Report,
    Restrictions,
)
from ...runtime.paging import cut_page, read_cursor
from ...storage import Sql, Store
from ...storage.sql import Bookmark
from . import queries, reports
from .queries import GameFacts

_SCAN_STEP = 200  # players, after which other requests get a turn


class Overview:
    """Describes reports, public lists, players, games and the log."""

    def __init__(self, store: Store, players: Players, subjects: Subjects) -> None:
        self._store, self._players, self._subjects = store, players, subjects

    async def restrictions(self, player_id: str) -> Restrictions:
        row = await self._store.read(queries.player, player_id)
        given = row.removed_name and stand_in_for(row.removed_name, row.id)
        return Restrictions(
            banned=row.banned,
            name=self._players.shown(row).name,
            name_reset=row.name == given,
            public_name=self._players.public_name(row),
        )

    async def player(self, player_id: str) -> ModeratedPlayer:
        return self._player(await self._store.read(queries.player, player_id))

    async def game(self, game_id: str) -> ModeratedGame:
        def read(sql: Sql) -> ModeratedGame:
            facts = queries.game(sql, game_id)
            return self._game(sql, facts, self._player(queries.player(sql, facts.owner_id)))

        return await self._store.read(read)

    async def tournament(self, tournament_id: str) -> ModeratedTournament:
        title = await self._store.read(reports.require_title, self._subjects, tournament_id)
        host = await self.player(title.host_id)
        return ModeratedTournament(id=tournament_id, name=title.text, host=host)

    async def find_players(
        self, text: str, only_banned: bool, cursor: str | None, limit: int
    ) -> Page[ModeratedPlayer]:
        below, _ = read_cursor(cursor)
        if text and is_part_of_friendly(text):
            rows = await self._find_by_either_name(text.lower(), only_banned, below, limit + 1)
        else:
            rows = await self._store.read(queries.find_players, text, only_banned, below, limit + 1)
        rows, next_cursor = cut_page(rows, limit, lambda row: (row.created_at, row.id))
        return Page(items=[*map(self._player, rows)], next_cursor=next_cursor)

    async def _find_by_either_name(
        self, part: str, only_banned: bool, below: Bookmark, limit: int
    ) -> list[PlayerRow]:
        """The stand-in that public lists show is not stored, so each player's is worked out."""

        def matches(row: PlayerRow) -> bool:
            # Whether the stand-in is shown at all is the slowest to tell, so that is asked last.
            return part in row.name.lower() or (
                part in stand_in_for(row.name, row.id).lower()
                and part in self._players.public_name(row).lower()
            )

        found: list[PlayerRow] = []
        while len(found) < limit and (
            rows := await self._store.read(queries.find_players, "", only_banned, below, _SCAN_STEP)
        ):
            found += filter(matches, rows)
            below = rows[-1].created_at, rows[-1].id
        return found[:limit]

    async def reports(self, cursor: str | None, limit: int) -> Page[Report]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(reports.open_subjects, below, limit + 1)
        rows, next_cursor = cut_page(rows, limit, lambda row: (row.reported_at, row.id))
        players, games = await self._store.read(
            self._look_up, [row.player_id for row in rows], [row.game_id for row in rows]
        )
        items = [
            Report(
                id=row.id,
                kind=row.kind,
                player=players[row.player_id],
                reported_name=row.name,
                game=games.get(row.game_id),
                reporters=row.reporters,
                reported_at=row.reported_at,
            )
            for row in rows
            if row.player_id in players
        ]
        return Page(items=items, next_cursor=next_cursor)

    async def public_now(self) -> PublicNow:
        public_items = [item for read in self._subjects.lists for item in await read()]
        players, games = await self._store.read(
            self._look_up,
            [player_id for each in public_items for player_id in each.player_ids],
            [each.game_id for each in public_items],
        )
        items = [
            PublicItem(
                **each._asdict(),
                players=[players[one] for one in each.player_ids if one in players],
                game=games.get(each.game_id),
            )
            for each in public_items
        ]
        return PublicNow(items=[item for item in items if item.players])

    async def log(self, cursor: str | None, limit: int) -> Page[LogEntry]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(queries.log, below, limit + 1)
        rows, next_cursor = cut_page(rows, limit, lambda row: (row.at, row.id))
        return Page(items=[LogEntry(**row._asdict()) for row in rows], next_cursor=next_cursor)

    def _look_up(
        self, sql: Sql, player_ids: Sequence[str], game_ids: Iterable[str | None]
    ) -> tuple[dict[str, ModeratedPlayer], dict[str | None, ModeratedGame]]:
        """Those that still exist, by id. The players include the games' owners."""
        rows = player_queries.by_ids(sql, player_ids) if player_ids else []
        players = {row.id: self._player(row) for row in rows}
        return players, {
            facts.id: self._game(sql, facts, players[facts.owner_id])
            for facts in queries.games(sql, [*filter(None, game_ids)])
            if facts.owner_id in players
        }

    def _player(self, row: PlayerRow) -> ModeratedPlayer:
        return ModeratedPlayer(
            **row._asdict(),
            made_up_name=is_friendly(row.name),
            public_name=self._players.public_name(row),
        )

    def _game(self, sql: Sql, facts: GameFacts, owner: ModeratedPlayer) -> ModeratedGame:
        has_result = self._subjects.has_result(sql, facts.id)
        return ModeratedGame(**facts._asdict(), owner=owner, has_result=has_result)
