"""Races without undo, and at a chosen difficulty."""

from tests.support.races import await_status, of_racers, open_lobby, run_race


def test_undo_is_allowed_unless_the_host_turns_it_off(solver_server):
    ann, bob = solver_server.player(), solver_server.player()
    path, (anns, _) = run_race(ann, bob)
    assert ann.get(path)["undo"]
    assert ann.command(anns, "deal")["state"]["can_undo"]
    assert ann.command(anns, "undo")["state"]["moves"] == 0


def test_the_options_chosen_in_the_lobby_hold_on_the_boards_and_in_the_rematch(solver_server):
    ann, bob = solver_server.player(), solver_server.player()
    path = open_lobby(ann, bob, difficulty="hard")
    assert ann.call("PATCH", path, {"hints": True})["difficulty"] == "hard"
    assert ann.call("PATCH", path, {"difficulty": "any"})["difficulty"] is None
    ann.call("PATCH", path, {"undo": False, "difficulty": "easy"})
    ann.post(f"{path}/start")
    anns, _ = of_racers(await_status(ann, path, "running"), "game_id")

    dealt = ann.command(anns, "deal")
    assert (dealt["game"]["difficulty"], dealt["game"]["undo"]) == ("easy", False)
    assert not dealt["state"]["can_undo"]
    undo = {"type": "undo"}
    assert ann.refused("POST", f"/games/{anns}/commands", undo) == (403, "forbidden")
    assert ann.refused("POST", f"/games/{anns}/batch", {"commands": [undo]}) == (403, "forbidden")

    for racer in (ann, bob):
        racer.post(f"{path}/resign")
    await_status(ann, path, "finished")
    assert ann.post(f"/games/{anns}/fork")["game"]["undo"]
    rematch = ann.post(f"{path}/rematch")
    assert (rematch["undo"], rematch["difficulty"]) == (False, "easy")
