import pytest

from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.features.daily.queries import DealRow
from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.writing import hint_queries
from spider_solitaire.storage import Conflict
from tests.support.rows import DAY, NOW, a_game, an_entry


def test_the_daily_deal_has_one_layout_one_attempt_each_and_a_ranking(sql):
    first = DealRow(DAY, 1, "first", None)
    assert daily_queries.propose_deal(sql, first) == first
    assert daily_queries.propose_deal(sql, first._replace(layout="second")) == first
    for who in ("ann", "bob"):
        daily_queries.begin_attempt(sql, a_game(who, owner_id=who, day=DAY), bot=False)
    with pytest.raises(Conflict), sql.transaction():
        daily_queries.begin_attempt(sql, a_game("again", day=DAY), bot=False)
    assert game_queries.load(sql, "again") is None
    for who, time_ms in (("ann", 2**33), ("bob", 70_000)):
        daily_queries.rank_win(sql, an_entry(100, who, elapsed_ms=time_ms))
    game_queries.finish(sql, "ann", "won", NOW)
    assert daily_queries.attempts(sql, "ann", DAY) == [
        (1, "ann", "won", 2**33, 100, 2, False, False, False)
    ]
    assert daily_queries.finished_among(sql, DAY, 1, ["bob", *map(str, range(600)), "ann"]) == {
        "ann"
    }
    assert daily_queries.days_won(sql, "ann") == [DAY]
    assert [
        row.player_id for row in daily_queries.leaderboard(sql, DAY, 1, False, (-1, ""), 9)
    ] == [
        "bob",
        "ann",
    ]
    assert daily_queries.leaderboard(sql, DAY, 1, False, (70_000, "bob"), 9) == [
        ("ann", "ann", 2**33, 100, False)
    ]
    assert daily_queries.leaderboard(sql, DAY, 1, True, (-1, ""), 9) == []


def test_a_hinted_attempt_ranks_last_and_a_later_game_is_found_by_its_cards(sql):
    for who, time_ms in (("ann", 50_000), ("bob", 70_000)):
        game = a_game(who, owner_id=who, day=DAY, ranked=True)
        daily_queries.begin_attempt(sql, game, bot=False)
        daily_queries.rank_win(sql, an_entry(100, who, elapsed_ms=time_ms))
    daily_queries.mark_hinted(sql, "ann", game)
    bob, ann = daily_queries.leaderboard(sql, DAY, 1, False, (-1, ""), 9)
    assert (bob.hinted, ann.hinted, daily_queries.attempts(sql, "ann", DAY)[0].place) == (
        False,
        True,
        2,
    )
    assert daily_queries.leaderboard(sql, DAY, 1, False, bob.bookmark, 9) == [ann]
    assert daily_queries.leaderboard(sql, DAY, 1, False, ann.bookmark, 9) == []
    game_queries.create(sql, a_game("later"))
    hint_queries.count(sql, "later", 0)
    later = daily_queries.latest_unranked(sql, "ann", game.lineage, game.layout)
    assert later == (1, "later", None, None, None, None, True, False, False)
