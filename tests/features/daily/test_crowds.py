"""What a day's deal costs when many play it."""

import asyncio
import random
from datetime import date
from types import SimpleNamespace

import pytest

from spider_solitaire.contests.ranked_board import BOTS, PEOPLE
from spider_solitaire.features.daily import queries
from spider_solitaire.features.daily.queries import BOARD
from spider_solitaire.features.daily.service import FIRST_DAY, DailyDeals
from spider_solitaire.games import help_record
from spider_solitaire.players import queries as player_queries
from spider_solitaire.rules import numbered_deal
from spider_solitaire.runtime.calendar import Calendar
from spider_solitaire.solver import ProvenDeal, SolverUnavailable
from spider_solitaire.storage import erasure
from tests.support.cores import lifecycle
from tests.support.rows import DAY, NOW, a_game


async def test_all_who_open_a_new_day_share_one_search_and_a_failure_is_not_kept(store):
    searches = []

    async def find_deal(suits, **_):
        searches.append(suits)
        if len(searches) == 1:
            raise SolverUnavailable("busy")
        return ProvenDeal(numbered_deal(suits, len(searches)), None, "easy")

    async def once(*_):
        return "a game"

    daily = DailyDeals(
        store,
        None,
        SimpleNamespace(once=once),
        None,
        SimpleNamespace(find_deal=find_deal),
        Calendar(),
    )

    def play():
        return daily.play(date.fromisoformat(FIRST_DAY), 1, SimpleNamespace(id="ann"), None)

    with pytest.raises(SolverUnavailable):
        await play()
    assert await asyncio.gather(*(play() for _ in range(260))) == [("a game", True)] * 260
    assert len(searches) == 2


def add_winner(sql, name, time_ms, *, hinted=False, bot=False):
    player_queries.create(sql, player_queries.PlayerRow(name, name, bot, NOW, NOW), name)
    queries.begin_attempt(sql, a_game(name, owner_id=name, day=DAY), bot=bot)
    if hinted:
        help_record.note_hint(sql, name, 0)
    BOARD.rank_win(sql, name, time_ms, moves=0)


def test_a_place_is_the_leaderboards_whoever_wins_leaves_or_merges(sql):
    dice = random.Random(1)
    with sql.transaction():
        for n in range(150):
            near = dice.choice([0, 1024, 65_536, 65_536 + 1024, 2**33])
            time_ms = max(0, near + dice.randint(-20, 20))
            add_winner(sql, f"p{n}", time_ms, hinted=n % 4 == 0, bot=n % 7 == 0)
    erasure.hide_player(sql, lifecycle(), "p1")
    erasure.hide_game(sql, lifecycle(), "p2")
    sql.execute("DELETE FROM players WHERE id = 'p3'")
    BOARD.merge(sql, "p4", "p5")
    sql.execute("UPDATE daily_attempts SET hinted = TRUE WHERE game_id = 'p6'")

    boards = [BOARD.page(sql, (DAY, 1), groups, None, 999)[0] for groups in (PEOPLE, BOTS)]
    assert sum(map(len, boards)) == 146
    for board in boards:
        places = [BOARD.result_of(sql, (DAY, 1), row.player_id).place for row in board]
        assert places == list(range(1, len(board) + 1))
        assert {type(place) for place in places} == {int}


@pytest.mark.parametrize("store_location", ["sqlite"], indirect=True)
def test_the_last_place_takes_no_more_steps_with_ten_times_the_winners(sql):
    def steps_after(numbers):
        with sql.transaction():
            for n in numbers:
                add_winner(sql, f"p{n}", n * 7919 % 3_600_000)
        steps = []
        sql._connection.set_progress_handler(lambda: steps.append(1), 1)
        assert BOARD.result_of(sql, (DAY, 1), "last").place == numbers.stop + 1
        sql._connection.set_progress_handler(None, 1)
        return len(steps)

    add_winner(sql, "last", 3_600_000)
    assert steps_after(range(500)) * 1.2 > steps_after(range(500, 5000))
