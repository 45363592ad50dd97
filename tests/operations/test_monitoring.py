import re
import signal
import socket
import time
from pathlib import Path

import httpx

from tests.support.api import some_move
from tests.support.monitoring import fetch, log_records, metrics
from tests.support.server import wait_until

MANUAL = Path(__file__).parents[2] / "docs/hosts/monitoring.md"


def test_metrics_follow_games_sockets_commands_and_refusals(start_server):
    server = start_server()
    player = server.player()
    game = player.new_game()
    player.post("/races", {"suits": 1})
    with player.socket(game) as playing, server.guest().socket(game) as watching:
        playing.command("deal")
        watching.until_version(1)
        player.command(game, "undo")
        assert playing.attempt("undo")["code"] == "nothing_to_undo"
        assert player.refused("POST", f"/games/{game}/commands", {"type": "undo"})[0] == 409
        wait_until(lambda: metrics(server)["spider_races"] == 1)
        seen = metrics(server)
    assert (seen["spider_games"], seen["spider_sockets"]) == (1, 2)
    assert seen["spider_command_seconds_count"] == 2
    assert seen["spider_command_seconds_sum"] > 0
    assert seen["spider_refusals_total nothing_to_undo"] == 2
    assert seen["spider_store_failing"] == seen["spider_solver_queue"] == 0
    wait_until(lambda: metrics(server)["spider_sockets"] == 0)

    before = metrics(server)["spider_event_loop_lag_seconds_sum"]
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(0.8)
    server.process.send_signal(signal.SIGCONT)
    wait_until(lambda: metrics(server)["spider_event_loop_lag_seconds_sum"] > before + 0.4)


def test_clients_cannot_add_to_the_metrics_names(server):
    def wander(word):
        player = server.player(name=word)
        player.request("GET", f"/{word}")
        player.request("GET", f"/games/{word}")
        player.request("POST", f"/games/{player.new_game()}/commands", {"type": word})
        return set(metrics(server))

    assert wander("first") == wander("second")


def test_the_manual_names_exactly_the_metrics(server):
    served = set(re.findall(r"^# TYPE (spider_\w+)", fetch(server, "/metrics").text, re.MULTILINE))
    assert set(re.findall(r"`(spider_\w+)`", MANUAL.read_text())) == served


def test_probes_answer_get_and_head_and_are_never_cached(server):
    for path in ("/healthz", "/readyz"):
        assert fetch(server, path).json() == {"status": "ok"}
        answer = fetch(server, path, "HEAD")
        assert (answer.status_code, answer.headers["cache-control"]) == (200, "no-store")


def test_the_log_is_json_and_holds_no_secret_even_at_debug_level(start_server, store_location):
    server = start_server(
        store_location.replace("spider@", "spider:open-sesame@"), log_level="debug"
    )
    player = server.player()
    game = player.new_game()
    invitation = player.post(f"/games/{game}/invitation")["code"]
    transfer = player.post("/me/transfers")["code"]
    guest = server.guest()
    guest.request("GET", f"/me?token={player.token}")
    guest.request("GET", "/me", headers={"Cookie": f"spider_session={player.token}"})
    with guest.socket(game, f"?token={player.token}") as connection:
        connection.send({"type": "auth", "token": player.token})
        connection.until("you")
        connection.command(some_move(connection.state))
    with socket.create_connection(("127.0.0.1", server.port)) as malformed:
        malformed.sendall(f"GET /g/{game} NONSENSE {player.token}\r\n\r\n".encode())
        assert b"400" in malformed.recv(100)
    assert server.stop() == 0

    records = log_records(server)
    assert all({"time", "level", "logger", "message"} <= record.keys() for record in records)
    assert [records[0]["message"], records[-1]["message"]] == ["starting", "stopped"]
    for secret in (player.token, game, invitation, transfer, "open-sesame"):
        assert secret not in server.log()


def test_metrics_are_closed_to_other_addresses_and_to_whatever_a_proxy_passes(server, start_server):
    def status(server, address="127.0.0.1", **headers):
        with httpx.Client(
            transport=httpx.HTTPTransport(local_address=address, verify=False)
        ) as http:
            return http.get(f"{server.url}/metrics", headers=headers).status_code

    assert (status(server), status(server, "127.0.0.2")) == (200, 404)
    assert status(server, **{"X-Forwarded-For": "127.0.0.1"}) == 404
    assert status(start_server(metrics_from="::1, 127.0.0.0/8"), "127.0.0.2") == 200
