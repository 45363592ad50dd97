"""Clean wins, the profile's charts, and the daily deal's sign and calendar."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import SMALL_PHONE, looks_right, make_move
from tests.e2e.game.test_flight import start, the_known_deal
from tests.e2e.network import disconnect, ready_for_offline, reconnect, stored_copies, unreliable
from tests.support.cases import COUNTED_WIN
from tests.support.secret_deals import winning_line
from tests.support.time_travel import DAY

LINE = COUNTED_WIN["moves"]


def test_wins_are_told_apart_and_charted(new_tab, server):
    player = server.player()
    player.command(player.new_game(), "deal")
    tab = new_tab(server, player, **SMALL_PHONE)
    for before, said in [
        ([], "Clean win no undos · no hints"),
        ([{"type": "deal"}, {"type": "undo"}], "With help 1 undo"),
    ]:
        player.post(f"/games/{(game := player.new_game())}/batch", {"commands": [*before, *LINE]})
        expect(tab.open(f"/g/{game}").page.locator(".help-used")).to_have_text(said)

    tab.goto("/me")
    rate = tab.page.get_by_role("slider", name="Win rate")
    expect(rate).to_have_attribute("aria-valuetext", re.compile(": 67%$"))
    expect(tab.page.locator(".progress-sheet .tiles b")).to_have_text(["0", "1"])
    clean_wins = tab.page.get_by_role("row", name="Clean wins").get_by_role("cell")
    expect(clean_wins).to_have_text(["1", "0", "0"])
    rate.press("Home")
    tab.sees("Over 1 game up to")
    time = tab.page.get_by_role("slider", name="Time to win")
    expect(time).to_have_attribute("aria-valuetext", re.compile(": none$"))
    looks_right(tab)
    tab.page.get_by_role("radio", name="4 suits").check()
    tab.sees("appear after two games")


@pytest.mark.parametrize(
    ("hinted", "said"),
    [
        ("", "Clean win no undos · no hints"),
        ("elsewhere", "With help 1 hint"),
        ("online", "With help 1 hint"),
        ("offline", "With help 1 hint"),
    ],
)
def test_an_offline_win_tells_of_its_hints_as_the_server_will(new_tab, server, hinted, said):
    player = server.player()
    player.post(f"/games/{(game := player.new_game())}/batch", {"commands": LINE[:-1]})
    if hinted == "elsewhere":
        player.get(f"/games/{game}/hint")
    tab = unreliable(new_tab(server, player, failing_requests=True))
    ready_for_offline(tab.open(f"/g/{game}")).until(lambda: stored_copies(tab))
    if hinted == "offline":
        disconnect(tab)
    if hinted in ("online", "offline"):
        tab.press("Hint")
        expect(tab.page.locator(".mark-hint").first).to_be_visible()
    disconnect(tab)
    tab.drag(LINE[-1]["from"], LINE[-1]["to"], LINE[-1]["count"])
    expect(tab.page.locator(".help-used")).to_have_text(said)
    counted_here = tab.page.evaluate("JSON.parse(localStorage['spider.tally']).stats")
    reconnect(tab)
    tab.agrees(status="won")
    assert player.get("/me/stats") == counted_here
    assert counted_here["1"]["clean_wins"] == (not hinted)


def test_todays_deal_is_signalled_until_seen_and_wins_fill_the_calendar(new_tab, arena):
    player = arena.player()
    arena.travel(DAY)
    day = player.get("/daily")["today"]
    game = player.post(f"/daily/{day}/1/games")["id"]
    player.post(f"/games/{game}/batch", {"commands": winning_line(arena, game)})
    arena.travel(DAY)
    tab = new_tab(arena, player, **SMALL_PHONE).open(f"/g/{(solo := player.new_game())}")
    menu = tab.page.get_by_role("button", name="Menu", exact=True)
    expect(menu).to_have_accessible_description("Today’s deal is waiting")
    menu.click()
    tab.press("Today’s deal is waiting")
    tab.press("Previous day")
    won = tab.page.get_by_role("button", name=re.compile("1 suit won$"))
    expect(won).to_have_attribute("data-day", day)
    looks_right(tab)
    tab.press("Previous month")
    expect(won).to_have_count(0)
    tab.page.locator(".calendar [aria-pressed=true]").press("ArrowUp")
    chosen = tab.page.locator(":focus").get_attribute("data-day")
    tab.page.keyboard.press("Enter")
    expect(tab.page).to_have_url(re.compile(f"/daily/{chosen}"))
    expect(tab.page.locator(":focus")).to_be_in_viewport()
    expect(tab.page.locator(".deals")).not_to_be_in_viewport(ratio=1)
    tab.page.locator(".calendar td button").first.tap()
    expect(tab.page.locator(".deals")).to_be_in_viewport(ratio=1)

    tab.open(f"/g/{solo}")
    expect(menu).to_have_attribute("title", "")


def test_a_suit_counts_statistics_start_afresh_and_the_games_stay(new_tab, server):
    player = server.player()
    for suits in (1, 2):
        player.play(player.new_game(suits=suits), ["deal"])
    tab = new_tab(server, player, **SMALL_PHONE).goto("/me")
    played = tab.page.get_by_role("row", name="Played").get_by_role("cell")
    expect(played).to_have_text(["1", "1", "0"])
    tab.press("Start afresh")
    tab.dialog("Start the statistics afresh?").get_by_label("2 suits").check()
    looks_right(tab)
    tab.press("Reset")
    expect(played).to_have_text(["1", "0", "0"])
    expect(tab.page.locator(".rows > li")).to_have_count(2)
    tab.press("Start afresh")
    tab.dialog("Start the statistics afresh?").get_by_label("1 suit").check()
    tab.press("Reset")
    expect(played).to_have_text(["0", "0", "0"])
    expect(tab.page.get_by_role("button", name="Start afresh")).to_be_hidden()


def test_an_assisted_deal_that_is_won_offline_by_its_number_claims_no_record(new_tab, arena):
    player = arena.player()
    player.post(f"/games/{(asked := player.new_game())}/batch", {"commands": LINE[:-1]})
    player.post(f"/games/{asked}/analysis")
    tab = unreliable(new_tab(arena, player, failing_requests=True))
    ready_for_offline(tab.open(f"/g/{player.new_game(suits=1, number='6')}"))
    tab.until(lambda: tab.page.evaluate("localStorage['spider.tally']"))
    disconnect(tab)
    start(tab, the_known_deal)
    expect(tab.page.locator(".about")).to_contain_text("With help")
    for command in LINE:
        make_move(tab, command)
    expect(tab.page.locator(".help-used")).to_have_text("With help the solver")
    expect(tab.dialog("You won!")).not_to_contain_text("New record")
    counted_here = tab.page.evaluate("JSON.parse(localStorage['spider.tally']).stats")["1"]
    reconnect(tab)
    tab.agrees(status="won")
    assert player.get("/me/stats")["1"] == counted_here
