"""A contest's pages say what has happened, and do what they show."""

import re

from playwright.sync_api import expect

from tests.e2e.features.looks import looks_right, rows, says
from tests.e2e.features.tournaments.steps import (
    RUSSIAN_PHONE,
    at_table,
    end_countdown,
    fits_a_phone,
)
from tests.e2e.fit import flaws
from tests.support.races import await_status, of_racers, open_lobby
from tests.support.time_travel import DAY, MINUTE
from tests.support.tournaments import open_tournament

LONGEST_MADE_UP = "Внимательный Бурундук"


def page_of(path):
    return path.replace("/tournaments/", "/t/").replace("/races/", "/r/")


def test_a_host_gets_what_they_chose_and_a_pupil_hears_of_lost_moves(new_tab, arena):
    teacher, pupil, twin = arena.player(), *(arena.player(name="Саша") for _ in range(2))
    path = open_tournament(teacher, pupil, twin)
    teacher.post(f"{path}/start")
    end_countdown(arena, path)
    host = new_tab(arena, teacher, **RUSSIAN_PHONE).goto(page_of(path))
    phone = new_tab(arena, pupil, **RUSSIAN_PHONE).goto(page_of(path))
    at_table(phone)
    host.press(re.compile("Убрать: .Саша.$"))
    host.press("Исключить")
    phone.sees("Ведущий исключил вас")
    expect(rows(host, ".standings").locator("bdi")).to_have_text(["Саша 2"])
    host.button("Вернуть").scroll_into_view_if_needed()
    fits_a_phone(host)
    host.press("Вернуть")
    at_table(phone)

    phone.page.evaluate("wire.swallowSent = true")
    phone.page.keyboard.press("Space")
    phone.until(lambda: phone.page.evaluate("wire.sent.some(({ type }) => type === 'deal')"))
    teacher.post(f"{path}/rounds/1/end")
    phone.sees("Ваши последние ходы не успели дойти до сервера и не засчитаны. Очков у вас нет.")
    fits_a_phone(phone)
    phone.press("Сменить имя")
    phone.page.locator("dialog").get_by_label("Ваше имя").fill("site.com")
    phone.press("Сохранить")
    expect(phone.page.locator(".restrictions")).to_contain_text("ссылку")

    host.sees("Перерыв после тура")
    host.press("Управление")
    host.press("Условия")
    host.page.get_by_role("group", name="Масти").get_by_role("radio").last.check()
    host.press("Сохранить")
    host.until(lambda: teacher.get(path)["suits"] == 4)
    assert teacher.get(path)["time_limit_ms"] == 15 * MINUTE
    expect(host.page.locator("dialog")).to_have_count(0)
    host.press("Управление")
    host.press("Расписание")
    host.page.get_by_role("radio", name="10", exact=True).check()
    host.press("Сохранить")
    host.sees(re.compile(r"Тур 2 через (10:00|9:)"))
    teacher.post(f"{path}/finish")


def test_a_small_projector_shows_the_longest_made_up_names_whole(new_tab, arena):
    teacher = arena.player()
    path = open_tournament(teacher, *(arena.player(name=LONGEST_MADE_UP) for _ in range(42)))
    projector = {"viewport": {"width": 1024, "height": 768}, "locale": "ru-RU"}
    wall = new_tab(arena, **projector).goto(f"{page_of(path)}/screen")
    is_cut = "(e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 3"
    for selector, count in ((".arrivals", 42), (".leaders", 10)):
        names = wall.page.locator(f"{selector} bdi")
        expect(names).to_have_count(count)
        expect(wall.page.locator(".countdown")).to_have_count(0)
        assert not names.evaluate_all(f"(all) => all.some({is_cut})")
        assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert flaws(wall) == []
        looks_right(wall)
        if selector == ".arrivals":
            teacher.post(f"{path}/start")
            end_countdown(arena, path)
    teacher.post(f"{path}/finish")


def test_a_late_watcher_of_five_boards_is_told_so_and_the_chances_fit(new_tab, arena):
    racers = [arena.player() for _ in range(5)]
    path = open_lobby(*racers)
    racers[0].post(f"{path}/start")
    end_countdown(arena, path)
    watcher = new_tab(arena, **RUSSIAN_PHONE).goto(page_of(path))
    watcher.sees("Гонка уже началась.")
    expect(watcher.page.locator(".chance-bar:visible")).to_have_count(5)
    looks_right(watcher)
    assert watcher.page.evaluate("document.documentElement.scrollWidth") == 320


def test_an_absence_is_explained_a_blind_replay_opens_and_a_rematch_is_declined(new_tab, arena):
    ann, bob = arena.player(name="Аня"), arena.player(name="Боря")
    path = open_lobby(ann, bob, spectators="blind")
    _, bobs = of_racers(ann.post(f"{path}/start"), "game_id")
    end_countdown(arena, path)
    bob.command(bobs, "deal")
    tab = new_tab(arena, ann, **RUSSIAN_PHONE).goto(f"/g/{bobs}/replay")
    tab.sees("Карты пока скрыты.")
    ann.post(f"{path}/resign")
    arena.travel(2 * MINUTE)
    await_status(ann, path, "finished")
    expect(tab.page.locator("[data-card]").first).to_be_attached()
    says(tab.goto(page_of(path)), "Гонка закончилась досрочно. Слишком долго не в сети: Боря.")
    fits_a_phone(tab)

    tab.goto("/me")
    rematch = f"/races/{bob.post(f'{path}/rematch')['id']}"
    tab.sees("Вас зовут на реванш!")
    fits_a_phone(tab)
    bob.post(f"{rematch}/leave")
    expect(tab.page.locator(".reminder")).to_have_count(0)
    rematch = f"/races/{bob.post(f'{path}/rematch')['id']}"
    tab.press("Отказаться")
    expect(tab.page.locator(".reminder")).to_have_count(0)
    assert [player["id"] for player in of_racers(bob.get(rematch), "player")] == [bob.id]


def test_a_daily_attempt_is_offered_elsewhere_and_told_when_its_day_ends(new_tab, arena):
    arena.travel(DAY)
    player = arena.player()
    daily = player.get("/daily")
    game = player.post(f"/daily/{daily['today']}/1/games")["id"]
    player.command(game, "deal")
    tab = new_tab(arena, player)
    tab.page.clock.install()
    tab.open(f"/g/{game}").sees("Leaderboard")
    tab.open().sees("Your daily deal’s clock is running.")
    with tab.page.expect_response(re.compile(r"/daily\?day=")):
        tab.page.get_by_role("link", name="Continue").click()
    tab.until(lambda: tab.page.clock.fast_forward(DAY) or tab.page.get_by_text("unranked").count())
    says(tab, "The day has ended, so this attempt is no longer ranked.")


def test_watchers_who_have_gone_are_not_said_to_be_waiting(new_tab, play, server):
    tab = play().online()
    game = tab.game_id
    with server.guest().socket(game):
        tab.until(lambda: tab.page.evaluate("sessionStorage['spider.hosted']"))
    tab.until(lambda: tab.page.evaluate("JSON.parse(sessionStorage['spider.hosted']).deserted"))
    tab.press("New game")
    tab.dialog("New game").get_by_role("button", name="Start").first.click()
    tab.leaves(game)
    tab.until(lambda: tab.page.evaluate("JSON.parse(sessionStorage['spider.hosted']).next"))
    expect(tab.page.get_by_text("Your watchers are still")).to_have_count(0)
