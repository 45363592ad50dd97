"""Hints and Finish come from the planner on the device, and from the server until it has loaded."""

import json

import pytest
from playwright.sync_api import expect

from spider_solitaire.rules import numbered_deal
from tests.e2e.firefox import launch_firefox
from tests.e2e.network import disconnect, reconnect, unreliable
from tests.e2e.offline import WITH_WORKER, await_copy
from tests.support.cases import COUNTED_WIN
from tests.support.planner import hinted_game, hints_json, table_json
from tests.support.server import wait_until

IS_LOADED = """async () => {
    const main = document.querySelector("script[type=module]").src;
    return (await import(new URL("planner/client.js", main))).plannerIsLoaded();
}"""


def asked_for(tab, ending):
    found = []
    tab.page.on("request", lambda request: request.url.endswith(ending) and found.append(request))
    return found


def take_hint(tab):
    tab.press("Hint")
    expect(tab.page.locator(".mark-hint").first).to_be_visible()


@pytest.mark.main_path
def test_with_the_server_gone_a_new_page_has_hints_and_finish(new_tab, start_server):
    server = start_server()
    player = server.player()
    game = player.new_game()
    player.post(f"/games/{game}/batch", {"commands": COUNTED_WIN["moves"][:-3]})
    tab = await_copy(new_tab(server, player, **WITH_WORKER).open(f"/g/{game}"))
    server.stop()

    take_hint(tab.open(f"/g/{game}"))
    tab.sees("card in column")
    tab.drag(3, 0, 7)  # turns the last hidden card
    tab.press("Finish")
    tab.dialog("You won!")
    server.start()
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.agrees(status="won", assisted=False)
    assert player.get(f"/games/{game}/result")["hints"] == 1


def test_the_server_stands_in_for_the_planner_and_each_table_counts_one_hint(new_tab, server):
    player = server.player()
    game = player.new_game()
    tab = unreliable(new_tab(server, player, failing_requests=True))
    from_server = asked_for(tab, "/hint")
    tab.page.context.route("**/planner/worker.js", lambda route: route.abort())
    take_hint(tab.open(f"/g/{game}").online())
    assert len(from_server) == 1

    disconnect(tab)
    tab.page.keyboard.press("Space")
    tab.press("Hint")
    expect(tab.button("Try again")).to_be_visible()
    tab.page.context.unroute_all()
    reconnect(tab)
    tab.until(lambda: tab.page.evaluate(IS_LOADED))
    from_server.clear()
    take_hint(tab)
    tab.page.reload()
    tab.until(lambda: tab.drawn() and tab.page.evaluate(IS_LOADED))
    take_hint(tab)
    tab.page.keyboard.press("Control+z")
    tab.agrees(undos=1)
    assert (from_server, player.get(f"/games/{game}/log")["help"]["hints"]) == ([], 2)


def test_a_hint_needs_no_request_and_counts_though_the_tab_closes_at_once(new_tab, server):
    player = server.player()
    game = player.new_game()
    tab = new_tab(server, player).open(f"/g/{game}").online()
    batches = asked_for(tab, "/batch")
    tab.until(lambda: tab.page.evaluate(IS_LOADED))
    take_hint(tab)
    tab.page.close()
    wait_until(lambda: player.get(f"/games/{game}/result")["hints"] == 1)
    assert not batches


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_the_planner_in_firefox_gives_the_servers_hints(server, tmp_path):
    played = list(hinted_game(numbered_deal(4, 1001)))[::3]
    ask = """const tables = JSON.parse(arguments[0]);
        const main = document.querySelector("script[type=module]").src;
        return import(new URL("planner/client.js", main))
            .then((planner) => Promise.all(tables.map(planner.planHints)))
            .then(JSON.stringify);"""
    with launch_firefox(server, tmp_path) as tab:
        tab.goto()
        tab.sees("Deal")
        answers = json.loads(tab.run(ask, json.dumps([table_json(table) for table, _ in played])))
    assert [answer["hints"] for answer in answers] == [hints_json(*each) for each in played]
