"""Merging and erasing, on both databases."""

import pytest

from spider_solitaire.contests.ranked_board import Group
from spider_solitaire.features.challenges import queries
from spider_solitaire.features.challenges.queries import ChallengeRow
from spider_solitaire.games import queries as game_queries
from spider_solitaire.players import queries as player_queries
from spider_solitaire.storage import erasure
from tests.support.cores import lifecycle
from tests.support.rows import NOW, a_game


@pytest.fixture
def sql(sql):
    """Ann's challenge, which Bob took before Cid. Ann's node has a fast clock."""
    player_queries.create(sql, player_queries.PlayerRow("cid", "cid", False, NOW, NOW), "hash")
    won = game_queries.create(sql, a_game("of ann"))
    queries.create(sql, ChallengeRow("c", NOW + 9, won), "ghost", 2**33, moves=100)
    for order, name in enumerate(("bob", "cid")):
        game = a_game(f"of {name}", owner_id=name, created_at=NOW + order, challenge_id="c")
        queries.begin_attempt(sql, "c", game)
    return sql


def board(sql):
    rows, _ = queries.BOARD.page(sql, ("c",), list(Group), None, 9)
    return [(row.player_id, row.game_id) for row in rows]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("bob", "cid", [("ann", "of ann"), ("cid", "of bob")]),
        ("cid", "bob", [("ann", "of ann"), ("bob", "of bob")]),
        ("ann", "bob", [("bob", "of ann"), ("cid", "of cid")]),
    ],
)
def test_merged_players_keep_the_challengers_row_or_the_earlier(sql, source, target, expected):
    lifecycle().merge(sql, source, target)
    assert board(sql) == expected


def test_erasing_leaves_no_row_of_a_player_nor_of_their_challenge(sql):
    def erase(player):
        erasure.hide_player(sql, lifecycle(), player)
        while not erasure.erase_some(sql, lifecycle(), erasure.Deletion(player, "player")):
            pass
        return sql.rows("SELECT player_id FROM challenge_results ORDER BY player_id")

    assert erase("bob") == [("ann",), ("cid",)]
    assert erase("ann") == sql.rows("SELECT id FROM challenges") == []
    assert game_queries.load(sql, "of cid").challenge_id == "c"
