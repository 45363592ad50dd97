"""A class behind one address whose server is killed, and a tournament on two nodes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.cluster import cluster
from tests.support.races import await_status
from tests.support.secret_deals import winning_line
from tests.support.server import WITH_SOLVER, await_solver
from tests.support.tournaments import board_of, open_tournament, ranked_ids, run_round

pytestmark = pytest.mark.slow


def test_forty_players_behind_one_address_survive_a_kill_in_mid_round(start_server):
    server = start_server(rate_limits="on", solver_workers=1, ready_deals=0)
    await_solver(server)
    host, pupils = server.player(), [server.player() for _ in range(40)]
    path = open_tournament(host)
    code = {"code": host.get(path)["code"]}

    def arrive(pupil):
        pupil.post(f"/tournaments/{pupil.post('/tournaments/find', code)['id']}/join")
        return pupil.connect(f"{path}/ws")

    with ThreadPoolExecutor(40) as threads:
        feeds = list(threads.map(arrive, pupils))
        boards = run_round(host, path, *pupils)
        for feed in feeds:
            feed.until("tournament", lambda news: news["tournament"]["status"] == "running")
        line = winning_line(server, boards[0])
        list(threads.map(lambda n: pupils[n].play(boards[n], line[: n + 1]), range(40)))
        before = host.get(f"{path}/rounds/1")

        server.kill()
        server.start()
        assert host.get(f"{path}/rounds/1") == before
        assert sorted(row["board"]["moves"] for row in before["results"]) == list(range(1, 41))
        assert pupils[7].play(boards[7], line[8:])["status"] == "won"
        list(threads.map(lambda pupil, game: pupil.post(f"/games/{game}/resign"), pupils, boards))
        assert ranked_ids(await_status(host, path, "break"))[0] == pupils[7].id

        await_solver(server)
        boards = run_round(host, path, *pupils)
        list(threads.map(lambda pupil, game: pupil.post(f"/games/{game}/resign"), pupils, boards))
    assert await_status(host, path, "finished")["players"] == 40


def test_two_nodes_share_a_tournament_and_one_finishes_it_alone(postgres):
    with cluster(postgres, **WITH_SOLVER | {"ready_deals": 0}) as (first, second):
        await_solver(first)
        host, players = first.player(), [(first, second)[n % 2].player() for n in range(12)]
        path = open_tournament(host, rounds=1)
        feed = second.guest().connect(f"{path}/ws")
        with ThreadPoolExecutor(13) as threads:  # they join while the round starts
            players[0].post(f"{path}/join")
            starting = threads.submit(host.post, f"{path}/start")
            list(threads.map(lambda player: player.post(f"{path}/join"), players))
            starting.result()
        await_status(host, path, "running")
        boards = [board_of(player, path) for player in players]
        assert len(set(boards) - {None}) == 12

        peek = players[1].socket(boards[0])
        assert peek.until("snapshot")["you"]["blind"]
        players[0].socket(boards[0]).until_state(lambda state: state["status"] == "playing")
        players[0].play(boards[0], winning_line(first, boards[0]))
        feed.until("tournament", lambda news: news["tournament"]["playing"] == 11)

        first.kill()
        for player, board in zip(players, boards, strict=True):
            player.via(second).post(f"/games/{board}/resign")
        final = feed.until("tournament", lambda news: news["tournament"]["status"] == "finished")
        assert ranked_ids(final["tournament"])[0] == players[0].id
        peek.until("you", lambda news: not news["you"]["blind"])
