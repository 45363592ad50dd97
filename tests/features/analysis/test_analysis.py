import pytest

from tests.support.cases import COUNTED_WIN, WINS, rule_case, start_of
from tests.support.secret_deals import start_from
from tests.support.server import wait_until

STUCK = rule_case("no move at all")
# The last deal brings kings, jacks, nines and a seven, none of which can move.
LOST_BY_DEALING = (
    "1;|5STSAS,|7S8S8S,|5S7S2S,|3SQS8S,|2S3S4S,|AS4S3S,|QS6S5S,|6S2SQS,|4STSAS,|TS6S;"
    "KSKSKSJSJSJS9S9S9S7S;SSSSS"
)


@pytest.fixture
def player(solver_server):
    return solver_server.player()


def test_a_random_game_is_proven_by_default_once_some_are_ready(player):
    snapshot = wait_until(
        lambda: (s := player.post("/games", {"suits": 2}))["game"]["winnable"] and s
    )
    assert snapshot["state"]["number"]
    assert player.post(f"/games/{snapshot['id']}/analysis")["verdict"] == "winnable"
    assert not player.post("/games", {"suits": 2, "winnable": False})["game"]["winnable"]


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_winnable_deal_of_a_difficulty_is_waited_for(player, difficulty):
    for _ in range(2):  # more than are kept ready
        game = player.post("/games", {"suits": 1, "winnable": True, "difficulty": difficulty})
        assert (game["game"]["winnable"], game["game"]["difficulty"]) == (True, difficulty)


def test_a_chosen_deal_is_proven_on_request_or_refused(player):
    assert player.post("/games", start_of(COUNTED_WIN) | {"winnable": True})["game"]["winnable"]
    lost = start_of(STUCK) | {"winnable": True}
    assert player.refused("POST", "/games", lost) == (409, "not_winnable")


def test_the_analysis_wins_from_the_current_position(player):
    game = player.new_game(suits=4, number="1")
    player.command(game, "deal")
    analysis = player.post(f"/games/{game}/analysis")
    state = player.play(game, analysis["moves"])
    assert (analysis["verdict"], state["status"], state["assisted"]) == ("winnable", "won", True)


def test_a_dead_end_is_lost_with_no_hint_and_no_way_back(player):
    game = player.new_game(**start_of(STUCK))
    assert player.post(f"/games/{game}/analysis") == {"verdict": "lost", "moves": []}
    assert player.get(f"/games/{game}/hint")["hints"] == []
    assert player.refused("POST", f"/games/{game}/rewind") == (409, "not_winnable")


def test_the_review_finds_where_it_was_lost_and_rewinding_goes_there(player):
    game = player.new_game(**start_from(LOST_BY_DEALING))
    player.command(game, "deal")
    review = player.post(f"/games/{game}/review")
    assert review == {"moves": [{"type": "deal"}], "verdicts": ["winnable", "lost"]}
    rewind = player.post(f"/games/{game}/rewind")
    state = rewind["snapshot"]["state"]
    assert (rewind["undone"], state["deals_left"], state["assisted"]) == (1, 1, True)
    assert player.post(f"/games/{game}/rewind")["undone"] == 0


def test_finishing_needs_every_card_face_up_and_is_not_assistance(player):
    game = player.new_game(**start_of(COUNTED_WIN))
    assert player.refused("GET", f"/games/{game}/finish") == (409, "cards_hidden")
    with player.socket(game) as socket:
        for command in COUNTED_WIN["moves"]:
            socket.command(command)
            if not socket.state["deals_left"] and not any(
                c["down"] for c in socket.state["columns"]
            ):
                break
    state = player.play(game, player.get(f"/games/{game}/finish")["moves"])
    assert (state["status"], state["assisted"]) == ("won", False)
    assert player.get("/me/stats")["1"]["best_time_ms"] is not None


@pytest.mark.parametrize(
    ("fixture", "source"), [("server", "simple"), ("solver_server", "planner")]
)
def test_following_hints_never_repeats_a_position(request, fixture, source):
    player = request.getfixturevalue(fixture).player()
    game, seen = player.new_game(**start_of(WINS[0])), set()
    while (answer := player.get(f"/games/{game}/hint"))["hints"]:
        assert answer["source"] == source
        state = player.command(game, answer["hints"][0]["command"])["state"]
        assert str(state["columns"]) not in seen
        seen.add(str(state["columns"]))
    assert (state["deals_left"], state["assisted"]) == (0, False)
