"""Every query, on both databases."""

from contextlib import closing

import pytest

from spider_solitaire.storage import (
    Conflict,
    daily,
    erasure,
    games,
    hints,
    log,
    players,
    races,
    sharing,
    stats,
    uptime,
)
from spider_solitaire.storage.daily import DealRow
from spider_solitaire.storage.players import PlayerRow
from spider_solitaire.storage.races import Additions, Entrant, RaceDocument
from tests.support.rows import NOW, a_game, an_entry

NEWEST = (10**15, "")
DAY = "2026-03-01"


@pytest.fixture
def sql(store):
    with closing(store.connect()) as connection:
        for name in ("ann", "bob"):
            players.create(connection, PlayerRow(name, name, False, NOW, NOW), f"{name}'s hash")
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
    games.create(sql, game)
    log.append(sql, entry)
    players.rename(sql, "ann", awkward)
    assert repr(games.load(sql, game.id)) == repr(game)
    assert repr(log.after(sql, game.id, 0, 10)) == repr([entry])
    assert players.by_token(sql, "ann's hash") == PlayerRow("ann", awkward, False, NOW, NOW)
    assert games.load(sql, "G") is players.by_token(sql, "ANN'S HASH") is None


def test_a_batch_says_which_versions_were_free_and_keeps_the_others(sql):
    for game_id in "abc":
        games.create(sql, a_game(game_id))
    log.append(sql, an_entry(1, "b", command_id="first"))
    batch = [an_entry(1, "c"), an_entry(1, "b"), an_entry(1, "gone"), an_entry(1, "a")]
    assert log.append_each(sql, batch) == [True, False, False, True]
    assert log.after(sql, "b", 0, 10)[0].command_id == "first"
    assert games.latest_versions(sql, ["a", "gone"]) == {"a": (1, False)}


def test_lists_of_games_page_in_the_same_order_when_times_tie(sql):
    ids = ["b", "A", "a", "B", "0", "z"]
    for game_id in ids:
        games.create(sql, a_game(game_id, listed=True))
    log.append_each(sql, [an_entry(1, "z"), an_entry(2, "z", at=NOW + 9)])
    games.finish(sql, "0", "won", NOW)

    def pages(read):
        below = NEWEST
        while page := read(below):
            yield from (row.game.id for row in page)
            below = page[-1].bookmark

    assert list(pages(lambda below: games.of_player(sql, "ann", False, below, 2))) == list("zbaBA0")
    assert list(pages(lambda below: games.of_player(sql, "ann", True, below, 4))) == list("zbaBA")
    assert list(pages(lambda below: games.on_show(sql, 0, below, 2))) == list("zbaBA")
    games.note_activity(sql, "z", NOW + 60_000)
    [active] = games.on_show(sql, NOW + 60_000, NEWEST, 9)
    assert (active.game.id, active.moves, active.updated_at) == ("z", 2, NOW + 9)


def test_a_partner_is_seated_only_by_a_standing_invitation(sql):
    game = games.create(sql, a_game())
    sharing.invite(sql, game.id, "new")
    with pytest.raises(Conflict):
        sharing.seat_partner(sql, game.id, "bob", "old", NOW)
    sharing.seat_partner(sql, game.id, "bob", "new", NOW)
    assert len(games.of_player(sql, "bob", False, NEWEST, 9)) == 1
    games.unseat_partners(sql, game)
    assert [len(games.of_player(sql, who, False, NEWEST, 9)) for who in ("ann", "bob")] == [1, 0]


def test_statistics_keep_streaks_and_records_but_none_from_an_assisted_game(sql):
    def win(game_id, time_ms, moves):
        game = games.create(sql, a_game(game_id, lineage=game_id))
        stats.count_played(sql, game)
        stats.count_won(sql, game, an_entry(moves, elapsed_ms=time_ms))
        return tuple(stats.result(sql, game_id))

    assert win("a", 500, 120) == (True, True, True)
    assert win("b", 400, 130) == (True, True, False)
    assert games.mark_assisted(sql, "ann", "c") == games.mark_assisted(sql, "ann", "c") == []
    assert win("c", 1, 1) == (True, False, False)
    stats.count_played(sql, shared := games.create(sql, a_game("d")))
    stats.uncount(sql, shared)
    stats.uncount(sql, shared)
    assert stats.of_player(sql, "ann") == [(1, 3, 3, 400, 120, 3, 3)]
    stats.count_played(sql, given_up := games.create(sql, a_game("e")))
    stats.count_given_up(sql, given_up)
    assert stats.of_player(sql, "ann") == [(1, 4, 3, 400, 120, 0, 3)]


def test_a_transfer_code_works_once_and_only_the_latest_and_only_in_time(sql):
    players.offer_transfer(sql, "ann", "old", NOW + 10)
    players.offer_transfer(sql, "ann", "new", NOW + 10)
    assert players.redeem_transfer(sql, "old", "t1", NOW) is None
    assert players.redeem_transfer(sql, "new", "t2", NOW + 10) is None
    assert players.redeem_transfer(sql, "new", "t3", NOW).id == "ann"
    assert players.redeem_transfer(sql, "new", "t4", NOW) is None


