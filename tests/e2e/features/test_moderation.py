"""From a player's report to the moderator's action, and what its subject then sees."""

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import (
    MARKUP,
    RUSSIAN,
    SMALL_PHONE,
    WIDEST,
    close_dialog,
    looks_right,
    says,
)
from tests.support.moderation import admin_of, win_today
from tests.support.races import await_status, open_lobby
from tests.support.server import ADMIN_TOKEN
from tests.support.time_travel import DAY, MINUTE

NARROW = SMALL_PHONE | {"viewport": {"width": 320, "height": 568}}


def act(desk, row, action):
    desk.page.locator(".admin-list button", has_text=row).first.click()
    desk.dialog("Moderation").get_by_role("button", name=action).click()
    expect(desk.page.locator("dialog")).to_have_count(0)


@pytest.mark.main_path
def test_a_result_is_reported_struck_and_put_back(new_tab, arena):
    arena.travel(DAY)
    cheat, player = arena.player(name=MARKUP), arena.player(name="Maya")
    _, line = win_today(cheat)
    win_today(arena.player(name=WIDEST), 2 * MINUTE, line)
    win_today(player, 3 * MINUTE, line)
    phone = new_tab(arena, player, **NARROW, **RUSSIAN).goto("/daily")
    phone.press("Пожаловаться…")
    expect(phone.dialog("Пожаловаться").get_by_role("listitem")).to_have_count(2)
    phone.page.get_by_role("button", name="Результат игрока").first.click()
    says(phone, "Жалоба отправлена")
    looks_right(phone)

    desk = new_tab(arena, failing_requests=True).goto("/admin")
    for token, text in [("wrong", "This is not the admin token"), (ADMIN_TOKEN, "1 report")]:
        desk.page.get_by_label("Admin token").fill(token)
        desk.press("Sign in")
        desk.sees(text)
        looks_right(desk)
    desk.page.reload()
    act(desk, MARKUP, "Strike the result")
    desk.sees("No open reports.")
    phone.page.reload()
    expect(phone.page.locator("ol.rows bdi")).to_have_text([WIDEST, "Maya"])
    desk.page.get_by_role("radio", name="Log").check()
    act(desk, "Result struck", "Put the result back")
    desk.page.get_by_role("radio", name="Public").check()
    desk.page.locator(".admin-list button", has_text=MARKUP).click()
    desk.dialog("Moderation")
    looks_right(desk)
    close_dialog(desk)
    looks_right(desk.resize(320, 568))
    desk.press("Sign out")
    desk.page.reload()
    expect(desk.page.get_by_label("Admin token")).to_be_visible()


def test_a_banned_racer_is_told_why_and_plays_on_alone(new_tab, arena):
    player, rival, admin = arena.player(name="spam.com"), arena.player(), admin_of(arena)
    tab = new_tab(arena, player, failing_requests=True, **SMALL_PHONE).goto("/me")
    tab.sees("Public lists show you as")
    race = open_lobby(rival, player)
    rival.post(f"{race}/start")
    arena.travel(5 * MINUTE)
    await_status(rival, race, "running")
    tab.open(race.replace("races", "r")).online()
    admin.post(f"/admin/players/{player.id}/ban")
    tab.dialog("You are banned from contests")
    looks_right(tab)

    tab.goto("/daily").sees("you can go on playing alone")
    tab.page.get_by_role("button", name="Play", exact=True).first.click()
    says(tab, "A moderator has banned you from contests")
    looks_right(tab)
    game = player.new_game()
    tab.open(f"/g/{game}").online()
    tab.page.context.set_offline(True)
    tab.press("Deal")
    tab.page.context.set_offline(False)
    tab.agrees(deals_left=4)


def test_a_watchers_name_is_reported_from_the_table_and_reset(new_tab, server):
    owner, watcher, admin = server.player(), server.player(name="Rude"), admin_of(server)
    game = owner.new_game()
    tab = new_tab(server, owner).open(f"/g/{game}")
    other = new_tab(server, watcher, failing_requests=True).open(f"/g/{game}")
    expect(tab.page.locator(".crowd-count")).to_be_visible()
    tab.menu("Report a player", "Together")
    tab.press("Report the name")
    says(tab, "Report sent")
    assert admin.get("/admin/reports")["items"][0]["reported_name"] == "Rude"
    admin.post(f"/admin/players/{watcher.id}/reset-name")
    says(other, "A moderator has replaced your name")
    other.goto("/me").page.get_by_label("Your name").fill("Rude")
    other.press("Save")
    says(other, "A moderator has removed this name")
    other.page.get_by_label("Your name").fill("Ruth")
    other.press("Save")
    expect(other.page.locator(".restrictions")).to_have_count(0)
