from tests.support.secret_deals import winning_line
from tests.support.server import WITH_SOLVER, await_solver, run_quickly
from tests.support.time_travel import DAY, HOUR, TravellingServer


def test_a_new_zone_waits_for_the_next_day_and_costs_no_result_or_streak(tmp_path):
    """The server starts at noon UTC, when it is tomorrow already in Kiritimati."""
    with TravellingServer(tmp_path / "store", **WITH_SOLVER) as server:
        await_solver(server)
        ann, stranger = server.player(), server.guest()
        before = ann.get("/daily")
        day = before["today"]
        game = ann.post(f"/daily/{day}/1/games")["id"]
        line = winning_line(server, game)
        ann.command(game, line[0])

        server.stop()
        server.settings |= {"time_zone": "pacific/kiritimati", "solver_workers": 0}
        server.start()
        after = ann.get("/daily")
        assert (after["today"], after["ends_at"]) == (day, before["ends_at"])
        assert stranger.refused("GET", f"/games/{game}/record")[0] == 403
        server.travel(HOUR)
        ann.play(game, line[1:])
        assert len(stranger.get(f"/daily/{day}/1/leaderboard")["items"]) == 1

        # The next day has only ten hours, and Ann comes back at her usual time, after its end.
        server.travel(DAY - HOUR)
        later = ann.get("/daily")
        assert later["ends_at"] == before["ends_at"] + 10 * HOUR + DAY
        assert later["current_streak"] == 1
        server.travel(DAY)
        assert ann.get("/daily")["current_streak"] == 0


def test_a_wrong_zone_stops_the_start_with_one_line(tmp_path):
    done = run_quickly("serve", "--port", 0, "--store", tmp_path / "store", time_zone="Moscow")
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert line.startswith("spider: SPIDER_TIME_ZONE: 'Moscow' is not a time zone; give a name")
