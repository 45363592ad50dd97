from spider_solitaire.features.daily import queries as daily_queries
from spider_solitaire.features.races import queries as race_queries
from spider_solitaire.games import help_record
from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.writing import counting
from spider_solitaire.players import queries as player_queries
from spider_solitaire.storage import erasure, log
from tests.support.cores import lifecycle
from tests.support.rows import DAY, NOW, a_game, a_race, an_entry


def test_a_transfer_code_works_once_and_only_the_latest_and_only_in_time(sql):
    player_queries.offer_transfer(sql, "ann", "old", NOW + 10)
    player_queries.offer_transfer(sql, "ann", "new", NOW + 10)
    assert player_queries.redeem_transfer(sql, "old", "t1", NOW) is None
    assert player_queries.redeem_transfer(sql, "new", "t2", NOW + 10) is None
    assert player_queries.redeem_transfer(sql, "new", "t3", NOW).id == "ann"
    assert player_queries.redeem_transfer(sql, "new", "t4", NOW) is None


def test_deleting_a_player_leaves_nothing_of_theirs_in_any_table(sql):
    game = a_game(day=DAY)
    daily_queries.begin_attempt(sql, game, bot=False)
    log.append(sql, an_entry(1))
    counting.count_played(sql, game)
    help_record.mark_assisted(sql, "ann", game.lineage)
    game_queries.take_seat(sql, game.id, "bob", NOW)
    player_queries.offer_transfer(sql, "ann", "code", NOW)
    race_queries.create(sql, a_race())
    erasure.hide_player(sql, lifecycle(), "ann")
    assert erasure.erase_some(sql, lifecycle(), *erasure.pending(sql, 9))
    tables = sql.tables() - {"meta", "secrets"}  # those are the server's own
    left = {table: len(sql.rows(f"SELECT * FROM {table}")) for table in tables}
    assert {table for table, rows in left.items() if rows} == {
        "players",
        "sessions",
        "races",
        "racers",
        "leases",
    }
    assert set(left.values()) == {0, 1}
