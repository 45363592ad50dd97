"""Results that the second release stored keep their meaning, and gain their record of help."""

from tests.support.challenges import MOVES
from tests.support.kept_stores import (
    FIXTURES,
    KEEP_EVERYTHING,
    assert_whole,
    moved_to,
    signed_in,
    unpack,
)

HELP_IN = {
    "plain": [],
    "partner": ["partner"],
    "file": ["elsewhere"],
    "file with no move": [],
    "fork": ["elsewhere"],
    "fork at the start": [],
    "solver": ["solver"],
}


def test_boards_streaks_and_help_come_through_the_upgrade(start_server, store_location, tmp_path):
    store, kept = unpack(tmp_path, FIXTURES / "results-v2.sqlite3")
    server = start_server(moved_to(store_location, store), **KEEP_EVERYTHING)
    assert_whole(server, kept)
    players = signed_in(server, kept)
    for name, game in kept["games"].items():
        record = server.guest().get(f"/games/{game}/result")["help"]
        assert [kind for kind in record if record[kind]] == HELP_IN[name.partition(" ")[2]], name

    # Anna had won two in a row, and then begun a game that she has not won.
    anna = players["anna"]
    anna.post(f"/games/{anna.new_game()}/batch", {"commands": MOVES})
    stats = anna.get("/me/stats")["1"]
    assert (stats["current_streak"], stats["best_streak"], stats["assisted_deals"]) == (1, 2, ["4"])
    players["plays"].command(kept["attempt"], MOVES[-1])
    assert players["plays"].get(kept["challenge"])["you"]["place"] is not None
