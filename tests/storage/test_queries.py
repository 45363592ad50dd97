"""Every query, on both databases."""

from contextlib import closing

import pytest

from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.features.daily.queries import DealRow
from spider_solitaire.features.races import queries as race_queries
from spider_solitaire.features.races.document import Entrant, RaceDocument
from spider_solitaire.features.races.queries import Additions
from spider_solitaire.features.sharing import queries as sharing_queries
from spider_solitaire.games import counting, hint_queries
from spider_solitaire.games import queries as game_queries
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players.queries import PlayerRow
from spider_solitaire.storage import Conflict, erasure, log, uptime
from tests.support.rows import NOW, a_game, an_entry

NEWEST = (10**15, "")
DAY = "2026-03-01"


@pytest.fixture
def sql(store):
    with closing(store.connect()) as connection:
        for name in ("ann", "bob"):
            player_queries.create(
                connection, PlayerRow(name, name, False, NOW, NOW), f"{name}'s hash"
            )
        yield connection


def a_race(race_id="r", **fields):
    entrants = [Entrant(player_id="ann"), Entrant(player_id="bob")]
    options = {"suits": 1, "spectators": "open", "hints": False, "listed": True}
    return RaceDocument(
        **{"id": race_id, "created_at": NOW, "host_id": "ann", "entrants": entrants} | fields,
        **options | {"time_limit_ms": None, "difficulty": None},
    )


def test_values_come_back_as_they_went_in_with_their_types(sql):
    awkward = "Ёж 🕷 '; -- %s ? \\ \"\n"
    game = a_game(number=str(2**63), winnable=True, difficulty="hard", day=DAY)
    entry = an_entry(1, kind="move", command_id=awkward, source=0, target=9, cards=13)
    game_queries.create(sql, game)
    log.append(sql, entry)
    player_queries.rename(sql, "ann", awkward)
    assert repr(game_queries.load(sql, game.id)) == repr(game)
    assert repr(log.after(sql, game.id, 0, 10)) == repr([entry])
    assert player_queries.by_token(sql, "ann's hash") == PlayerRow("ann", awkward, False, NOW, NOW)
    assert game_queries.load(sql, "G") is player_queries.by_token(sql, "ANN'S HASH") is None


def test_a_batch_says_which_versions_were_free_and_keeps_the_others(sql):
    for game_id in "abc":
        game_queries.create(sql, a_game(game_id))
    log.append(sql, an_entry(1, "b", command_id="first"))
    batch = [an_entry(1, "c"), an_entry(1, "b"), an_entry(1, "gone"), an_entry(1, "a")]
    assert log.append_each(sql, batch) == [True, False, False, True]
    assert log.after(sql, "b", 0, 10)[0].command_id == "first"
    assert game_queries.latest_versions(sql, ["a", "gone"]) == {"a": (1, False)}


def test_lists_of_games_page_in_the_same_order_when_times_tie(sql):
    ids = ["b", "A", "a", "B", "0", "z"]
    for game_id in ids:
        game_queries.create(sql, a_game(game_id, listed=True))
    log.append_each(sql, [an_entry(1, "z"), an_entry(2, "z", at=NOW + 9)])
    game_queries.finish(sql, "0", "won", NOW)

    def pages(read):
        below = NEWEST
        while page := read(below):
            yield from (row.game.id for row in page)
            below = page[-1].bookmark

    assert list(pages(lambda below: game_queries.of_player(sql, "ann", False, below, 2))) == list(
        "zbaBA0"
    )
    assert list(pages(lambda below: game_queries.of_player(sql, "ann", True, below, 4))) == list(
        "zbaBA"
    )
    assert list(pages(lambda below: game_queries.on_show(sql, 0, below, 2))) == list("zbaBA")
    game_queries.note_activity(sql, "z", NOW + 60_000)
    [active] = game_queries.on_show(sql, NOW + 60_000, NEWEST, 9)
    assert (active.game.id, active.moves, active.updated_at) == ("z", 2, NOW + 9)


def test_a_partner_is_seated_only_by_a_standing_invitation(sql):
    game = game_queries.create(sql, a_game())
    sharing_queries.invite(sql, game.id, "new")
    with pytest.raises(Conflict):
        sharing_queries.seat_partner(sql, game.id, "bob", "old", NOW)
    sharing_queries.seat_partner(sql, game.id, "bob", "new", NOW)
    assert len(game_queries.of_player(sql, "bob", False, NEWEST, 9)) == 1
    game_queries.unseat_partners(sql, game)
    assert [len(game_queries.of_player(sql, who, False, NEWEST, 9)) for who in ("ann", "bob")] == [
        1,
        0,
    ]


def test_statistics_keep_streaks_and_records_but_none_from_an_assisted_game(sql):
    def win(game_id, time_ms, moves):
        game = game_queries.create(sql, a_game(game_id, lineage=game_id))
        counting.count_played(sql, game)
        counting.count_won(sql, game, an_entry(moves, elapsed_ms=time_ms))
        return tuple(counting.result(sql, game_id))

    assert win("a", 500, 120) == (True, True, True)
    assert win("b", 400, 130) == (True, True, False)
    assert (
        game_queries.mark_assisted(sql, "ann", "c")
        == game_queries.mark_assisted(sql, "ann", "c")
        == []
    )
    assert win("c", 1, 1) == (True, False, False)
    counting.count_played(sql, shared := game_queries.create(sql, a_game("d")))
    counting.uncount(sql, shared)
    counting.uncount(sql, shared)
    assert counting.of_player(sql, "ann") == [(1, 3, 3, 400, 120, 3, 3)]
    counting.count_played(sql, given_up := game_queries.create(sql, a_game("e")))
    counting.count_given_up(sql, given_up)
    assert counting.of_player(sql, "ann") == [(1, 4, 3, 400, 120, 0, 3)]


