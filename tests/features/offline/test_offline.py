"""The log, branches and proven deals that a device plays from."""

import random
import shutil

from spider_solitaire.games.starting.deal_pool import shipped_numbers
from spider_solitaire.protocol.games import FullPosition
from spider_solitaire.rules import numbered_deal
from spider_solitaire.solver.deals import grade, is_quickly_won
from tests.support.cases import COUNTED_WIN

WIN = COUNTED_WIN["moves"]


def play(player, game, commands):
    return player.post(f"/games/{game}/batch", {"commands": commands})


def counts(player):
    stats = player.get("/me/stats")["1"]
    return stats["played"], stats["won"], stats["current_streak"]


def test_the_log_holds_the_cards_and_every_command_in_pages(server):
    player = server.player()
    game = player.new_game()
    sent = [
        {"type": "undo" if n % 2 else "deal", "id": f"c{n}", "elapsed_ms": n} for n in range(2002)
    ]
    for start in range(0, len(sent), 1000):
        play(player, game, sent[start : start + 1000])
    first = player.get(f"/games/{game}/log")
    second = player.get(f"/games/{game}/log", cursor=first["next_cursor"])
    assert first["position"] == FullPosition.of(numbered_deal(1, 4)).model_dump()
    assert first["commands"] + second["commands"] == sent
    assert (second["version"], second["next_cursor"]) == (2002, None)
    assert player.refused("GET", f"/games/{game}/log?cursor=2003") == (422, "invalid")


def test_two_lines_of_one_game_are_played_once_and_won_once(server):
    player = server.player()
    game = player.new_game()
    play(player, game, WIN[:3])
    branch = player.post(f"/games/{game}/branch")
    assert (branch["version"], branch["state"]["number"]) == (0, "4")
    play(player, branch["id"], WIN[:1])
    assert counts(player) == (1, 0, 0)
    play(player, branch["id"], WIN[1:])
    assert counts(player) == (1, 1, 1)
    play(player, game, WIN[3:])
    play(player, player.post(f"/games/{branch['id']}/branch")["id"], WIN)
    assert counts(player) == (1, 1, 1)
    play(player, player.post(f"/games/{game}/restart")["id"], WIN)
    assert counts(player) == (2, 2, 2)


def test_a_restore_key_gives_a_game_s_id_to_its_owner_alone(server):
    owner, stranger = server.player(), server.player()
    game = owner.new_game()
    key = owner.get(f"/games/{game}/log")["restore_key"]
    play(owner, game, WIN)
    assert stranger.get(f"/games/{game}/log")["restore_key"] is None

    def made(player, key):
        return player.call("POST", "/games", {"suits": 1}, headers={"Idempotency-Key": key})["id"]

    assert made(owner, key) == game
    forged = f"{game}.{game}.forged"
    assert game not in (made(stranger, key), made(owner, forged), made(owner, game))


def test_branches_lost_with_their_source_still_count_once(start_server, tmp_path):
    (live := tmp_path / "live").mkdir()
    server = start_server(live / "spider.sqlite3")
    player = server.player()
    server.stop()
    shutil.copytree(live, tmp_path / "backup")
    server.start()

    def made(path, key, body=None):
        return player.call("POST", path, body, headers={"Idempotency-Key": key})["id"]

    game = player.new_game()
    game_key = player.get(f"/games/{game}/log")["restore_key"]
    # The device that makes a branch keeps its own key, and any other reads one from the log.
    branch = made(f"/games/{game}/branch", f"{game_key}.mine")
    other = player.post(f"/games/{branch}/branch")["id"]
    other_key = player.get(f"/games/{other}/log")["restore_key"]

    server.stop()
    shutil.rmtree(live)
    shutil.copytree(tmp_path / "backup", live)
    server.start()
    for lost, key in (branch, f"{game_key}.mine"), (other, other_key), (game, game_key):
        assert made("/games", key, {"suits": 1, "number": "4"}) == lost
        play(player, lost, WIN)
    assert counts(player) == (1, 1, 1)


def test_the_same_deal_again_is_dated_when_it_was_played(server):
    player, hour = server.player(), 3_600_000
    again = player.post(f"/games/{player.new_game()}/restart", {"age_ms": 2 * hour})
    player.post(f"/games/{again['id']}/batch", {"commands": WIN[:1], "age_ms": hour})
    [listed] = player.get("/me/games", played=True)["items"]
    moments = listed["game"]["created_at"], listed["played_at"]
    assert [round((again["now"] - moment) / hour) for moment in moments] == [2, 1]


def test_a_proof_marks_its_own_deal_as_proven_and_no_other(server):
    player = server.player()
    deals = server.guest().post("/deals", {"count": 2})["items"]
    assert len({(deal["suits"], deal["difficulty"]) for deal in deals}) == 9
    assert len({(deal["suits"], deal["number"]) for deal in deals}) == 18
    deal = deals[-1]
    start = {key: deal[key] for key in ("suits", "number", "proof")}
    game = player.post("/games", start)["game"]
    assert (game["winnable"], game["difficulty"]) == (True, deal["difficulty"])
    assert not player.post("/games", start | {"number": "4"})["game"]["winnable"]


def test_a_server_whose_solver_is_not_ready_still_deals_a_proven_game(server):
    answer = server.player().post("/games", {"suits": 4, "difficulty": "hard", "winnable": True})
    assert answer["game"]["winnable"]
    assert int(answer["state"]["number"]) in shipped_numbers()[4, "hard"]


def test_a_sample_of_the_shipped_deals_is_won_and_has_its_grade():
    chance = random.Random(1)
    assert len(shipped_numbers()) == 9
    for (suits, difficulty), numbers in shipped_numbers().items():
        assert len(set(numbers)) == 300
        for number in chance.sample(numbers, 3):
            position = numbered_deal(suits, number)
            assert is_quickly_won(position)
            assert grade(position) == difficulty
