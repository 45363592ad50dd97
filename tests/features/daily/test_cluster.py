"""The daily deal on two nodes."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.secret_deals import stored_layout, winning_line


def test_nodes_that_are_asked_at_once_agree_on_the_daily_deal_and_on_one_attempt(nodes):
    ann, bob = (node.player() for node in nodes)
    day = ann.get("/daily")["today"]
    with ThreadPoolExecutor(4) as threads:
        clients = [ann, bob, ann.via(nodes[1]), bob.via(nodes[0])]
        games = list(threads.map(lambda each: each.post(f"/daily/{day}/1/games")["id"], clients))
    assert stored_layout(nodes[0], games[0]) == stored_layout(nodes[0], games[1])
    ann.play(games[0], winning_line(nodes[0], games[0]))
    if bob.get("/daily")["today"] == day:  # unless midnight has just passed
        assert games[:2] == games[2:]
        [leader] = bob.get(f"/daily/{day}/1/leaderboard", bots=True)["items"]
        assert leader["game_id"] == games[0]
