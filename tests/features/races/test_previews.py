from tests.support.previews import named, unfurl
from tests.support.races import await_status, open_lobby, run_race


def test_a_race_says_what_phase_it_is_in(solver_server):
    host, guest = solver_server.player(name="Anna"), solver_server.player(name="Boris")
    lobby = open_lobby(host, suits=2)
    assert "2 suits, the same deal for everyone. 1 of 8 seats" in unfurl(solver_server, lobby)[1]
    host.post(f"{lobby}/leave")
    assert unfurl(solver_server, lobby)[1] == "This race never started."

    path, _ = run_race(host, guest)
    assert unfurl(solver_server, path)[0] == "A Spider race is on"
    for racer in (host, guest):
        racer.post(f"{path}/resign")
    await_status(host, path, "finished")
    assert unfurl(solver_server, path)[1].endswith(f"place: {named('Anna')}, {named('Boris')}.")
