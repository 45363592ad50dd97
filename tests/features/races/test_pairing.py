"""Who is seated with whom, when a room starts, and what a result does, without a server."""

import asyncio
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_solitaire.contests.scores import Score
from spider_solitaire.features.races import queries
from spider_solitaire.features.races.document import Entrant, RaceDocument
from spider_solitaire.features.races.queries import Additions
from spider_solitaire.features.races.quick import ladder, rating, records
from spider_solitaire.features.races.quick.grouping import group
from spider_solitaire.features.races.quick.pairing import Request, seat_all
from spider_solitaire.features.races.quick.waiting_room import next_step
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players import ratings
from spider_solitaire.rules import SUIT_COUNTS
from spider_solitaire.storage import Conflict
from tests.support.rows import NOW

RATINGS = st.integers(800, 2400)


@given(st.lists(st.lists(RATINGS, min_size=1, max_size=4), max_size=4), st.lists(RATINGS))
def test_everybody_gets_one_seat_and_no_room_opens_while_another_has_space(rooms, asked):
    askers = {f"p{number}": each for number, each in enumerate(asked)}
    groups = group(rooms, askers)
    assert sorted(name for each in groups for name in each) == sorted(askers)
    sizes = [len(room) + len(joining) for room, joining in zip(rooms, groups, strict=False)]
    new = [[askers[name] for name in each] for each in groups[len(rooms) :]]
    assert all(size == 4 if new else size <= 4 for size in sizes)
    assert all((2 if len(new) > 1 else 1) <= len(room) <= 4 for room in new)
    in_order = [each for room in new for each in room]
    assert in_order == sorted(in_order)


def test_a_newcomer_joins_the_room_that_is_nearest_in_rating():
    assert group([[1200, 1250], [1900]], {"strong": 1800, "weak": 1300}) == [["weak"], ["strong"]]
    assert group([[1200]], {"strong": 2400}) == [["strong"]]


def room(**asked_at):
    entrants = [Entrant(player_id=name, asked_at=at, rating=1500) for name, at in asked_at.items()]
    options = {"spectators": "open", "hints": False, "time_limit_ms": None, "difficulty": None}
    return RaceDocument(
        id="r", created_at=1, quick=True, host_id=None, entrants=entrants, suits=1, listed=True,
        **options,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("asked_at", "here", "watched_since", "step", "at"),
    [
        ({"a": 1}, "a", 1, "start", 5001),
        ({"a": 1, "b": 4000}, "ab", 1, "start", 5001),
        ({"a": 1, "b": 2, "c": 3, "d": 4}, "abcd", 1, "start", None),
        ({"a": 1, "b": 5000}, "a", 1, "start", 8001),  # b gets a last call
        ({"a": 1, "b": 20_000}, "a", 1, "start", 23_000),  # a came late, and b's page is opening
        ({"a": 1, "b": 32_000}, "a", 1, "start", 33_001),  # but a is not held up for ever
        ({"a": 1, "b": 20_000}, "b", 1, "start", 25_000),  # a went long ago, so b waits for others
        ({"a": 1, "b": 2}, "a", 60_000, "start", 68_000),  # after a restart, b may reconnect
        ({"a": 1}, "", 1, "call_off", 30_001),
        ({"a": 1}, "", 600_000, "call_off", 630_000),
    ],
)
def test_when_a_room_starts(asked_at, here, watched_since, step, at):
    race = room(**asked_at)
    assert next_step(race, set(here), watched_since, at or 4) == step
    assert at is None or next_step(race, set(here), watched_since, at - 1) == "wait"


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_a_higher_rating_never_meets_a_weaker_computer(suits):
    met = [ladder.rival_for(suits, each) for each in range(0, 4000, 10)]
    assert [rival.rating for rival in met] == sorted(rival.rating for rival in met)
    assert [met[0].level, ladder.rival_for(suits, 1500).level, met[-1].level] == [
        "easy",
        "easy",
        "hard",
    ]


def add_players(sql, names):
    for name in names:
        player_queries.create(sql, player_queries.PlayerRow(name, name, False, NOW, NOW))


