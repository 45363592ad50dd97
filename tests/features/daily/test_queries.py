import pytest

from spider_solitaire.contests.ranked_board import BOTS, PEOPLE
from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.features.daily.queries import BOARD, DealRow
from spider_solitaire.games import help_record
from spider_solitaire.games import queries as game_queries
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players.queries import PlayerRow
from spider_solitaire.storage import Conflict
from tests.support.rows import DAY, NOW, a_game

KEY = (DAY, 1)


def ranking(sql, groups=PEOPLE, by="time"):
    """Read one row to a page, so that every cursor is used."""
    rows, cursor = BOARD.page(sql, KEY, groups, None, 1, by)
    while cursor is not None:
        more, cursor = BOARD.page(sql, KEY, groups, cursor, 1, by)
        rows += more
    assert [row.place for row in rows] == list(range(1, len(rows) + 1))
    return [row.player_id for row in rows]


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
        BOARD.rank_win(sql, who, time_ms, 100)
    game_queries.finish(sql, "ann", "won", NOW)
    anns = BOARD.result_of(sql, KEY, "ann")
    assert (anns.outcome, anns.time_ms, anns.moves, anns.place) == ("won", 2**33, 100, 2)
    assert BOARD.finished_among(sql, KEY, ["bob", *map(str, range(600)), "ann"]) == {"ann"}
    assert daily_queries.days_won(sql, "ann") == [DAY]
    assert ranking(sql) == ["bob", "ann"]
    assert ranking(sql, BOTS) == []


async def test_the_board_is_read_by_time_or_by_moves_and_help_comes_last_in_both(sql, store):
    wins = {"a": (50_000, 90), "b": (70_000, 100), "c": (60_000, 120), "d": (65_000, 100)}
    for who in (*wins, "playing", "instant"):
        player_queries.create(sql, PlayerRow(who, who, False, NOW, NOW))
        daily_queries.begin_attempt(sql, a_game(who, owner_id=who, day=DAY, ranked=True), bot=False)
    help_record.note_hint_in_attempts(sql, "a", "lineage")
    for who, (time_ms, moves) in (wins | {"instant": (19_999, 100)}).items():
        BOARD.rank_win(sql, who, time_ms, moves)
    assert ranking(sql) == list("cdba")
    assert ranking(sql, by="moves") == list("dbca")
    assert ranking(sql, BOTS) == ["instant"]
    assert (await BOARD.size(store, KEY), await BOARD.size(store, KEY, only_people=True)) == (6, 5)


def test_a_later_game_is_found_by_its_cards(sql):
    game = game_queries.create(sql, a_game("later"))
    help_record.note_hint(sql, "later", 0)
    later = daily_queries.latest_unranked(sql, "ann", game.lineage, game.layout)
    assert (later.game_id, later.outcome, later.helped, later.place) == ("later", None, True, None)
