"""A tournament in which connections drop, people go, and buttons are pressed twice."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import WIDEST, make_move, rows, says
from tests.e2e.features.tournaments.steps import (
    PROJECTOR,
    RUSSIAN_PHONE,
    at_table,
    end_countdown,
    fits_a_phone,
    fits_the_wall,
)
from tests.e2e.network import disconnect, reconnect, unreliable
from tests.support.moderation import admin_of
from tests.support.secret_deals import winning_line
from tests.support.server import ADMIN_TOKEN
from tests.support.tournaments import board_of, open_tournament

pytestmark = pytest.mark.timeout(400)


def page_of(path):
    return path.replace("/tournaments/", "/t/")


def test_a_player_with_a_poor_signal_and_two_devices(new_tab, arena):
    teacher, pupil, rival = arena.player(), arena.player(name=WIDEST), arena.player(name="Rival")
    path = open_tournament(teacher, pupil, rival, rounds=20, name="W" * 60)
    host = new_tab(arena, teacher).goto(page_of(path))
    phone = unreliable(new_tab(arena, pupil, failing_requests=True, **RUSSIAN_PHONE))
    phone.goto(page_of(path)).sees("Вы в турнире.")
    host.button("Start round 1").dblclick()
    end_countdown(arena, path)
    expect(host.page.locator(".toast")).to_have_count(0)
    at_table(phone)

    # The signal is gone from the middle of one round to the middle of the next.
    disconnect(phone)
    teacher.post(f"{path}/rounds/1/end")
    teacher.post(f"{path}/start")
    end_countdown(arena, path)
    reconnect(phone)
    phone.sees("Тур 2")
    board = board_of(pupil, path)
    phone.shows(pupil.state(board))

    # A win on the laptop ends the round on the phone too.
    laptop = new_tab(arena, pupil).goto(page_of(path))
    line = winning_line(arena, board)
    laptop.shows(pupil.post(f"/games/{board}/batch", {"commands": line[:-1]})["state"])
    at_table(laptop)
    make_move(laptop, line[-1])
    laptop.sees("You are in 1st place, with 1000 points. Still playing: 1.")
    phone.sees("У вас 1-е место")

    phone.press("Выйти")
    phone.dialog("Выйти из турнира?")
    phone.press("Выйти")
    expect(rows(host).first).to_contain_text("left")
    fits_a_phone(phone)
    laptop.press("Join")
    phone.sees("У вас 1-е место")

    # The rival deletes their data, which ends the round and leaves a nameless row.
    rival.call("DELETE", "/me")
    host.sees("Break after round 2 of 20")
    expect(rows(host)).to_have_count(2)
    expect(host.page.get_by_text("Rival")).to_have_count(0)
    for number in range(3, 9):
        teacher.post(f"{path}/start")
        teacher.post(f"{path}/rounds/{number}/end")
    phone.sees(re.compile(r"Перерыв после тура 8\s"))
    phone.page.get_by_label("2", exact=True).check()
    fits_a_phone(phone)
    phone.page.get_by_role("link", name=re.compile("Повтор")).click()
    phone.until(phone.drawn)
    phone.press("Турнир")

    teacher.post(f"{path}/finish")
    phone.sees("Итоги турнира")
    fits_a_phone(phone)
    wall = new_tab(arena, **PROJECTOR).goto(f"{page_of(path)}/screen")
    expect(rows(wall, ".podium")).to_have_count(1)
    fits_the_wall(wall)


def test_a_removal_at_the_table_and_a_host_who_is_gone(new_tab, arena):
    teacher, pupil, rival = (arena.player() for _ in range(3))
    played, unplayed = open_tournament(teacher, pupil, rival), open_tournament(teacher, pupil)
    teacher.post(f"{played}/start")
    end_countdown(arena, played)
    phone = new_tab(arena, pupil, failing_requests=True, **RUSSIAN_PHONE).goto(page_of(played))
    at_table(phone)
    phone.press("Тур 1")
    teacher.call("DELETE", f"{played}/players/{pupil.id}")
    phone.sees("Ведущий исключил вас")
    phone.page.reload()
    phone.sees("Ведущий исключил вас")
    expect(phone.button("Участвовать")).to_have_count(0)
    fits_a_phone(phone)
    phone.goto(f"{page_of(played)}/screen").sees("из 1 ещё в игре")
    fits_a_phone(phone)

    phone.goto(page_of(unplayed)).sees("Вы в турнире.")
    code = teacher.get(unplayed)["code"]
    teacher.call("DELETE", "/me")
    phone.sees("Турнир отменён")
    phone.sees("итогов нет")
    fits_a_phone(phone)
    phone.goto("/t").page.get_by_label("Код от ведущего").fill(code)
    phone.press("Войти")
    phone.sees("Открытого турнира с таким кодом нет.")
    fits_a_phone(phone)


def test_every_open_page_follows_a_moderator(new_tab, arena):
    teacher, admin = arena.player(), admin_of(arena)
    rude, cheat, pupil = (arena.player(name=name) for name in ("Rude", "Cheat", "Pupil"))
    path = open_tournament(teacher, rude, cheat, pupil, name="Coarse cup")
    teacher.post(f"{path}/start")
    end_countdown(arena, path)
    board = board_of(rude, path)
    rude.post(f"/games/{board}/batch", {"commands": winning_line(arena, board)})
    teacher.post(f"{path}/rounds/1/end")
    wall = new_tab(arena, **PROJECTOR).goto(f"{page_of(path)}/screen")
    expect(wall.page.locator(".best-game")).to_contain_text("Rude")
    phone = new_tab(arena, pupil, **RUSSIAN_PHONE).goto(page_of(path))
    phone.page.get_by_label("Тур 1").check()
    expect(phone.page.get_by_role("link", name=re.compile("Повтор: .*Rude"))).to_be_visible()

    phone.press("Пожаловаться…")
    fits_a_phone(phone)
    phone.press("Название турнира")
    says(phone, "Жалоба отправлена")
    phone.page.keyboard.press("Escape")
    desk = new_tab(arena).goto("/admin")
    desk.page.get_by_label("Admin token").fill(ADMIN_TOKEN)
    desk.press("Sign in")
    desk.press("Coarse cup")
    desk.dialog("Moderation").get_by_role("button", name="Remove the title").click()
    expect(wall.page.get_by_role("heading", level=1)).to_have_text("Tournament")

    name = admin.post(f"/admin/players/{rude.id}/reset-name")["name"]
    expect(wall.page.locator(".best-game")).to_contain_text(name)
    expect(rows(phone).first).to_contain_text(name)

    banned = new_tab(arena, cheat).goto(page_of(path)).online()
    admin.post(f"/admin/players/{cheat.id}/ban")
    expect(rows(phone).locator("bdi")).to_have_text([name, "Pupil"])
    for _ in range(2):
        expect(banned.page.locator(".prompt")).to_contain_text("has banned you")
        expect(banned.page.get_by_label("Your name")).to_be_hidden()
        banned.page.reload()
    banned.online().sees("has banned you")
    admin.call("DELETE", f"/admin/players/{cheat.id}/ban")
    banned.sees("You have left. Your points are kept")
    banned.press("Join")
    banned.sees("You have no points.")


def test_a_player_deleted_at_the_table_is_told_so_and_can_watch(new_tab, arena):
    teacher, pupil, rival = (arena.player() for _ in range(3))
    path = open_tournament(teacher, pupil, rival)
    teacher.post(f"{path}/start")
    end_countdown(arena, path)
    tab = new_tab(arena, pupil, failing_requests=True).goto(page_of(path))
    at_table(tab)
    pupil.call("DELETE", "/me")
    tab.sees("You can still join")
    expect(tab.page.locator(".toast")).to_contain_text("This profile is gone")
    teacher.post(f"{path}/finish")
    tab.sees("Final results")
