"""The top lists of racers: one for people and one for bots, at each suit count."""

from ....games.public_lists import ITEMS_PER_LIST, PublicItem
from ....players.service import Players
from ....protocol.races import TopRacer, TopRacers
from ....rules import SUIT_COUNTS
from ....storage import Store
from . import records
from .records import Record


class TopLists:
    """Reads them for players, and for a moderator's overview."""

    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players

    async def read(self, suits: int, bots: bool, limit: int, viewer_id: str | None) -> TopRacers:
        best = await self._store.read(records.best, suits, bots, limit)
        ratings = [record.rating for record in best]
        items = [await self._row(record, ratings.index(record.rating) + 1) for record in best]
        own = None
        if viewer_id is not None:
            own = await self._store.read(records.of_player, suits, bots, viewer_id)
        return TopRacers(items=items, you=await self._row(*own) if own else None)

    async def public_items(self) -> list[PublicItem]:
        return [
            PublicItem(where, [row.player.id], suits, place=row.place)
            for where, bots in (("racers", False), ("racers_bots", True))
            for suits in SUIT_COUNTS
            for row in (await self.read(suits, bots, ITEMS_PER_LIST, None)).items
        ]

    async def _row(self, record: Record, place: int | None) -> TopRacer:
        return TopRacer(
            place=place,
            player=await self._players.by_id(record.player_id, public=True),
            rating=round(record.rating),
            races=record.races,
            wins=record.wins,
        )
