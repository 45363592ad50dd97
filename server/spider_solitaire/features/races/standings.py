"""A race as everyone may see it: progress and places, never a card until it is over."""

from collections.abc import Sequence

from ...contests.boards import Boards, deal_hash
from ...contests.names import with_distinct_names
from ...contests.scores import DEALS_AT_START, Score, places, score_of
from ...games.state.timeline import Timeline
from ...players.service import Players
from ...protocol.base import Page
from ...protocol.races import Race, Racer, RaceSeat, RevealedDeal
from ...realtime.presence import PresenceTracker
from ...runtime.paging import cut_page, read_cursor
from ...runtime.wallclock import now_ms
from ...storage import Store
from ...storage.sql import Bookmark
from . import queries
from .document import Entrant, RaceDocument
from .play_out import computer_time_ms
from .store import time_limit_ms

# How many listed races one request looks through for those with somebody in them.
_GALLERY_SCAN = 200


def _sort_key(score: Score) -> tuple[int, int, int]:
    """Finishers by time; the rest by sets, then by cards turned."""
    return (1, -score.sets, -score.turned) if score.time_ms is None else (0, score.time_ms, 0)


def places_in(race: RaceDocument, scores: Sequence[Score]) -> list[int]:
    """Whoever has walked out of a quick race comes after all who stayed."""
    seats = zip(race.entrants, scores, strict=True)
    return places([(entrant.has_forfeited(score), *_sort_key(score)) for entrant, score in seats])


def score_in_race(timeline: Timeline, entrant: Entrant, starts_at: int) -> Score:
    time_ms = timeline.last_command_at - starts_at
    if entrant.computer is not None:
        time_ms = computer_time_ms(timeline, starts_at)
    return score_of(timeline, time_ms if timeline.phase == "won" else None)


def seat_of(race: RaceDocument, player_id: str | None) -> RaceSeat | None:
    entrant = race.entrant(player_id)
    return None if entrant is None else RaceSeat(game_id=entrant.game_id)


class Standings:
    """Works out each racer's progress and place from the boards."""

    def __init__(
        self, store: Store, boards: Boards, players: Players, presence: PresenceTracker
    ) -> None:
        self._store, self._boards = store, boards
        self._players, self._presence = players, presence

    async def score(self, race: RaceDocument, entrant: Entrant, *, latest: bool = False) -> Score:
        if entrant.final is not None:
            return entrant.final
        if race.starts_at is None:
            return Score(deals_left=DEALS_AT_START)
        if (board := await self._boards.find(entrant.game_id, latest=latest)) is None:
            return Score(status="resigned")
        return score_in_race(board.timeline, entrant, race.starts_at)

    def is_online(self, race: RaceDocument, entrant: Entrant) -> bool:
        topics = filter(None, [race.id, entrant.game_id])
        return any(entrant.player_id in self._presence.online_players(topic) for topic in topics)

    def is_empty_lobby(self, race: RaceDocument) -> bool:
        return race.status == "lobby" and not any(
            self.is_online(race, each) or each.uses_no_socket
            for each in race.entrants
            if each.computer is None
        )

    async def describe(
        self, race: RaceDocument, viewer_id: str | None = None, *, latest: bool = True
    ) -> Race:
        is_finished = race.status == "finished"
        scores = [await self.score(race, entrant, latest=latest) for entrant in race.entrants]
        # A computer's name is the server's own, and imitates nothing.
        players = with_distinct_names(
            [
                await self._players.by_id(each.player_id, public=race.listed and not each.computer)
                for each in race.entrants
            ]
        )
        has_result = is_finished and race.starts_at is not None
        racers = [
            Racer(
                player=player,
                computer=entrant.computer,
                game_id=entrant.game_id,
                online=entrant.computer is not None or self.is_online(race, entrant),
                awaited=entrant.awaited,
                rating=entrant.rating,
                rating_change=entrant.rating_change,
                standing=place,
                place=place if has_result or score.status == "won" else None,
                **score.model_dump(),
            )
            for entrant, player, score, place in zip(
                race.entrants, players, scores, places_in(race, scores), strict=True
            )
        ]
        deal = (
            RevealedDeal(salt=race.salt, layout=race.layout) if race.salt and race.layout else None
        )
        return Race(
            id=race.id,
            status=race.status,
            quick=race.quick,
            racers=racers,
            you=seat_of(race, viewer_id),
            removed_ids=race.removed_ids,
            host_id=race.host_id,
            suits=race.suits,
            spectators=race.spectators,
            hints=race.hints,
            undo=race.undo,
            time_limit_ms=time_limit_ms(race),
            difficulty=race.difficulty,
            listed=race.listed,
            created_at=race.created_at,
            starts_at=race.starts_at,
            ends_at=race.ends_at,
            now=now_ms(),
            deal_hash=deal_hash(deal.salt, deal.layout) if deal else None,
            deal=deal if is_finished else None,
            rematch_id=race.rematch_id,
        )

    async def races_of(self, player_id: str, cursor: str | None, limit: int) -> Page[Race]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(queries.of_player, player_id, below, limit + 1)
        return await self._page(*cut_page(rows, limit, _bookmark), player_id)

    async def gallery(self, viewer_id: str | None, cursor: str | None, limit: int) -> Page[Race]:
        below, _ = read_cursor(cursor)
        rows = await self._store.read(queries.listed, below, _GALLERY_SCAN + 1)
        rows, after_scan = cut_page(rows, _GALLERY_SCAN, _bookmark)
        attended = [race for race in rows if not self.is_empty_lobby(race)]
        rows, next_cursor = cut_page(attended, limit, _bookmark)
        page = await self._page(rows, next_cursor or after_scan, viewer_id)
        for race in page.items:
            shown = await self._players.for_public_list(each.player.id for each in race.racers)
            ids = {player.id for player in shown}
            race.racers = [each for each in race.racers if each.player.id in ids]
        page.items = [race for race in page.items if any(not r.computer for r in race.racers)]
        return page

    async def _page(
        self, rows: list[RaceDocument], next_cursor: str | None, viewer_id: str | None
    ) -> Page[Race]:
        items = [await self.describe(race, viewer_id, latest=False) for race in rows]
        return Page(items=items, next_cursor=next_cursor)


def _bookmark(race: RaceDocument) -> Bookmark:
    return race.created_at, race.id
