import pytest

from spider_solitaire.players import ratings
from spider_solitaire.players.ratings import PUZZLES, Standing, race_kind
from spider_solitaire.players.skill import Skill, after_result, opponent_for_chance
from tests.support.rows import NOW

EVEN = Skill(1500, 50)


def win(sql, player_id, times=1, kind=PUZZLES, place=1):
    for game in range(times):
        ratings.record_result(sql, kind, [player_id, EVEN], [place, 2], NOW + game)
    return ratings.standing_of(sql, player_id, kind)


def test_a_race_moves_each_rating_by_its_place_and_only_at_its_suit_count(sql):
    changes = ratings.record_result(sql, race_kind(2), ["bob", EVEN, "ann"], [3, 2, 1], NOW)
    bob, _, ann = (change.points for change in changes)
    assert bob < 0 < ann
    assert ratings.of_player(sql, "ann") == {
        "races/2": Standing(changes[2].after, 1, ((NOW, 1500 + ann),))
    }


def test_a_tie_between_equals_moves_no_rating(sql):
    changes = ratings.record_result(sql, race_kind(1), ["ann", "bob"], [1, 1], NOW)
    assert [change.points for change in changes] == [0, 0]


def test_a_lead_of_400_points_means_odds_of_ten_to_one():
    pair = [Skill(1900, 5), Skill(1500, 5)]
    gain = after_result(pair, [1, 2])[0].rating - 1900
    loss = 1900 - after_result(pair, [2, 1])[0].rating
    assert loss / gain == pytest.approx(10, rel=0.02)
    assert opponent_for_chance(Skill(1900, 0), 10 / 11) == pytest.approx(1500)


@pytest.mark.parametrize("place", range(1, 9))
def test_one_large_race_does_not_settle_a_newcomers_rating(place):
    others = [each for each in range(1, 9) if each != place]
    newcomer = after_result([Skill(), *[EVEN] * 7], [place, *others])[0]
    assert newcomer.is_provisional
    assert 800 < newcomer.rating < 2200


def test_a_long_history_keeps_its_start_and_all_its_latest_results(sql):
    standing = win(sql, "ann", 200, place=2)
    moments = [at - NOW for at, _ in standing.history]
    assert (standing.games, standing.shown().provisional) == (200, False)
    assert len(moments) <= 120
    assert moments[0] == 0
    assert moments[-60:] == list(range(140, 200))


def test_a_merge_adds_the_games_and_trusts_the_surer_rating(sql):
    ann, bob = win(sql, "ann", 30, place=2), win(sql, "bob")
    races = win(sql, "ann", kind=race_kind(4))
    ratings.merge(sql, "ann", "bob")
    merged = ratings.of_player(sql, "bob")
    assert ratings.of_player(sql, "ann") == {}
    assert merged["races/4"] == races
    skill, games, history = merged[PUZZLES]
    assert games == 31
    assert ann.skill.rating < skill.rating < (ann.skill.rating + bob.skill.rating) / 2
    assert history == (*ann.history, (NOW + 29, round(skill.rating)))


def test_a_player_who_is_gone_gets_no_rating_and_their_rival_does(sql):
    ratings.record_result(sql, race_kind(1), ["ann", "nobody"], [1, 2], NOW)
    assert sql.rows("SELECT player_id FROM ratings") == [("ann",)]


def test_a_new_player_starts_at_1500(owner):
    new = {"rating": 1500, "games": 0, "provisional": True}
    assert owner.get("/me/ratings") == {"puzzles": new, "races": {"1": new, "2": new, "4": new}}
    assert owner.get("/me/ratings/history") == {"puzzles": [], "races": {"1": [], "2": [], "4": []}}
