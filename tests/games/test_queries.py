"""The queries of games, on both databases."""

from spider_solitaire.features.gallery import queries as gallery_queries
from spider_solitaire.games import help_record
from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.writing import counting
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players import statistics
from spider_solitaire.players.queries import PlayerRow
from spider_solitaire.storage import log
from tests.support.rows import DAY, NEWEST, NOW, a_game, an_entry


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
    assert list(pages(lambda below: gallery_queries.listed(sql, 0, below, 2))) == list("zbaBA")
    game_queries.note_activity(sql, "z", NOW + 60_000)
    [active] = gallery_queries.listed(sql, NOW + 60_000, NEWEST, 9)
    assert (active.game.id, active.moves, active.updated_at) == ("z", 2, NOW + 9)


def test_statistics_keep_streaks_and_records_but_none_from_an_assisted_game(sql):
    def win(game_id, time_ms, moves):
        game = game_queries.create(sql, a_game(game_id, lineage=game_id))
        counting.count_played(sql, game)
        counting.count_won(sql, game, an_entry(moves, elapsed_ms=time_ms), undos=0)
        return tuple(counting.result(sql, game_id))

    assert win("a", 500, 120) == (True, True, True, True)
    assert win("b", 400, 130) == (True, True, False, True)
    assert (
        help_record.mark_assisted(sql, "ann", "c")
        == help_record.mark_assisted(sql, "ann", "c")
        == []
    )
    assert win("c", 1, 1) == (True, False, False, False)
    counting.count_played(sql, shared := game_queries.create(sql, a_game("d")))
    counting.uncount(sql, shared)
    counting.uncount(sql, shared)
    assert statistics.of_player(sql, "ann") == [(1, 3, 3, 400, 120, 3, 3, 2, 0, 2)]
    counting.count_played(sql, given_up := game_queries.create(sql, a_game("e")))
    counting.count_given_up(sql, given_up, NOW)
    assert statistics.of_player(sql, "ann") == [(1, 4, 3, 400, 120, 0, 3, 2, 0, 2)]