def test_a_transfer_code_works_once_and_only_the_latest_and_only_in_time(sql):
    player_queries.offer_transfer(sql, "ann", "old", NOW + 10)
    player_queries.offer_transfer(sql, "ann", "new", NOW + 10)
    assert player_queries.redeem_transfer(sql, "old", "t1", NOW) is None
    assert player_queries.redeem_transfer(sql, "new", "t2", NOW + 10) is None
    assert player_queries.redeem_transfer(sql, "new", "t3", NOW).id == "ann"
    assert player_queries.redeem_transfer(sql, "new", "t4", NOW) is None


def test_the_daily_deal_has_one_layout_one_attempt_each_and_a_ranking(sql):
    first = DealRow(DAY, 1, "first", None)
    assert daily_queries.propose_deal(sql, first) == first
    assert daily_queries.propose_deal(sql, first._replace(layout="second")) == first
    for who in ("ann", "bob"):
        daily_queries.begin_attempt(sql, a_game(who, owner_id=who, day=DAY), bot=False)
    with pytest.raises(Conflict), sql.transaction():
        daily_queries.begin_attempt(sql, a_game("again", day=DAY), bot=False)
    assert game_queries.load(sql, "again") is None
    for who, time_ms in (("ann", 2**33), ("bob", 70)):
        daily_queries.rank_win(sql, an_entry(100, who, elapsed_ms=time_ms))
    game_queries.finish(sql, "ann", "won", NOW)
    assert daily_queries.attempts(sql, "ann", DAY) == [(1, "ann", "won", 2**33, 100, 2, False)]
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
    assert daily_queries.leaderboard(sql, DAY, 1, False, (70, "bob"), 9) == [
        ("ann", "ann", 2**33, 100, False)
    ]
    assert daily_queries.leaderboard(sql, DAY, 1, True, (-1, ""), 9) == []


def test_a_hinted_attempt_ranks_last_and_a_later_game_is_found_by_its_cards(sql):
    for who, time_ms in (("ann", 5), ("bob", 70)):
        game = a_game(who, owner_id=who, day=DAY, ranked=True)
        daily_queries.begin_attempt(sql, game, bot=False)
        daily_queries.rank_win(sql, an_entry(100, who, elapsed_ms=time_ms))
    hint_queries.mark_attempt(sql, "ann", game)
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
    assert later == (1, "later", None, None, None, None, True)


def test_a_race_is_replaced_only_by_its_next_revision(sql):
    race_queries.create(sql, a_race())
    started = a_race(revision=1, status="countdown", entrants=[Entrant(player_id="ann")])
    race_queries.replace(sql, started, Additions(boards=[a_game(race_id="r")]))
    with pytest.raises(Conflict):
        race_queries.replace(sql, a_race(revision=1), Additions(boards=[a_game("late")]))
    assert (race_queries.load(sql, "r"), game_queries.load(sql, "late")) == (started, None)
    assert race_queries.still_playing(sql, "r") == {"ann"}
    assert (
        race_queries.of_player(sql, "ann", NEWEST, 9)
        == race_queries.on_show(sql, NEWEST, 9)
        == [started]
    )
    assert race_queries.unfinished_of_player(sql, "bob") == []
    race_queries.replace(sql, a_race(revision=2, status="finished"), Additions())
    assert not race_queries.any_under_way(sql)


def test_a_lease_passes_on_only_when_it_lapses_or_is_released(sql):
    race_queries.create(sql, a_race())
    assert race_queries.lease(sql, "one", NOW, NOW + 5) == {"r": 0}
    assert race_queries.lease(sql, "two", NOW + 4, NOW + 9) == {}
    assert race_queries.lease(sql, "two", NOW + 6, NOW + 11) == {"r": 0}
    race_queries.release(sql, "one")
    assert race_queries.lease(sql, "one", NOW + 7, NOW + 12) == {}
    race_queries.release(sql, "two")
    assert race_queries.lease(sql, "one", NOW + 7, NOW + 12) == {"r": 0}


def test_an_outage_runs_from_the_last_sign_of_life(sql):
    uptime.end_outage(sql, NOW)
    uptime.mark_alive(sql, NOW + 50)
    uptime.mark_alive(sql, NOW + 20)
    uptime.end_outage(sql, NOW + 90)
    assert uptime.outages(sql)[0] == (NOW + 50, NOW + 90)


def test_deleting_a_player_leaves_nothing_of_theirs_in_any_table(sql):
    game = a_game(day=DAY)
    daily_queries.begin_attempt(sql, game, bot=False)
    log.append(sql, an_entry(1))
    counting.count_played(sql, game)
    game_queries.mark_assisted(sql, "ann", game.lineage)
    game_queries.take_seat(sql, game.id, "bob", NOW)
    player_queries.offer_transfer(sql, "ann", "code", NOW)
    race_queries.create(sql, a_race())
    erasure.hide_player(sql, "ann")
    assert erasure.erase_some(sql, *erasure.pending(sql, 9))
    left = {table: len(sql.rows(f"SELECT * FROM {table}")) for table in sql.tables() - {"meta"}}
    assert {table for table, rows in left.items() if rows} == {
        "players",
        "sessions",
        "races",
        "racers",
    }
    assert set(left.values()) == {0, 1}
