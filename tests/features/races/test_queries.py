import pytest

from spider_solitaire.features.races import queries as race_queries
from spider_solitaire.features.races.document import Entrant
from spider_solitaire.features.races.queries import Additions
from spider_solitaire.games import queries as game_queries
from spider_solitaire.storage import Conflict, leases
from tests.support.rows import NEWEST, a_game, a_race


def test_a_race_is_replaced_only_by_its_next_revision(sql):
    race_queries.create(sql, a_race())
    assert leases.any_offered(sql, race_queries.LEASE_KIND)
    started = a_race(revision=1, status="countdown", entrants=[Entrant(player_id="ann")])
    race_queries.replace(sql, started, Additions(boards=[a_game(race_id="r")]))
    with pytest.raises(Conflict):
        race_queries.replace(sql, a_race(revision=1), Additions(boards=[a_game("late")]))
    assert (race_queries.load(sql, "r"), game_queries.load(sql, "late")) == (started, None)
    assert race_queries.still_playing(sql, "r") == {"ann"}
    assert (
        race_queries.of_player(sql, "ann", NEWEST, 9)
        == race_queries.listed(sql, NEWEST, 9)
        == [started]
    )
    assert race_queries.unfinished_of_player(sql, "bob") == []
    race_queries.replace(sql, a_race(revision=2, status="finished"), Additions())
    assert race_queries.revisions_under_way(sql) == {}
    assert not leases.any_offered(sql, race_queries.LEASE_KIND)
