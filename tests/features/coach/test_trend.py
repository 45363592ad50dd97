"""A player's results over time."""

import pytest

from spider_solitaire.features.coach.trend import PlayedGame, trend_of
from tests.support.cases import COUNTED_WIN
from tests.support.server import wait_until


def rated_trend(player, suits=1):
    return wait_until(
        lambda: not (trend := player.get("/me/trend", suits=suits))["unrated"] and trend
    )


def test_the_trend_follows_wins_losses_and_accuracy_but_not_the_open_game(solver_server):
    player = solver_server.player()
    player.command(lost := player.new_game(), "deal")
    player.post(f"/games/{(won := player.new_game())}/batch", {"commands": COUNTED_WIN["moves"]})
    player.command(player.new_game(), "deal")
    unseen = player.get("/me/trend", suits=1)
    assert (unseen["unrated"], unseen["points"][-1]["accuracy"]) == (2, None)
    first, second = rated_trend(player)["points"]
    accuracies = [player.get(f"/games/{game}/coach")["accuracy"] for game in (lost, won)]
    assert (first["games"], first["win_rate"], first["time_ms"]) == (1, 0, None)
    assert (second["games"], second["win_rate"]) == (2, 0.5)
    assert second["time_ms"] == player.get(f"/games/{won}/result")["time_ms"]
    assert (first["accuracy"], second["accuracy"]) == (accuracies[0], round(sum(accuracies) / 2))
    assert player.get("/me/trend", suits=2)["points"] == []
    assert player.refused("GET", "/me/trend?suits=3") == (422, "invalid")


def test_the_chart_and_the_review_agree_on_a_game_that_was_taken_up_again(solver_server):
    player = solver_server.player()
    game = player.new_game(suits=2, number="1")
    for _ in range(3):
        player.command(game, player.get(f"/games/{game}/hint")["hints"][0]["command"])
    player.command(player.new_game(suits=2, number="2"), "deal")
    assert rated_trend(player, suits=2)["points"][0]["accuracy"] == 100

    player.play(game, [{"type": "deal"}] * 5)
    player.command(player.new_game(suits=2, number="3"), "deal")
    assert player.get("/me/trend", suits=2)["points"][-1]["accuracy"] is None
    other, both = (point["accuracy"] for point in rated_trend(player, suits=2)["points"])
    reviewed = player.get(f"/games/{game}/coach")["accuracy"]
    assert (reviewed < 50, both) == (True, round((other + reviewed) / 2))


def test_with_the_solver_off_no_game_waits_for_its_accuracy(owner):
    for _ in range(2):
        owner.command(owner.new_game(), "deal")
    trend = owner.get("/me/trend", suits=1)
    assert (trend["unrated"], [point["accuracy"] for point in trend["points"]]) == (0, [None])


@pytest.mark.parametrize("count", [1, 19, 20, 69, 70, 71, 2000])
def test_any_number_of_games_gives_few_points_that_end_at_the_last(count):
    games = [
        PlayedGame("", at, 1000 if at >= count // 2 else None, None, True) for at in range(count)
    ]
    trend = trend_of(games)
    times = [point.at for point in trend.points]
    assert len(times) <= 60
    assert (times, times[-1]) == (sorted(set(times)), count - 1)
    if count >= 20:
        assert {point.games for point in trend.points} == {trend.window}
        assert (trend.points[0].win_rate, trend.points[-1].win_rate) == (0, 1)
