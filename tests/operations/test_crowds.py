"""Clients that do not read, that flood, or that all come back at once."""

import asyncio
import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.asyncio.client import connect

from tests.support.monitoring import log_records, metrics
from tests.support.server import wait_until


def deaf_watcher(server, game, query=""):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)  # keeps the far buffer small
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(
        f"GET /api/v1/games/{game}/ws{query} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    return connection


def open_sockets(server):
    return metrics(server)["spider_sockets"]


def test_a_watcher_who_never_reads_is_cut_off_and_delays_no_player_and_no_stop(start_server):
    server = start_server(max_backlog_bytes=400_000)
    player = server.player()
    game = player.new_game()
    playing, watching = player.socket(game), server.guest().socket(game)
    playing.until("snapshot")
    with deaf_watcher(server, game):
        wait_until(lambda: open_sockets(server) == 3)
        # Were the server waiting for that watcher, an answer would never come.
        while open_sockets(server) == 3:
            assert playing.version < 20_000
            for command in ("deal", "undo") * 25:
                playing.command(command)
        assert open_sockets(server) == 2
    assert watching.until_version(playing.version) == playing.state

    # This one is owed half as much: more than the system takes, and less than gets it cut off.
    with deaf_watcher(server, game, f"?since={playing.version // 2}"):
        wait_until(lambda: open_sockets(server) == 3)
        assert server.stop() == 0
    assert {record["level"] for record in log_records(server)} == {"info"}


def test_floods_from_one_address_are_limited_while_others_play_on(start_server):
    limits = {"address_sessions_per_minute": 20, "address_games_per_minute": 20}
    server = start_server(rate_limits="on", address_sockets=20, commands_per_second=10, **limits)

    def player_at(address):
        client = server.guest()
        client.extra_headers = {"X-Forwarded-For": address}
        return client.sign_up()

    def flood_commands(client, game):
        with client.socket(game) as connection:
            for n in range(2000):
                connection.send({"type": "undo" if n % 2 else "deal", "id": str(n)})
            connection.answer_to("1999")
        return [message.get("code") for message in connection.heard]

    def flood_requests(client, path, body):
        return [client.request("POST", path, body).json().get("code") for _ in range(60)]

    def flood_sockets(client, game):
        return [client.socket(game).receive().get("code") for _ in range(40)]

    flooder, neighbour = player_at("203.0.113.1"), player_at("203.0.113.2")
    game = flooder.new_game()
    with ThreadPoolExecutor(3) as threads:
        floods = [
            threads.submit(lambda: flood_commands(flooder, game)),
            threads.submit(flood_requests, flooder, "/sessions", {}),
            threads.submit(flood_requests, flooder, "/games", {"suits": 1}),
        ]
        floods.append(threads.submit(lambda: floods[0].result() and flood_sockets(flooder, game)))
        neighbour.play(neighbour.new_game(), ["deal", "undo"] * 50)
    for flood in floods:
        assert "rate_limited" in flood.result()
    newcomer = player_at("203.0.113.3")
    assert newcomer.play(newcomer.new_game(), ["deal"])["deals_left"] == 4


@pytest.mark.parametrize("crowd", [200, pytest.param(2000, marks=pytest.mark.slow)])
async def test_clients_that_reconnect_at_once_all_get_back_in(start_server, crowd):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= most < 2500:
        pytest.skip("too few files may be open")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(2500, min(most, 65536)), most))
    server = start_server(rate_limits="on")
    players = [server.player() for _ in range(20)]
    games = [(player, player.new_game()) for player in players]
    for player, game in games:
        player.command(game, "deal")
    server.kill()
    server.start()  # with nothing in memory

    async def come_back(number):
        """One try, with no jitter. Forty share each address."""
        player, game = games[number % len(games)]
        headers = {"X-Forwarded-For": f"203.0.113.{number // 40}"}
        connection = await connect(
            f"ws://127.0.0.1:{server.port}/api/v1/games/{game}/ws?since=0",
            additional_headers=headers | (player.headers if number < len(games) else {}),
            open_timeout=100,
            ping_interval=None,
            compression=None,
            proxy=None,
        )
        return connection, json.loads(await connection.recv())

    returned = await asyncio.gather(*map(come_back, range(crowd)))
    assert {(missed["type"], missed["version"]) for _, missed in returned} == {("diff", 1)}
    assert open_sockets(server) == crowd
    assert await asyncio.to_thread(server.stop) == 0
    for connection, _ in returned:
        await connection.wait_closed()
    assert {connection.close_code for connection, _ in returned} == {1012}