async def test_nodes_that_pair_at_once_seat_nobody_twice_and_mix_no_pools(store):
    luck = random.Random(1)
    asks = [Request(f"p{n}", n % 2 == 0, luck.choice((1, 2)), False) for n in range(40)]
    await store.write(add_players, [each.player_id for each in asks])
    batches = [luck.sample(asks, 15) for _ in range(6)] + [asks + asks]
    seatings = await asyncio.gather(*(store.write(seat_all, batch) for batch in batches))
    rooms = await store.write(queries.lock_gathering)
    seats = [(each.player_id, race) for race in rooms for each in race.entrants]
    assert sorted(name for name, _ in seats) == sorted(each.player_id for each in asks)
    for ask in asks:
        race = dict(seats)[ask.player_id]
        assert (race.suits, race.for_bots) == (ask.suits, ask.is_bot)
        told = {
            each.race_of[ask.player_id].id for each in seatings if ask.player_id in each.race_of
        }
        assert told == {race.id}
    assert sum(len(race.entrants) == 1 for race in rooms) <= 4  # one for each pool at most


def finish(sql, finals, movers=("ann", "bob"), walked_out=(), race_id="r"):
    """Stores a race of ann's and bob's, and finishes it. Returns how to try finishing it again."""
    race = room(ann=1, bob=1).model_copy(update={"id": race_id})
    queries.create(sql, race)
    race.status, race.revision = "finished", 1
    for entrant, final in zip(race.entrants, finals, strict=True):
        entrant.final, entrant.walked_out = final, entrant.player_id in walked_out

    def store_it():
        with sql.transaction():
            results = Additions(results=lambda sql: rating.rate(sql, race, movers))
            queries.replace(sql, race, results)

    store_it()
    return store_it


def changes(sql):
    return [each.rating_change for each in queries.load(sql, "r").entrants]


AHEAD, BEHIND = Score(status="resigned", sets=3), Score(status="resigned", sets=1)
WON = Score(status="won", sets=8, moves=100, time_ms=300_000)


@pytest.mark.parametrize(
    ("finals", "options", "signs"),
    [
        ([AHEAD, BEHIND], {}, [1, -1]),
        ([AHEAD, AHEAD], {}, [0, 0]),
        ([AHEAD, BEHIND], {"walked_out": ["ann"]}, [-1, 1]),
        ([AHEAD, BEHIND], {"walked_out": ["ann", "bob"]}, [-1, -1]),
        ([WON, BEHIND], {"walked_out": ["ann"]}, [1, -1]),
        ([AHEAD, Score()], {"movers": ["ann"]}, [1, None]),
        ([AHEAD, Score()], {"movers": ["ann"], "walked_out": ["ann", "bob"]}, [-1, None]),
    ],
)
def test_what_a_result_does_to_the_ratings(sql, finals, options, signs):
    finish(sql, finals, **options)
    assert [each and each // abs(each) for each in changes(sql)] == signs
    for name, change, sign in zip(("ann", "bob"), changes(sql), signs, strict=True):
        shown = ratings.standing_of(sql, name, "races/1").shown()
        assert (shown.rating, shown.games) == (1500 + (change or 0), change is not None)
        record = records.of_player(sql, 1, False, name)
        assert (record and record[0].wins) == (None if sign is None else sign == 1)


def test_a_second_node_that_finishes_the_same_race_rates_nobody(sql):
    again = finish(sql, [AHEAD, BEHIND])
    before = ratings.of_player(sql, "ann"), records.of_player(sql, 1, False, "ann")
    with pytest.raises(Conflict):
        again()
    assert (ratings.of_player(sql, "ann"), records.of_player(sql, 1, False, "ann")) == before


def test_the_top_lists_need_five_races_and_hold_neither_the_banned_nor_the_inhumanly_fast(sql):
    def listed(bots=False):
        return [each.player_id for each in records.best(sql, 1, bots, 20)]

    for number in range(5):
        assert listed() == []
        finish(sql, [BEHIND, WON], race_id=f"r{number}")
    assert (listed(), listed(bots=True), records.best(sql, 2, False, 20)) == (
        ["bob", "ann"],
        [],
        [],
    )
    assert records.of_player(sql, 1, False, "ann")[1] == 2

    sql.execute("UPDATE players SET banned = TRUE WHERE id = 'bob'")
    assert [records.of_player(sql, 1, False, name)[1] for name in ("ann", "bob")] == [1, None]
    finish(sql, [WON.model_copy(update={"time_ms": 5000}), BEHIND])
    assert (listed(), listed(bots=True)) == ([], ["ann"])


def test_merged_players_add_up_their_wins(sql):
    finish(sql, [AHEAD, BEHIND], race_id="first")
    finish(sql, [BEHIND, AHEAD])
    for merge in (ratings.merge, records.merge):
        merge(sql, "bob", "ann")
    record, _ = records.of_player(sql, 1, False, "ann")
    assert (record.races, record.wins) == (4, 2)
