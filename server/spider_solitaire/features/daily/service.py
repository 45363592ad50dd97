"""The daily deal: one secret, proven deal for each suit count and day."""

import asyncio
from collections.abc import Container
from datetime import date

from ...contests.ranked_board import BOTS, PEOPLE, Order, Result
from ...games.public_lists import ITEMS_PER_LIST, PublicItem
from ...games.starting.creation import GameCreator, new_row
from ...games.state.live import LiveGame
from ...games.writing.cache import GameCache
from ...players.bans import require_not_banned
from ...players.service import Players
from ...protocol.base import Page
from ...protocol.daily import Daily, DailyAttempt, DailyDeal, DailyWin, LeaderboardEntry
from ...protocol.errors import Refusal
from ...protocol.players import Player
from ...rules import SUIT_COUNTS, SuitCount, layout_text, position_from_layout
from ...runtime.calendar import Calendar, shift_day
from ...runtime.wallclock import now_ms
from ...solver import SolverPool
from ...storage import Conflict, Store
from . import queries
from .queries import BOARD, DealRow

# A past day's deal is made when first asked for, so the past needs a beginning.
FIRST_DAY = "2026-01-01"


class DailyDeals:
    """Makes each day's deals, and keeps the attempts, the leaderboards and the streaks."""

    def __init__(
        self,
        store: Store,
        games: GameCache,
        creator: GameCreator,
        players: Players,
        solver: SolverPool,
        calendar: Calendar,
    ) -> None:
        self._store, self._games, self._creator = store, games, creator
        self._players, self._solver, self._calendar = players, solver, calendar
        self._finding: dict[tuple[str, SuitCount], asyncio.Task[DealRow]] = {}

    async def overview(self, asked: date | None, player_id: str | None) -> Daily:
        now = now_ms()
        today = self._calendar.day_of(now)
        day = today if asked is None else self.existing_day(asked)
        attempts, unranked, days_won, wins = {}, {}, [], []
        if player_id is not None:
            attempts = await self._attempts(player_id, day)
            if day != today:
                unranked = await self._unranked(player_id, day)
            days_won = await self._store.read(queries.days_won, player_id)
            wins = await self._store.read(queries.wins_in_month, player_id, day)
        current, best = streaks(days_won, today, self._calendar.short_days())
        return Daily(
            day=day,
            today=today,
            ends_at=self._calendar.end_of(day),
            now=now,
            deals=[
                DailyDeal(
                    suits=n,
                    attempt=_described(attempts.get(n)),
                    unranked=_described(unranked.get(n)),
                )
                for n in SUIT_COUNTS
            ],
            current_streak=current,
            best_streak=best,
            month_wins=[DailyWin(day=d, suits=n, on_the_day=timely) for d, n, timely in wins],
        )

    async def play(
        self, asked: date, suits: SuitCount, player: Player, keyed_id: str | None
    ) -> tuple[LiveGame, bool]:
        """The game to play, and whether it is new. Today allows each player one."""
        day = self.existing_day(asked)
        if day == self._calendar.today():
            await self._store.read(require_not_banned, player.id)
        deal = await self.deal(day, suits)
        row = new_row(player.id, "daily", position_from_layout(deal.layout))
        row = row._replace(day=day, winnable=True, difficulty=deal.difficulty)
        if day != self._calendar.day_of(row.created_at):
            game = await self._creator.once(
                keyed_id, lambda game_id: self._creator.open(row._replace(id=game_id))
            )
            return game, True
        try:
            await self._store.write(queries.begin_attempt, row._replace(ranked=True), player.bot)
        except Conflict:
            if attempt := (await self._attempts(player.id, day)).get(suits):
                return await self._games.latest(attempt.game_id), False
            raise
        return await self._games.get(row.id), True

    async def leaderboard(
        self,
        asked: date,
        suits: SuitCount,
        bots: bool,
        cursor: str | None,
        limit: int,
        by: Order = "time",
    ) -> Page[LeaderboardEntry]:
        key, groups = (self.existing_day(asked), suits), BOTS if bots else PEOPLE
        rows, next_cursor = await self._store.read(BOARD.page, key, groups, cursor, limit, by)
        players = await self._players.by_ids((row.player_id for row in rows), public=True)
        items = [
            LeaderboardEntry(player=player, hinted=row.helped, **row._asdict())
            for row, player in zip(rows, players, strict=True)
        ]
        return Page(items=items, next_cursor=next_cursor)

    async def public_items(self) -> list[PublicItem]:
        today = date.fromisoformat(self._calendar.today())
        return [
            PublicItem(where, [entry.player.id], suits, entry.game_id, place=entry.place)
            for where, bots in (("daily", False), ("daily_bots", True))
            for suits in SUIT_COUNTS
            for entry in (await self.leaderboard(today, suits, bots, None, ITEMS_PER_LIST)).items
        ]

    def existing_day(self, asked: date) -> str:
        day, today = asked.isoformat(), self._calendar.today()
        if not min(FIRST_DAY, today) <= day <= today:
            raise Refusal("not_found", f"Daily deals run from {FIRST_DAY} to today, {today}.")
        return day

    async def _attempts(self, player_id: str, day: str) -> dict[SuitCount, Result | None]:
        return await self._store.read(
            lambda sql: {n: BOARD.result_of(sql, (day, n), player_id) for n in SUIT_COUNTS}
        )

    async def _unranked(self, player_id: str, day: str) -> dict[SuitCount, Result | None]:
        """Found by their cards, so that a game begun with "the same deal again" is included."""
        found = {}
        for suits in SUIT_COUNTS:
            if deal := await self._store.read(queries.deal, day, suits):
                row = new_row(player_id, "daily", position_from_layout(deal.layout))
                found[suits] = await self._store.read(
                    queries.latest_unranked, player_id, row.lineage, row.layout
                )
        return found

    async def deal(self, day: str, suits: SuitCount) -> DealRow:
        """All who ask at once share one search."""
        if (finding := self._finding.get((day, suits))) is None:
            finding = self._finding[day, suits] = asyncio.create_task(self._find_deal(day, suits))
            finding.add_done_callback(lambda _: self._finding.pop((day, suits)))
        return await asyncio.shield(finding)

    async def _find_deal(self, day: str, suits: SuitCount) -> DealRow:
        if deal := await self._store.read(queries.deal, day, suits):
            return deal
        proven = await self._solver.find_deal(suits, difficulty=None, secret=True, background=False)
        proposal = DealRow(day, suits, layout_text(proven.position), proven.difficulty)
        return await self._store.write(queries.propose_deal, proposal)


def streaks(days_won: list[str], today: str, excused: Container[str] = ()) -> tuple[int, int]:
    """The current and the best run of days, from days in order.

    Today may still be to come, and missing an excused day does not end a run.
    """
    run = best = 0
    last_chance = ""  # the last day on which a win continues the run
    for day in days_won:
        run = run + 1 if day <= last_chance else 1
        best, last_chance = max(best, run), shift_day(day, 1)
        while last_chance in excused:
            last_chance = shift_day(last_chance, 1)
    return run if today <= last_chance else 0, best


def _described(attempt: Result | None) -> DailyAttempt | None:
    if attempt is None:
        return None
    status = "ended" if attempt.outcome == "resigned" else attempt.outcome or "playing"
    # A win after the day's end has no place, but still has its time and its moves.
    so_far = {} if attempt.outcome == "won" else {"time_ms": None, "moves": None}
    return DailyAttempt(status=status, hinted=attempt.helped, **attempt._asdict() | so_far)
