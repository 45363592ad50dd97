from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import (
    AWKWARD_NAMES,
    DARK,
    RUSSIAN,
    SMALL_PHONE,
    close_dialog,
    looks_right,
    make_move,
    rows,
    says,
)
from tests.support.moderation import win_today
from tests.support.secret_deals import winning_line
from tests.support.time_travel import DAY, MINUTE


def new_day(arena):
    arena.travel(DAY)
    return arena.guest().get("/daily")["today"]


def attempt(player, day):
    return player.post(f"/daily/{day}/1/games")["id"]


def deal_row(tab, suits="1 suit"):
    return tab.page.get_by_role("listitem", name=suits, exact=True)


@pytest.mark.main_path
def test_an_attempt_goes_through_to_the_leaderboard_with_its_streak(new_tab, arena):
    player = arena.player(name="Maya")
    yesterday = new_day(arena)
    win_today(player)

    today = new_day(arena)
    rivals = [arena.player(name=name) for name in AWKWARD_NAMES]
    line = winning_line(arena, attempt(rivals[0], today))
    for minutes, rival in zip((1, 20, 22, 24), rivals, strict=True):
        rival.command(game_id := attempt(rival, today), line[0])
        arena.travel(minutes * MINUTE)
        rival.play(game_id, line[1:])
    bot = arena.player(name="greedy.py", bot=True)
    bot.play(attempt(bot, today), line)

    tab = new_tab(arena, player, permissions=["clipboard-read"], **SMALL_PHONE).open()
    tab.menu("Daily deal")
    deal_row(tab).get_by_role("button", name="Play").click()
    tab.sees("Daily deal ·")
    tab.agrees(moves=0)
    make_move(tab, line[0])
    tab.agrees(moves=1)
    arena.travel(7 * MINUTE)
    player.play(tab.game_id, line[1:-1])
    tab.agrees(moves=len(line) - 1)
    make_move(tab, line[-1])
    expect(tab.dialog("You won!")).to_contain_text("2nd place · 2 days in a row")
    looks_right(tab)

    tab.press("Share the result")
    tab.dialog("Your result")
    tab.press("Copy")
    says(tab, "Result copied.")
    _, score, rank, link = tab.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert score.startswith("⏱️ 7:")
    assert score.endswith(f"· {len(line)} moves")
    assert rank == "🥈 2nd place · 🔥 2 days in a row"
    assert link == f"{arena.url}/daily/{today}?suits=1"
    looks_right(tab)
    close_dialog(tab)

    tab.page.get_by_role("link", name="Leaderboard").click()
    ranking = rows(tab, "ol.rows")
    expect(ranking).to_contain_text([AWKWARD_NAMES[0], "Mayayou", *AWKWARD_NAMES[1:]])
    expect(deal_row(tab)).to_contain_text("2nd place")
    expect(deal_row(tab).get_by_role("button", name="Play")).to_have_count(0)
    expect(tab.page.locator(".tiles b")).to_have_text(["2", "2"])
    looks_right(tab)
    tab.page.get_by_label("Show the bots").check()
    expect(ranking).to_contain_text(["greedy.pybot"])

    # A past day keeps its ranking, and can be played again without one.
    tab.press("Previous day")
    expect(tab.page).to_have_url(f"{arena.url}/daily/{yesterday}?suits=1")
    expect(ranking).to_contain_text(["Mayayou"])
    expect(tab.button("Previous day")).to_be_focused()
    deal_row(tab).get_by_role("button", name="Play").click()
    tab.sees("unranked")


def test_others_attempts_stay_hidden_until_your_own_is_given_up(new_tab, arena):
    new_day(arena)
    win_today(arena.player(name="Rival"))

    tab = new_tab(arena, **RUSSIAN, **DARK).goto("/daily")
    expect(tab.button("Следующий день")).to_be_disabled()
    tab.page.get_by_role("link", name="Rival").click()
    tab.sees("Карты пока скрыты.")
    tab.press("Вперёд")
    tab.press("Доиграть")
    says(tab, "когда закончится день")
    assert tab.page.locator("[data-card]").count() == 0

    tab.page.go_back()
    deal_row(tab, "1 масть").get_by_role("button", name="Играть").click()
    tab.menu("Сдаться", menu="Меню")
    tab.dialog("Сдаться?")
    looks_right(tab)
    tab.press("Сдаться")
    expect(deal_row(tab, "1 масть")).to_contain_text("Вы сдались")
    tab.page.get_by_role("link", name="Rival").click()
    expect(tab.page.locator("[data-card]")).to_have_count(10)


def test_a_day_that_has_no_deal_is_said_to_be_missing(new_tab, server):
    tab = new_tab(server, failing_requests=True)
    for day in (date.today() + timedelta(days=3), "yesterday"):
        tab.goto(f"/daily/{day}").sees("There is nothing at this link.")
