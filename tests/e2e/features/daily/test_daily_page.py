"""The daily deal's pages say what happened, and a blind watcher sees progress."""

import re

from playwright.sync_api import expect

from tests.e2e.features.looks import RUSSIAN, SMALL_PHONE, close_dialog, looks_right
from tests.support.moderation import win_today
from tests.support.secret_deals import winning_line
from tests.support.time_travel import DAY

from .test_daily import attempt, deal_row, new_day


def shows_progress(tab, state):
    figures = [len(state["home"]), state["turned"], state["deals_left"]]
    expect(tab.page.locator(".blind-progress b")).to_have_text(list(map(str, figures)))
    expect(tab.page.locator(".card:visible")).to_have_count(0)


def test_a_blind_watcher_sees_progress_live_in_the_replay_and_in_the_gallery(new_tab, arena):
    day, rival, watcher = new_day(arena), arena.player(name="Rival"), arena.player()
    game = attempt(rival, day)
    line = winning_line(arena, game)
    rival.call("PATCH", f"/games/{game}", {"listed": True})
    tab = new_tab(arena, watcher, **SMALL_PHONE, **RUSSIAN).goto(f"/g/{game}")
    shows_progress(tab, rival.state(game))
    state = rival.play(game, line[:60])
    shows_progress(tab, state)
    looks_right(tab)
    shows_progress(tab.goto(f"/g/{game}/replay#60"), state)
    looks_right(tab)
    tab.goto("/live")
    card = tab.page.locator(f".game-card[href='/g/{game}']")
    expect(card.locator("[data-gauge=turned] b")).to_have_text(str(state["turned"]))

    shows_progress(tab.goto(f"/g/{game}"), state)
    watcher.post(f"/games/{attempt(watcher, day)}/resign")
    expect(tab.page.locator(".blind-progress")).to_have_count(0)
    expect(tab.page.locator("[data-card]").last).to_be_visible()


def test_a_hint_is_given_after_one_warning_and_marks_the_win(new_tab, arena):
    day, player = new_day(arena), arena.player(name="Maya")
    game = attempt(player, day)
    tab = new_tab(arena, player, **SMALL_PHONE).goto(f"/g/{game}")
    tab.press("Hint")
    tab.dialog("Take a hint?")
    looks_right(tab)
    tab.press("Play without")
    assert not player.get("/daily")["deals"][0]["attempt"]["hinted"]
    tab.press("Hint")
    tab.press("Show the hint")
    expect(tab.page.locator(".arrow")).to_be_attached()
    tab.page.reload()
    tab.press("Hint")
    expect(tab.page.locator(".arrow")).to_be_attached()

    win_today(player)
    expect(tab.dialog("You won!")).to_contain_text("1st place · with help")
    tab.page.get_by_role("link", name="Leaderboard").last.click()
    expect(tab.page.locator("ol.rows li")).to_contain_text("with help")
    looks_right(tab)
    expect(tab.goto("/me").page.locator(".outcome.won")).to_contain_text("with help")


def test_an_attempt_says_why_it_cannot_be_saved(new_tab, arena):
    day, player = new_day(arena), arena.player()
    tab = new_tab(arena, player).goto(f"/g/{attempt(player, day)}")
    tab.menu("Open or save a game", "New game")
    tab.sees("can be saved once its day is over")


def test_a_late_win_is_shared_with_its_time_and_a_past_deal_is_continued(new_tab, arena):
    day, player = new_day(arena), arena.player()
    game = attempt(player, day)
    line = winning_line(arena, game)
    player.command(game, line[0])
    arena.travel(DAY)
    player.play(game, line[1:])
    tab = new_tab(arena, player).goto(f"/daily/{day}")
    expect(deal_row(tab)).to_contain_text(re.compile(r"24:00:\d\d · unranked"))
    tab.press("Share the result")
    expect(tab.page.get_by_role("textbox", name="Your result")).to_have_value(
        re.compile(rf"24:00:\d\d · {len(line)} moves\nunranked")
    )
    close_dialog(tab)

    deal_row(tab).get_by_role("button", name="Play").click()
    tab.sees("Daily deal ·")
    begun = tab.page.url
    tab.page.go_back()
    expect(deal_row(tab)).to_contain_text("Under way")
    deal_row(tab).get_by_role("link", name="Continue").click()
    expect(tab.page).to_have_url(begun)


def test_the_leaderboard_opens_on_the_suits_that_were_played(new_tab, arena):
    day, player = new_day(arena), arena.player()
    player.post(f"/daily/{day}/2/games")
    tab = new_tab(arena, player).goto("/daily")
    expect(tab.page.get_by_role("radio", name="2 suits")).to_be_checked()


def test_a_date_can_be_typed_at_any_pace(new_tab, server):
    tab = new_tab(server).goto("/daily/2026-06-25")
    tab.page.get_by_label("Day", exact=True).focus()
    tab.page.keyboard.type("03")
    expect(tab.page).to_have_url(f"{server.url}/daily/2026-03-25")
    expect(tab.page.locator(".day-picker b")).to_contain_text("March")
    tab.page.keyboard.type("08")
    expect(tab.page).to_have_url(f"{server.url}/daily/2026-03-08")
