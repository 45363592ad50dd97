import pytest

from tests.support.cases import COUNTED_WIN, WINS, start_of

LINE = COUNTED_WIN["moves"]
[SHORTER_WIN] = [win for win in WINS if win.get("number") == "6"]


@pytest.fixture
def player(server):
    return server.player()


def stats(player, *fields):
    one_suit = player.get("/me/stats")["1"]
    return tuple(one_suit[field] for field in fields)


def win(player, case=COUNTED_WIN):
    game = player.new_game(**start_of(case))
    player.play(game, case["moves"])
    return game


def test_a_game_is_played_from_its_first_move_and_only_once(player):
    game = player.new_game()
    assert stats(player, "played") == (0,)
    player.play(game, ["deal", "undo", "deal", "undo", "redo"])
    assert stats(player, "played", "won", "best_time_ms") == (1, 0, None)
    assert player.get("/me/stats")["2"]["played"] == player.get("/me/stats")["4"]["played"] == 0


def test_a_win_is_final_and_counted_once(player):
    game = player.new_game()
    player.play(game, LINE[:-1])
    last = LINE[-1] | {"id": "last"}
    clock = player.command(game, last)["state"]["clock"]
    player.command(game, last)
    assert player.refused("POST", f"/games/{game}/commands", {"type": "undo"}) == (409, "game_over")
    assert stats(player, "played", "won", "fewest_moves") == (1, 1, len(LINE))
    assert stats(player, "best_time_ms") == (clock["elapsed_ms"],)


def test_a_record_falls_only_to_a_better_result(player):
    results = [
        player.get(f"/games/{win(player, case)}/result")
        for case in (COUNTED_WIN, SHORTER_WIN, COUNTED_WIN)
    ]
    assert [result["new_fewest_moves"] for result in results] == [True, True, False]
    assert stats(player, "fewest_moves") == (len(SHORTER_WIN["moves"]),)
    assert stats(player, "best_time_ms") == (min(result["time_ms"] for result in results),)


def test_leaving_a_game_for_another_ends_the_streak(player):
    win(player)
    win(player)
    player.command(player.new_game(), "deal")
    assert stats(player, "current_streak") == (2,)
    win(player)
    assert stats(player, "played", "won", "current_streak", "best_streak") == (4, 3, 1, 2)


def test_custom_positions_and_forks_are_not_counted(player):
    win(player, WINS[0])
    source = player.new_game()
    fork = player.post(f"/games/{source}/fork")["id"]
    assert player.play(fork, LINE)["status"] == "won"
    assert stats(player, "played", "won") == (0, 0)
    assert not player.get(f"/games/{fork}/result")["counted"]


def test_a_board_that_becomes_shared_leaves_the_statistics(server, player):
    game, friend = player.new_game(), server.player()
    player.play(game, LINE[:10])
    friend.post(f"/games/{game}/join", player.post(f"/games/{game}/invitation"))
    player.call("DELETE", f"/games/{game}/invitation")
    player.play(game, LINE[10:])
    assert stats(player, "played", "won") == stats(friend, "played", "won") == (0, 0)


def test_asking_the_solver_marks_every_game_on_that_layout_and_they_set_no_record(solver_server):
    player, other = solver_server.player(), solver_server.player()
    asked, unfinished, others = player.new_game(), player.new_game(), other.new_game()
    elsewhere = player.new_game(**start_of(SHORTER_WIN))
    player.get(f"/games/{asked}/hint")
    assert not player.state(asked)["assisted"]
    # A fork holds the same hidden cards.
    player.post(f"/games/{player.post(f'/games/{asked}/fork')['id']}/analysis")
    later = player.new_game()
    marks = [
        player.state(game)["assisted"] for game in (asked, unfinished, later, elsewhere, others)
    ]
    assert marks == [True, True, True, False, False]
    player.play(later, LINE)
    assert stats(player, "won", "best_time_ms", "fewest_moves") == (1, None, None)


def test_a_win_with_no_undo_and_no_hint_is_clean_and_has_its_own_streak(player):
    def won(before=(), **batch):
        game = player.new_game()
        player.post(f"/games/{game}/batch", {"commands": [*before, *LINE[:-1]]})
        player.post(f"/games/{game}/batch", {"commands": LINE[-1:], **batch})
        result = player.get(f"/games/{game}/result")
        listed = {each["id"]: each["clean"] for each in player.get("/me/games")["items"]}
        assert listed[game] == result["clean"]
        counts = stats(player, "clean_wins", "clean_streak", "best_clean_streak")
        return result["clean"], result["undos"], result["hints"], counts

    assert won() == (True, 0, 0, (1, 1, 1))
    assert won() == (True, 0, 0, (2, 2, 2))
    assert won([{"type": "deal"}, {"type": "undo"}]) == (False, 1, 0, (2, 0, 2))
    assert won() == (True, 0, 0, (3, 1, 2))
    assert won(hints=2) == (False, 0, 2, (3, 0, 2))
    assert won() == (True, 0, 0, (4, 1, 2))
    player.command(player.new_game(), "deal")
    assert won() == (True, 0, 0, (5, 1, 2))


def test_one_suit_count_starts_afresh_and_its_games_are_kept(player):
    won = win(player)
    player.play(player.new_game(suits=2), ["deal"])
    player.play(under_way := player.new_game(), LINE[:-1])
    assert player.request("DELETE", "/me/stats").status_code == 422
    assert player.request("DELETE", "/me/stats?suits=1").status_code == 204

    player.play(under_way, LINE[-1:])
    assert stats(player, "played", "won", "best_streak", "fewest_moves") == (0, 0, 0, None)
    assert player.get("/me/stats")["2"]["played"] == 1
    assert won in [game["id"] for game in player.get("/me/games")["items"]]
    win(player, SHORTER_WIN)
    assert stats(player, "played", "won", "current_streak") == (1, 1, 1)
