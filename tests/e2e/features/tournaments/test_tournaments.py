import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import (
    AWKWARD_NAMES,
    DARK,
    RUSSIAN,
    WIDEST,
    close_dialog,
    looks_right,
    make_move,
    offered_link,
    rows,
    says,
    together,
)
from tests.e2e.features.tournaments.steps import (
    PROJECTOR,
    RUSSIAN_PHONE,
    at_table,
    end_countdown,
    fits_a_phone,
    fits_the_wall,
)
from tests.support.secret_deals import winning_line
from tests.support.time_travel import MINUTE
from tests.support.tournaments import board_of, open_tournament

# Several browsers at once, on a machine that may be busy.
pytestmark = pytest.mark.timeout(400)


def download_csv(tab, label, separator):
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name=label).click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=separator))


@pytest.mark.main_path
def test_a_tournament_from_its_invitation_to_its_export(new_tab, arena):
    teacher = arena.player(name="Teacher")
    host = new_tab(arena, teacher).open()
    together(host, "Tournaments")
    host.sees("None yet.")
    looks_right(host)
    host.press("New tournament")
    form = host.dialog("New tournament")
    form.get_by_label("Name").fill("7 «Б» <b>cup</b>")
    form.get_by_label("Rounds").select_option("2")
    form.get_by_text("More options").click()
    form.get_by_label("Allow undo").uncheck()
    looks_right(host)
    host.press("Create the tournament")
    link = offered_link(host.page.locator(".invitation"))
    path = f"/tournaments/{link.rpartition('/')[2]}"
    expect(host.button("Start round 1")).to_be_disabled()
    host.sees("A win is 1,000 points.")

    # A phone with no session reads the code off the wall, and mistypes it first.
    wall = new_tab(arena, **PROJECTOR)
    wall.page.goto(link)
    wall.page.get_by_role("link", name="Big screen").click()
    expect(wall.page.locator(".big-screen")).to_be_visible()
    code = wall.page.locator(".code-note b").inner_text()
    phone = new_tab(arena, failing_requests=True, **RUSSIAN_PHONE).goto("/t")
    phone.page.get_by_label("Код от ведущего").fill(code[:-1])
    phone.press("Войти")
    phone.sees("В коде восемь цифр.")
    fits_a_phone(phone)
    phone.page.get_by_label("Код от ведущего").fill(code)
    phone.press("Войти")
    phone.page.get_by_label("Ваше имя").fill("Алёна Щукина")
    fits_a_phone(phone)
    phone.page.keyboard.press("Enter")
    phone.sees("Вы в турнире.")
    expect(phone.page.locator(".prompt")).to_be_focused()
    bot, formula = arena.player(name="Spinner", bot=True), arena.player(name="=1+1")
    for player in (bot, formula):
        player.post(f"{path}/join")
    expect(rows(wall, ".arrivals ul")).to_contain_text(["Алёна Щукина", "Spinnerbot", "=1+1"])
    expect(rows(host)).to_have_count(3)
    fits_a_phone(phone)
    fits_the_wall(wall)
    looks_right(host)

    host.press("Start round 1")
    wall.sees("Get ready…")
    phone.sees("Приготовьтесь…")
    end_countdown(arena, path)
    at_table(phone)
    expect(phone.page.get_by_role("button", name="Отмен")).to_have_count(0)
    line = winning_line(arena, board_of(bot, path))
    make_move(phone, line[0])
    bot.post(f"/games/{board_of(bot, path)}/batch", {"commands": line})
    formula.post(f"/games/{board_of(formula, path)}/batch", {"commands": line[: len(line) // 2]})
    expect(rows(wall, ".leaders").first).to_contain_text(re.compile("Spinner.*won in.*1000"))
    expect(rows(phone, ".lanes")).to_contain_text(["Spinner", "=1+1", "Вы"])
    wall.sees("2 of 3 still playing")
    assert wall.page.locator(".card").count() == host.page.locator(".card").count() == 0
    fits_a_phone(phone)
    fits_the_wall(wall)
    looks_right(host)

    # Somebody comes late, by the link, and is dealt in.
    late = new_tab(arena, **DARK)
    late.page.goto(link)
    late.sees("You can still join")
    late.page.get_by_label("Your name").fill("Late")
    late.press("Join")
    at_table(late)
    looks_right(late)

    phone.page.reload()
    at_table(phone)
    phone.press("Тур 1")
    fits_a_phone(phone)
    phone.press("Сдаться")
    phone.dialog("Сдаться в этом туре?")
    phone.press("Сдаться")
    phone.sees("Ещё в игре: 2.")
    host.press("End the round")
    host.dialog("End round 1 now?")
    host.press("End the round")
    late.sees("Break after round 1 of 2")
    expect(wall.page.locator(".best-game")).to_contain_text("Best game of round 1Spinner")
    wall.until(lambda: wall.drawn(".best-game .board"))
    phone.sees("Следующий тур начнёт ведущий.")
    fits_the_wall(wall)
    fits_a_phone(phone)
    looks_right(late)

    # The next round starts while the phone is watching a replay, which calls it back.
    phone.page.get_by_label("Тур 1").check()
    replay = phone.page.get_by_role("link", name=re.compile("Повтор: .*Spinner"))
    expect(replay).to_be_visible()
    fits_a_phone(phone)
    replay.click()
    phone.until(phone.drawn)
    phone.page.go_back()
    replay.click()
    host.press("Start round 2")
    phone.sees("В вашем турнире идёт 2-й тур!")
    end_countdown(arena, path)
    phone.page.get_by_role("link", name="Играть").click()
    phone.sees("Тур 2")
    at_table(phone)
    board = board_of(formula, path)
    formula.post(f"/games/{board}/batch", {"commands": winning_line(arena, board)})
    arena.travel(15 * MINUTE)

    for tab in (host, wall, phone):
        expect(rows(tab, ".podium").first).to_contain_text("=1+1")
        expect(rows(tab, ".podium").nth(1)).to_contain_text("Spinner")
    fits_the_wall(wall)
    fits_a_phone(phone)
    looks_right(host)
    table = download_csv(host, "Results as CSV", ",")
    assert [row["name"] for row in table[:2]] == ["'=1+1", "Spinner"]
    moves = {row["name"]: row["round_1_moves"] for row in table[2:]}
    assert moves == {"Алёна Щукина": "1", "Late": "0"}
    assert download_csv(phone, "Таблица в CSV", ";") == table


def test_a_host_on_a_phone_runs_a_class_by_the_clock(new_tab, arena):
    teacher = arena.player(name="Вера")
    names = [*AWKWARD_NAMES, *(f"Ученик {number}" for number in range(1, 40))]
    pupils = [arena.player(name=name) for name in names]
    path = open_tournament(teacher, *pupils, name="Кубок школы № 57 по «Пауку»", rounds=3)
    page = path.replace("/tournaments/", "/t/")
    host = new_tab(arena, teacher, failing_requests=True, **RUSSIAN_PHONE).goto(page)
    wall = new_tab(arena, teacher, **PROJECTOR | RUSSIAN | DARK).goto(f"{page}/screen")
    wall.sees("и ещё 4")
    fits_the_wall(wall)
    expect(rows(host)).to_have_count(43)
    fits_a_phone(host)

    # Somebody far below the leaders sees their own row, and hears of their removal.
    last = new_tab(arena, pupils[-1]).goto(page)
    expect(rows(last)).to_have_count(11)
    last.press("Show everyone")
    expect(rows(last)).to_have_count(43)
    rows(host).last.get_by_role("button").click()
    fits_a_phone(host)
    host.press("Исключить")
    last.sees("The host has removed you")
    expect(rows(host, ".standings")).to_have_count(42)
    expect(rows(wall, ".arrivals ul")).to_have_count(42)
    fits_the_wall(wall)

    host.menu("Условия", "Управление")
    host.dialog("Условия").get_by_label("Лёгкая").check()
    fits_a_phone(host)
    host.press("Сохранить")
    last.sees("easy deal")
    host.menu("Расписание", "Управление")
    schedule = host.dialog("Расписание")
    schedule.get_by_role("switch").check()
    schedule.get_by_label("10", exact=True).check()
    suggested = schedule.get_by_label("По вашим часам").input_value()
    schedule.get_by_label("По вашим часам").fill("2020-01-01T10:00")
    host.press("Сохранить")
    host.sees("Выберите дату и время")
    fits_a_phone(host)
    schedule.get_by_label("По вашим часам").fill(suggested)
    host.press("Сохранить")
    wall.sees(re.compile(r"Тур 1 через (10|9|8):"))

    arena.travel(6 * MINUTE)
    end_countdown(arena, path)
    line = winning_line(arena, board_of(pupils[0], path))
    for rank, pupil in enumerate(pupils[:12]):
        commands = line[: len(line) * (12 - rank) // 12]
        pupil.post(f"/games/{board_of(pupil, path)}/batch", {"commands": commands})
    wall.sees("41 из 42 ещё в игре")
    expect(rows(wall, ".leaders").filter(has_text=WIDEST)).to_be_visible()
    fits_the_wall(wall)
    fits_a_phone(host)

    # The host joins in, and the wall, which has the same session, still shows no card.
    host.menu("Тоже играть", "Управление")
    host.press("Участвовать")
    at_table(host)
    wall.sees("42 из 43 ещё в игре")
    assert wall.page.locator(".card").count() == 0
    wall.press("Завершить тур")
    wall.dialog("Завершить 1-й тур?")
    wall.press("Завершить тур")
    host.sees(re.compile(r"Тур 2 через (10|9):"))
    wall.until(lambda: wall.drawn(".best-game .board"))
    fits_the_wall(wall)
    fits_a_phone(host)
    host.press("Управление")
    fits_a_phone(host)
    close_dialog(host)
    host.menu("Завершить турнир", "Управление")
    host.dialog("Завершить турнир?")
    host.press("Завершить турнир")
    expect(rows(wall, ".podium")).to_have_count(3)
    host.sees("Итоги турнира")
    fits_the_wall(wall)
    fits_a_phone(host)
    host.goto("/t")
    says(host, "Итоги турнира · вы ведущий")
    host.press("Новый турнир")
    fits_a_phone(host)
