"""Behind an nginx that is set up wrongly, the page and the log say what is wrong."""

from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.nginx import nginx
from tests.support.postgres import free_port

UPGRADES = """proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;"""
# Over plain HTTP, browsers send Sec-Fetch-Site to no address but a loopback one.
DROPS_THE_PORT = f'{UPGRADES} proxy_set_header Host $host; proxy_set_header Sec-Fetch-Site "";'


@contextmanager
def behind_nginx(server, options):
    port = free_port()
    site = f"listen 127.0.0.1:{port}; location / {{ proxy_pass {server.url}; {options} }}"
    with nginx(
        f"error_log stderr; events {{}}\nhttp {{ access_log off; server {{ {site} }} }}", port
    ):
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}")


def test_a_proxy_that_drops_the_port(new_tab, start_server):
    server = start_server()
    with behind_nginx(server, DROPS_THE_PORT) as site:
        new_tab(site, failing_requests=True).goto("/").sees("Host header with its port")
        player = server.player()
        returning = new_tab(site, player, failing_requests=True)
        returning.goto(f"/g/{player.new_game()}").sees("Host header with its port")
    assert server.log().count("pass Host unchanged, with its port") == 1


def test_a_private_server_behind_a_proxy_that_drops_the_port(new_tab, start_server):
    server = start_server(access_code="plum")
    with behind_nginx(server, DROPS_THE_PORT) as site:
        tab = new_tab(site, failing_requests=True).goto("/")
        tab.page.locator("#code").fill("plum")
        tab.page.keyboard.press("Enter")
        tab.sees("Host header with its port")
    assert "pass Host unchanged, with its port" in server.log()


def test_a_proxy_that_passes_no_upgrades(new_tab, start_server):
    server = start_server()
    with behind_nginx(server, "proxy_set_header Host $http_host;") as site:
        watcher = new_tab(site, failing_requests=True).goto(f"/g/{server.player().new_game()}")
        watcher.sees("does not pass WebSockets")
    assert server.log().count("pass the Upgrade and Connection headers") == 1
