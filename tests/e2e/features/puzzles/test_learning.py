"""The lessons, the puzzles, and the puzzles in a review."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import RUSSIAN, SMALL_PHONE, looks_right
from tests.e2e.network import disconnect, reconnect, unreliable
from tests.e2e.offline import WITH_WORKER, await_copy
from tests.support.puzzles import entry_with, shipped

# Each lesson's moves, as a source, a target and a count.
LESSONS = [
    [(3, 5, 1), (6, 5, 1)],
    [(3, 5, 3), (6, 5, 2)],
    [(3, 4, 1), (5, 3, 1)],
    [(3, 4, 1), (5, 3, 1)],
    [(0, 3, 1), "deal"],
    [(5, 3, 4), (4, 3, 3)],
    [(3, 6, 1), (3, 4, 1)],
    [(3, 5, 1), (4, 3, 1), (5, 4, 1)],
]


def make(tab, moves):
    for move in moves:
        if move == "deal":
            tab.press("Deal")
        else:
            tab.drag(*move)


def on_table(tab, other_than=None):
    """The puzzle that the page has come to show."""

    def shown():
        entry = shipped().get(tab.page.url.rpartition("/")[2])
        is_new = entry is not None and entry != other_than
        return is_new and faces(tab) == [list(up) for _, up in entry.table.columns] and entry

    return tab.until(shown)


def faces(tab):
    return [column["up"] for column in (tab.drawn() or {"columns": []})["columns"]]


def kept(tab):
    return tab.page.evaluate("JSON.parse(localStorage['spider.puzzles'] ?? '{}')")


def ratings(tab):
    return tab.page.request.get(f"{tab.server.url}/api/v1/me/ratings").json()["puzzles"]


@pytest.mark.main_path
def test_from_a_first_visit_through_the_lessons_to_three_puzzles(new_tab, server):
    tab = unreliable(new_tab(server, beginner=True, failing_requests=True, **SMALL_PHONE)).open()
    tab.press("New to Spider?")
    tab.sees("Lesson 1 of 8")
    tab.until(lambda: kept(tab).get("supply"))
    disconnect(tab)
    for number, moves in enumerate(LESSONS, start=1):
        tab.sees(f"Lesson {number} of 8")
        make(tab, moves)
        tab.sees("Well done!")
        tab.press("Next" if number < 8 else "Try a puzzle")

    first = on_table(tab)
    make(tab, first.solution)
    tab.sees("Your rating will change once there is a connection.")
    tab.press("Next")
    second = on_table(tab, first)
    tab.press("Give up")
    tab.press("Solution")
    tab.sees(re.compile(r"^1\.$"))
    tab.press("Try again")
    make(tab, second.solution)
    tab.sees("Solved!")
    assert ratings(tab)["games"] == 0

    reconnect(tab)
    tab.until(lambda: ratings(tab)["games"] == 2)
    tab.press("Next")
    make(tab, on_table(tab, second).solution)
    tab.until(lambda: ratings(tab)["games"] == 3)
    tab.sees(f"Your rating is now {ratings(tab)['rating']} (+")
    looks_right(tab)
    tab.press("Play")
    tab.until(lambda: tab.drawn() and tab.drawn()["deals_left"] == 5)
    expect(tab.page.locator(".lesson-offer")).to_have_count(0)


def test_a_beginner_is_told_why_a_card_cannot_move_and_can_dismiss_the_offer(play):
    tab = play({"suits": 1, "number": "4"}, beginner=True)
    tab.press("Do not offer again")
    tab.page.reload()
    state = tab.agrees()
    stuck = next(at for at, (targets,) in enumerate(state["targets"]) if not targets)
    why = tab.page.get_by_text(re.compile("needs a free|A king goes only"))
    tab.until(lambda: tab.tap(stuck) or why.count())
    expect(tab.page.locator(".lesson-offer")).to_have_count(0)
    tab.tap(0, 3)
    tab.sees("This card is face down.")


def test_a_miss_is_nudged_back_and_a_reload_does_not_rate_it_again(new_tab, server, owner):
    entry = entry_with("set", 4)
    tab = new_tab(server, owner, **SMALL_PHONE, **RUSSIAN).goto(f"/puzzles/{entry.id}")
    on_table(tab)
    tab.sees("Соберите комплект за 4 хода")
    make(tab, entry.solution[:2])
    tab.button("Сдаться").dblclick()
    tab.sees("Ваш рейтинг теперь")
    looks_right(tab)
    tab.press("Намёк")
    tab.sees("Посмотрите на")
    expect(tab.page.locator(".meter")).to_contain_text("2 / 4")
    make(tab, entry.solution[2:])
    tab.sees("Решено!")

    tab.page.reload()
    make(tab, on_table(tab).solution)
    tab.sees("На рейтинг влияет только первая попытка.")
    rating = owner.get("/me/ratings")["puzzles"]
    assert (rating["games"], rating["rating"] < 1500) == (1, True)
    tab.goto("/me")
    expect(tab.page.get_by_role("slider", name="Задачи")).to_have_attribute(
        "aria-valuetext", re.compile(f"После 1 задачи.*{rating['rating']}")
    )


@pytest.mark.parametrize("screen", [{}, SMALL_PHONE], ids=["desktop", "phone"])
def test_a_lesson_says_why_a_card_cannot_move_without_covering_it(new_tab, server, screen):
    tab = new_tab(server, **screen).open("/lessons#3")
    tab.tap(6)
    tab.sees("needs a free two")
    card = tab.piles()["columns"][6][-1]
    assert tab.page.locator(".toast").bounding_box()["y"] > card["y"] + card["height"]


def test_lessons_and_puzzles_open_with_no_connection_at_all(new_tab, server):
    tab = await_copy(new_tab(server, **WITH_WORKER).open("/lessons"))
    tab.until(lambda: kept(tab).get("supply"))
    tab.page.close()
    tab.page.context.set_offline(True)
    tab = new_tab(server, beside=tab, failing_requests=True).open("/lessons")
    make(tab, LESSONS[0])
    tab.sees("Well done!")
    make(tab, on_table(tab.goto("/puzzles")).solution)
    tab.sees("Your rating will change once there is a connection.")
    tab.page.context.set_offline(False)
    tab.until(lambda: kept(tab)["unsent"] == [])
    assert ratings(tab)["games"] == 1


def test_a_tap_on_the_last_move_takes_the_place_that_solves_the_puzzle(new_tab, server):
    # The last cards complete a set in either of two columns, and only one has a card to turn.
    tab = new_tab(server).goto("/puzzles/stZZk")
    *first, last = on_table(tab).solution
    make(tab, first)
    tab.tap(last.source, last.count)
    tab.sees("Solved!")


def test_a_review_offers_what_the_game_dealt_over(new_tab, solver_server):
    player = solver_server.player()
    game_id = player.new_game(suits=1, number="4")
    player.play(game_id, ["deal"] * 4)
    tab = new_tab(solver_server, player).goto(f"/g/{game_id}/review")
    offer = tab.page.locator(".missed a").last
    goal = offer.inner_text().split("\n")[0]
    offer.click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(goal)
    tab.press("Give up")
    tab.press("Solution")
    tab.sees(re.compile("The card is uncovered|The column is empty|The set is home"))
    tab.press("Review")
    expect(tab.page.get_by_role("slider", name="Chance to win")).to_be_visible()
    assert player.get("/me/ratings")["puzzles"]["games"] == 0