def test_the_daily_deal_has_one_layout_one_attempt_each_and_a_ranking(sql):
    first = DealRow(DAY, 1, "first", None)
    assert daily.propose_deal(sql, first) == first
    assert daily.propose_deal(sql, first._replace(layout="second")) == first
    for who in ("ann", "bob"):
        daily.begin_attempt(sql, a_game(who, owner_id=who, day=DAY), bot=False)
    with pytest.raises(Conflict), sql.transaction():
        daily.begin_attempt(sql, a_game("again", day=DAY), bot=False)
    assert games.load(sql, "again") is None
    for who, time_ms in (("ann", 2**33), ("bob", 70)):
        daily.rank_win(sql, an_entry(100, who, elapsed_ms=time_ms))
    games.finish(sql, "ann", "won", NOW)
    assert daily.attempts(sql, "ann", DAY) == [(1, "ann", "won", 2**33, 100, 2, False)]
    assert daily.finished_among(sql, DAY, 1, ["bob", *map(str, range(600)), "ann"]) == {"ann"}
    assert daily.days_won(sql, "ann") == [DAY]
    assert [row.player_id for row in daily.leaderboard(sql, DAY, 1, False, (-1, ""), 9)] == [
        "bob",
        "ann",
    ]
    assert daily.leaderboard(sql, DAY, 1, False, (70, "bob"), 9) == [
        ("ann", "ann", 2**33, 100, False)
    ]
    assert daily.leaderboard(sql, DAY, 1, True, (-1, ""), 9) == []


def test_a_hinted_attempt_ranks_last_and_a_later_game_is_found_by_its_cards(sql):
    for who, time_ms in (("ann", 5), ("bob", 70)):
        game = a_game(who, owner_id=who, day=DAY, ranked=True)
        daily.begin_attempt(sql, game, bot=False)
        daily.rank_win(sql, an_entry(100, who, elapsed_ms=time_ms))
    hints.mark_attempt(sql, "ann", game)
    bob, ann = daily.leaderboard(sql, DAY, 1, False, (-1, ""), 9)
    assert (bob.hinted, ann.hinted, daily.attempts(sql, "ann", DAY)[0].place) == (False, True, 2)
    assert daily.leaderboard(sql, DAY, 1, False, bob.bookmark, 9) == [ann]
    assert daily.leaderboard(sql, DAY, 1, False, ann.bookmark, 9) == []
    games.create(sql, a_game("later"))
    hints.count(sql, "later", 0)
    later = daily.latest_unranked(sql, "ann", game.lineage, game.layout)
    assert later == (1, "later", None, None, None, None, True)


def test_a_race_is_replaced_only_by_its_next_revision(sql):
    races.create(sql, a_race())
    started = a_race(revision=1, status="countdown", entrants=[Entrant(player_id="ann")])
    races.replace(sql, started, Additions(boards=[a_game(race_id="r")]))
    with pytest.raises(Conflict):
        races.replace(sql, a_race(revision=1), Additions(boards=[a_game("late")]))
    assert (races.load(sql, "r"), games.load(sql, "late")) == (started, None)
    assert races.still_playing(sql, "r") == {"ann"}
    assert races.of_player(sql, "ann", NEWEST, 9) == races.on_show(sql, NEWEST, 9) == [started]
    assert races.unfinished_of_player(sql, "bob") == []
    races.replace(sql, a_race(revision=2, status="finished"), Additions())
    assert not races.any_under_way(sql)


def test_a_lease_passes_on_only_when_it_lapses_or_is_released(sql):
    races.create(sql, a_race())
    assert races.lease(sql, "one", NOW, NOW + 5) == {"r": 0}
    assert races.lease(sql, "two", NOW + 4, NOW + 9) == {}
    assert races.lease(sql, "two", NOW + 6, NOW + 11) == {"r": 0}
    races.release(sql, "one")
    assert races.lease(sql, "one", NOW + 7, NOW + 12) == {}
    races.release(sql, "two")
    assert races.lease(sql, "one", NOW + 7, NOW + 12) == {"r": 0}


def test_an_outage_runs_from_the_last_sign_of_life(sql):
    uptime.end_outage(sql, NOW)
    uptime.mark_alive(sql, NOW + 50)
    uptime.mark_alive(sql, NOW + 20)
    uptime.end_outage(sql, NOW + 90)
    assert uptime.outages(sql)[0] == (NOW + 50, NOW + 90)


def test_deleting_a_player_leaves_nothing_of_theirs_in_any_table(sql):
    game = a_game(day=DAY)
    daily.begin_attempt(sql, game, bot=False)
    log.append(sql, an_entry(1))
    stats.count_played(sql, game)
    games.mark_assisted(sql, "ann", game.lineage)
    games.take_seat(sql, game.id, "bob", NOW)
    players.offer_transfer(sql, "ann", "code", NOW)
    races.create(sql, a_race())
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
