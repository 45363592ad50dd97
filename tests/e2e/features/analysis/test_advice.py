"""Hints and the solver at the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.positions import MIXED, STUCK, TRAP, TRAP_MOVES
from tests.support.api import move
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.server import WITH_SOLVER, await_solver


@pytest.fixture
def solved(play, solver_server):
    return lambda *start, **options: play(*start, on=solver_server, **options)


@pytest.mark.main_path
def test_a_hint_shows_a_move_with_its_reason_and_then_the_next(solved):
    tab = solved(start_of(COUNTED_WIN), locale="ru")
    hints = tab.player.get(f"/games/{tab.game_id}/hint")["hints"]
    assert len(hints) > 1
    for hint in hints[:2]:
        tab.press("Подсказка")
        source, target = hint["command"]["from"] + 1, hint["command"]["to"] + 1
        expect(tab.page.get_by_role("log")).to_contain_text(f"столбца {source} в столбец {target}.")
        tab.sees(f"можно открыть карту в столбце {hint['purpose']['column'] + 1}.")
    pointers = tab.page.locator(".mark-hint, .mark-hint-to, .arrow")
    expect(pointers).to_have_count(3)
    tab.press("Сдать")
    expect(pointers).to_have_count(0)
    tab.agrees(assisted=False)


def test_a_chosen_level_is_dealt_proven_and_marked(solved):
    tab = solved()
    tab.press("New game")
    tab.dialog("New game").get_by_label("Hard").check()
    tab.press("Start")
    expect(tab.page.locator(".about")).to_contain_text("1 suit · Hard")
    expect(tab.page.locator(".about")).to_contain_text("Winnable")


def test_with_no_proven_deal_to_be_had_a_chosen_level_still_gives_a_game_and_says_so(play):
    tab = play(failing_requests=True).online()
    tab.until(lambda: tab.page.evaluate("'spider.deals' in localStorage"))
    tab.page.route("**/api/**", lambda route: route.abort())
    tab.page.evaluate("localStorage.removeItem('spider.deals')")
    tab.press("New game")
    tab.dialog("New game").get_by_label("Hard").check()
    tab.press("Start")
    tab.sees("this one is unchecked")
    expect(tab.page.locator(".about")).not_to_contain_text("Winnable")


def test_with_no_hint_left_the_page_says_so_and_offers_undo(play):
    tab = play(STUCK, [move(0, 1)])
    notice = tab.page.locator(".notice")
    notice.get_by_role("button", name="Close").click()
    tab.press("Hint")
    expect(notice).to_contain_text("No move can turn a card or finish a set.")
    notice.get_by_role("button", name="Undo").click()
    tab.agrees(moves=0)


def test_can_i_still_win_warns_first_and_show_me_steps_both_ways(solved):
    tab = solved(start_of(COUNTED_WIN), **PHONE)
    tab.menu("Can I still win?")
    expect(tab.dialog("Can I still win?")).to_contain_text("looks at the hidden cards")
    tab.press("Not now")
    tab.agrees(assisted=False)

    tab.menu("Can I still win?")
    tab.press("Ask the solver")
    tab.sees("Yes. There is a win from here")
    tab.audit()
    tab.press("Show me")
    expect(tab.page.locator(".about")).to_contain_text("With help")
    for _ in range(3):
        tab.press("Step forward")
    tab.agrees(moves=3, assisted=True)
    tab.press("Step back")
    tab.agrees(moves=2)
    tab.sees("2 of ")
    tab.audit()
    tab.press("Play the moves")
    tab.until(lambda: tab.state()["moves"] > 2)


def test_a_tap_on_the_marked_card_plays_the_marked_move(solved):
    tab = solved({"suits": 1, "number": "5"})
    line = tab.player.post(f"/games/{tab.game_id}/analysis")["moves"]
    tab.menu("Can I still win?")
    tab.press("Show me")
    off_the_best_place = 0
    for made, command in enumerate(line[:12]):
        tab.sees(f"{made} of ")
        targets = tab.agrees(moves=made)["targets"]
        tab.page.keyboard.press("Shift")
        if command["type"] == "deal":
            tab.tap_stock()
        else:
            tab.tap(command["from"], command["count"])
            off_the_best_place += targets[command["from"]][command["count"] - 1][0] != command["to"]
    tab.sees("12 of ")
    assert off_the_best_place


def test_a_lost_game_is_reviewed_and_taken_back(solved):
    tab = solved(TRAP, TRAP_MOVES)
    tab.menu("Can I still win?")
    tab.press("Ask the solver")
    tab.sees("No. Every way on from here has been tried")
    tab.press("Review the game")
    tab.until(lambda: "/review" in tab.page.url)
    tab.press("Ask the solver")
    tab.sees("The game was lost at move 2.")
    strip = tab.page.locator(".verdict-strip i")
    verdicts = strip.evaluate_all("all => all.map((i) => i.className)")
    assert verdicts == ["winnable", "winnable", "lost", "lost"]
    assert tab.until(tab.drawn)["deals_left"] == 0
    tab.page.get_by_role("button", name="Back", exact=True).click()
    expect(tab.page.locator(".graph-caption")).to_contain_text(
        re.compile("Before move 2: .* Winnable")
    )
    tab.audit()

    tab.press("Take me back to move 1")
    expect(tab.page.locator(".board.playable")).to_be_visible()
    tab.agrees(moves=1, assisted=True)


def test_an_undecided_position_is_never_called_lost(play, start_server):
    server = start_server(**WITH_SOLVER, analysis_seconds=0.05)
    await_solver(server)
    tab = play({"suits": 4, "number": "14934"}, on=server, failing_requests=True)
    tab.menu("Can I still win?")
    tab.press("Ask the solver")
    tab.sees("It found no win, but there may still be one.")


def test_without_a_solver_the_question_gets_a_plain_answer(play):
    tab = play(MIXED, failing_requests=True)
    tab.menu("Can I still win?")
    tab.press("Ask the solver")
    tab.sees("The solver is switched off on this server.")
    tab.agrees(assisted=False)


def test_finishing_is_offered_once_all_is_face_up_and_is_no_assistance(solved):
    tab = solved(start_of(COUNTED_WIN), COUNTED_WIN["moves"][:-3])
    tab.drag(3, 0, 7)  # turns the last hidden card
    tab.sees("Every card is face up")
    tab.audit()
    tab.press("Finish")
    expect(tab.dialog("You won!").get_by_text("New record")).to_have_count(2)
    tab.agrees(status="won", assisted=False)
