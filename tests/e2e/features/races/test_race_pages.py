"""What the race pages tell each person, on the smallest phone and in Russian."""

import re

from playwright.sync_api import expect

from tests.e2e.features.looks import RUSSIAN, SMALL_PHONE, looks_right, rows, says
from tests.support.races import await_status, open_lobby
from tests.support.secret_deals import winning_line
from tests.support.time_travel import MINUTE

from .test_races import end_countdown, page_of

SMALLEST = SMALL_PHONE | RUSSIAN | {"viewport": {"width": 320, "height": 568}}

# A person's own name may be of any length. Everything else must be whole.
_CUT = """() => [...document
    .querySelectorAll("main :is(h2, small, .place, [data-computer] .tag, .figures)")]
    .filter((element) => element.offsetWidth > 1 && element.scrollWidth > element.clientWidth + 1)
    .map((element) => element.textContent)"""


_OUT_OF_TILES = """() => [...document.querySelectorAll(".tile :is(.tag, .gauge small)")]
    .filter((each) => each.getBoundingClientRect().right >
        each.closest(".tile").getBoundingClientRect().right)
    .map((each) => each.textContent)"""


def nothing_is_cut(tab):
    assert tab.page.evaluate(_OUT_OF_TILES) == []
    assert tab.page.evaluate(_CUT) == []
    names = tab.page.locator("bdi", has_text="Компьютер")
    assert not any(
        names.evaluate_all(
            "all => all.map((e) => e.offsetWidth > 1 && e.scrollWidth > e.clientWidth)"
        )
    )


def test_a_racer_sees_rivals_progress_and_is_not_told_of_a_win_for_resigning(new_tab, arena):
    ann, bob = arena.player(name="Аня"), arena.player(name="Боря")
    path = open_lobby(ann, bob, spectators="blind")
    ann.post(f"{path}/start")
    anns, bobs = end_countdown(arena, path)
    racer = new_tab(arena, ann, **SMALLEST).goto(page_of(path))
    bob.command(bobs, "deal")
    expect(rows(racer, ".lanes").last).to_contain_text(
        re.compile(r"0\sкарт открыто · ещё 4\sсдачи")
    )
    nothing_is_cut(racer)

    for command in winning_line(arena, anns):
        ann.command(anns, command)
        if ann.get(path)["racers"][0]["turned"]:
            break
    ann.post(f"{path}/resign")
    deals = racer.page.locator(".tile").last.locator("[data-gauge=deals] b")
    expect(deals).to_have_text("4")
    bob.command(bobs, "deal")
    expect(deals).to_have_text("3")
    bob.post(f"{path}/resign")
    expect(racer.page.locator(".scoreboard h2")).to_have_text("Никто не дошёл до финиша")
    expect(racer.page.locator(".blind-progress")).to_have_count(0)
    assert ann.get(path)["racers"][0]["place"] == 1


def test_computers_names_are_whole_in_every_view(new_tab, arena):
    ann = arena.player(name="Аня")
    path = open_lobby(ann, computers=["easy", "medium", "hard", "easy"], spectators="blind")
    racer = new_tab(arena, ann, **SMALLEST).goto(page_of(path))
    expect(rows(racer)).to_have_count(5)
    nothing_is_cut(racer)
    ann.post(f"{path}/start")
    end_countdown(arena, path)
    expect(rows(racer, ".lanes")).to_have_count(5)
    expect(racer.page.locator(".countdown")).to_have_count(0)
    nothing_is_cut(racer)
    watcher = new_tab(arena, **SMALLEST).goto(page_of(path))
    expect(watcher.page.locator(".blind-progress")).to_have_count(5)
    nothing_is_cut(watcher)
    arena.travel(15 * MINUTE)
    watcher.sees("Время вышло.")
    nothing_is_cut(watcher)
    names = watcher.page.locator(".tile[data-computer] bdi")
    assert names.evaluate_all("all => all.map((name) => name.offsetWidth > 40)") == [True] * 4


def test_a_racer_on_a_replay_is_told_of_the_rematch_and_the_host_sees_who_is_missing(
    new_tab, arena
):
    ann, bob = arena.player(name="Аня"), arena.player(name="Боря")
    path = open_lobby(ann, bob)
    ann.post(f"{path}/start")
    for racer in (ann, bob):
        racer.post(f"{path}/resign")
    arena.travel(5 * MINUTE)
    await_status(ann, path, "finished")
    host, guest = (new_tab(arena, each, **SMALLEST).goto(page_of(path)) for each in (ann, bob))
    guest.page.locator(".standings a").first.click()
    expect(guest.page.locator(".replay")).to_be_visible()
    host.press("Реванш")
    says(host, "Нет на месте: Боря.")
    guest.sees("Вас зовут на реванш!")
    guest.goto("/me").sees("Вас зовут на реванш!")
    looks_right(guest)
    guest.page.get_by_role("link", name="К гонке").click()
    expect(host.page.locator(".prompt")).to_be_empty()

    host.press(re.compile("Убрать: .Боря"))
    host.dialog("Убрать участника?").get_by_role("button", name="Убрать").click()
    guest.sees("Ведущий убрал вас из гонки.")
    expect(guest.page.get_by_role("button", name="Участвовать")).to_be_hidden()
    host.press("Выйти")
    expect(host.page).not_to_have_url(re.compile("/r/"))
    expect(host.goto(page_of(path)).button("Реванш")).to_be_visible()
