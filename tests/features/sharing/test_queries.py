import pytest

from spider_solitaire.features.sharing import queries as sharing_queries
from spider_solitaire.games import queries as game_queries
from spider_solitaire.storage import Conflict
from tests.support.rows import NEWEST, NOW, a_game


def test_a_partner_is_seated_only_by_a_standing_invitation(sql):
    game = game_queries.create(sql, a_game())
    sharing_queries.invite(sql, game.id, "new")
    with pytest.raises(Conflict):
        sharing_queries.seat_partner(sql, game, "bob", "old", NOW)
    sharing_queries.seat_partner(sql, game, "bob", "new", NOW)
    assert len(game_queries.of_player(sql, "bob", False, NEWEST, 9)) == 1
    sharing_queries.unseat_partners(sql, game)
    assert [len(game_queries.of_player(sql, who, False, NEWEST, 9)) for who in ("ann", "bob")] == [
        1,
        0,
    ]
