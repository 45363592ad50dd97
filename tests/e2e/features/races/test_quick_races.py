"""Race now, from the tap to the rating."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import SMALL_PHONE, looks_right, rows, says, together
from tests.support.cluster import cluster
from tests.support.races import ask_together, await_status, of_racers, race_rating
from tests.support.secret_deals import winning_line
from tests.support.server import WITH_SOLVER, await_solver
from tests.support.time_travel import MINUTE

from .test_races import end_countdown


def tap_race_now(tab):
    """The path of the race, once the page is listening to it."""
    together(tab, "Race now")
    tab.page.wait_for_url(re.compile("/r/"))
    path = f"/races/{tab.page.url.rpartition('/')[2]}"
    tab.until(lambda: tab.page.evaluate(f"wire.sockets.some((s) => s.url.includes('{path}'))"))
    return path


@pytest.mark.main_path
def test_a_lone_phone_goes_from_one_tap_to_a_rated_result(new_tab, arena):
    ann = arena.player(name="Ann")
    tab = new_tab(arena, ann, **SMALL_PHONE).open()
    path = tap_race_now(tab)
    says(tab, "Looking for rivals…")
    await_status(ann, path, "countdown")
    expect(rows(tab, ".lanes").last).to_contain_text("Computereasy")

    board, _ = end_countdown(arena, path)
    ann.play(board, winning_line(arena, board))
    says(tab, "You won the race!")
    await_status(ann, path, "finished")
    rating = race_rating(ann)["rating"]
    assert rating > 1500
    expect(tab.page.locator(".own-rating")).to_have_text(f"Your rating {rating} +{rating - 1500}")
    looks_right(tab)

    tab.press("Race again")
    tab.sees("Looking for rivals…")
    following = f"/races/{tab.page.url.rpartition('/')[2]}"
    tab.page.go_back()
    assert await_status(ann, following, "finished")["racers"] == []
    tab.goto("/me").sees("1 win in 1 race")


def test_somebody_who_closes_the_tab_while_waiting_is_replaced_by_a_computer(new_tab, arena):
    ann, bob = arena.player(name="Ann"), arena.player(name="Bob")
    stays, goes = new_tab(arena, ann).open(), new_tab(arena, bob).open()
    # Both have their seats and the clock is set back, so the room waits for a slow browser.
    [path] = set(ask_together(ann, bob))
    arena.travel(-MINUTE)
    assert tap_race_now(goes) == tap_race_now(stays) == path
    expect(rows(stays, ".seats")).to_have_count(2)
    goes.page.close()
    expect(rows(stays, ".seats")).to_have_count(1)
    arena.travel(MINUTE + 8000)
    race = await_status(ann, path, "countdown")
    assert of_racers(race, "computer") == [None, "easy"]
    expect(rows(stays, ".lanes")).to_contain_text(["You", "Computer"])
    assert bob.get("/me/races")["items"] == []
    ann.post(f"{path}/leave")


def test_a_long_wait_is_blamed_on_the_deal_only_while_the_server_answers(new_tab, arena):
    ann = arena.player(name="Ann")
    tab = new_tab(arena, ann, failing_requests=True)
    tab.page.clock.install()
    tab.open()
    [path] = ask_together(ann)
    arena.travel(-5 * MINUTE)  # so the room goes on waiting
    assert tap_race_now(tab) == path
    tab.sees("Looking for rivals…")
    tab.page.clock.fast_forward(12_000)
    tab.sees("The server is still preparing the deal…")
    tab.page.route(f"**{path}", lambda route: route.abort())
    tab.page.clock.fast_forward(6000)
    tab.sees("Waiting for the connection…")
    tab.press("Cancel")
    assert await_status(ann, path, "finished")["racers"] == []
    arena.travel(5 * MINUTE)


def test_two_people_on_different_nodes_race_each_other(new_tab, postgres):
    with cluster(postgres, **WITH_SOLVER | {"ready_deals": 0}) as nodes:
        for node in nodes:
            await_solver(node)
        players = [node.player(name=name) for node, name in zip(nodes, ("Ann", "Bob"), strict=True)]
        tabs = [new_tab(each.server, each).goto("/race") for each in players]
        for tab in tabs:
            expect(tab.button("Race now")).to_be_visible()
        for tab in tabs:
            tab.press("Race now")
        for tab, rival in zip(tabs, ("Bob", "Ann"), strict=True):
            expect(tab.page.locator(".lanes")).to_contain_text(rival)
        [path] = {f"/races/{tab.page.url.rpartition('/')[2]}" for tab in tabs}
        ann, bob = players
        anns, bobs = (await_status(each, path, "running")["you"]["game_id"] for each in players)
        bob.command(bobs, "deal")
        ann.play(anns, winning_line(nodes[0], anns))
        says(tabs[0], "Ratings change when everyone is done.")
        tabs[1].menu("Resign", "Race")
        tabs[1].press("Resign")
        for tab, sign in zip(tabs, "+−", strict=True):
            expect(tab.page.locator(".own-rating")).to_contain_text(sign)
            tab.page.close()


def test_with_the_solver_off_the_button_says_why(new_tab, server):
    tab = new_tab(server, failing_requests=True).open()
    why = "No races here: this server’s solver is off"
    tab.press("Together")
    expect(
        tab.dialog("Play together").get_by_role("button", name=re.compile("^Race"))
    ).to_have_text([f"Race now{why}"])
    expect(tab.page.get_by_role("button", name="Tournaments")).to_have_count(0)
    tab.press("Race now")
    tab.sees("This server has no races: its solver, which deals for them, is switched off.")
    for path in ("/live", "/race"):
        tab.goto(path).sees(why)
        expect(tab.button("Race now")).to_be_disabled()
