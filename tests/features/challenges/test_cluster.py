"""A challenge on two nodes."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.challenges import MOVES, challenge, take, win


def test_nodes_agree_on_one_challenge_one_attempt_and_who_sees_the_cards(two_nodes):
    here, there = two_nodes
    ann, bob, cid = here.player(), here.player(), there.player()
    won = win(ann)
    with ThreadPoolExecutor(2) as threads:
        [path] = set(threads.map(lambda each: challenge(each, won), [ann, ann.via(there)]))
        [game] = set(threads.map(lambda each: take(each, path), [bob, bob.via(there)]))
    with cid.socket(game) as socket:
        assert socket.until("snapshot")["you"]["blind"]
        take(cid.via(here), path, MOVES)
        assert not socket.until("snapshot")["you"]["blind"]
    seen = cid.get(path)
    assert (seen["players"], seen["you"]["place"], seen["challenger"]["game_id"]) == (3, 2, won)
    assert [each["id"] for each in bob.via(there).get("/me/challenges")["items"]] == [seen["id"]]
