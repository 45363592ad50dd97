"""Opening the page, and a game from its first move to its last."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser import PHONE
from tests.e2e.positions import MIXED, STUCK
from tests.support.api import move
from tests.support.cases import COUNTED_WIN, start_of


@pytest.mark.main_path
def test_a_first_visit_shows_a_table_and_a_second_the_same_game(new_tab, server):
    tab = new_tab(server).open()
    assert tab.agrees(moves=0, deals_left=5)["suits"] == 1
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.press("Deal")
    tab.agrees(moves=1, deals_left=4)

    second = new_tab(server, beside=tab).open()
    assert second.game_id == tab.game_id
    second.press("Deal")
    tab.agrees(moves=2)
    tab.press("Undo")
    second.agrees(moves=1)

    # The cookie alone is enough to find the game again.
    tab.page.evaluate("localStorage.clear()")
    assert new_tab(server, beside=tab).open().game_id == tab.game_id


def test_a_newcomer_asks_for_an_easy_deal_and_plays_even_if_none_is_ready(new_tab, server):
    tab = new_tab(server)
    with tab.page.expect_request("**/api/v1/games") as asked:
        tab.open()
    assert asked.value.post_data_json == {"suits": 1, "difficulty": "easy"}
    tab.agrees(moves=0)


@pytest.mark.timeout(600)
def test_a_game_is_won_by_taps_and_drags_while_a_friend_watches(play, new_tab, server):
    tab = play(start_of(COUNTED_WIN), viewport={"width": 600, "height": 800})
    friend = new_tab(server, **PHONE).open(f"/g/{tab.game_id}")
    expect(tab.button("1 watching")).to_be_visible()

    gestures = []
    with tab.player.socket(tab.game_id) as referee:
        for made, command in enumerate(COUNTED_WIN["moves"]):
            state = referee.until_state(lambda state, made=made: state["moves"] == made)
            tab.shows(state)
            if command["type"] == "deal":
                # Two taps on the stock in quick succession would be one double tap.
                tab.page.keyboard.press("Space")
                continue
            source, target, count = command["from"], command["to"], command["count"]
            # A second tap in a row could mean "the next place".
            tappable = state["targets"][source][count - 1][0] == target and gestures[-1:] != ["tap"]
            gestures.append("tap" if tappable else "drag")
            if tappable:
                tab.tap(source, count)
            else:
                tab.drag(source, target, count)
    assert min(gestures.count("tap"), gestures.count("drag")) > 20

    moves = len(COUNTED_WIN["moves"])
    tab.agrees(status="won", moves=moves)
    friend.agrees(status="won")
    assert friend.drawn() == tab.drawn()
    friend.sees(f"with {moves} moves")
    notice = tab.dialog("You won!")
    expect(notice).to_contain_text(f"Moves {moves}")
    expect(notice.get_by_text("New record")).to_have_count(2)

    tab.page.keyboard.press("Escape")
    tab.page.keyboard.press("?")
    expect(tab.page.get_by_role("row", name="Won")).to_contain_text("1 (100%)")


def test_a_watcher_cannot_act(play, new_tab, server):
    tab = play(MIXED)
    friend = new_tab(server, server.player()).open(f"/g/{tab.game_id}")
    friend.tap(0)
    friend.drag(0, 1)
    friend.page.keyboard.press("Space")
    expect(friend.button("Undo")).to_be_hidden()
    tab.drag(8, 2, 3)
    assert friend.agrees(moves=1)["columns"][0]["up"] == ["8H"]


def test_a_new_game_keeps_the_choice_of_suits_and_can_be_taken_back(new_tab, server):
    tab = new_tab(server).open()
    tab.press("Deal")
    first = tab.game_id, tab.agrees(moves=1)["columns"]

    tab.press("New game")
    tab.dialog("New game").get_by_label("4 suits").check()
    tab.press("Start")
    tab.leaves(first[0]).agrees(suits=4, moves=0)
    second = tab.game_id
    tab.press("Back to the last one")
    assert (tab.leaves(second).game_id, tab.agrees(moves=1)["columns"]) == first

    tab.page.reload()
    tab.press("New game")
    expect(tab.dialog("New game").get_by_label("4 suits")).to_be_checked()


def test_a_deal_is_chosen_by_number_and_played_again(play):
    tab = play()
    first = tab.game_id
    tab.press("New game")
    tab.page.get_by_text("Deal by number").click()
    field = tab.page.get_by_label("Deal number")
    for wrong in ("", "0", "1.5", "-3", "seven", "1" * 21):
        field.fill(wrong)
        field.press("Enter")
        expect(field).to_have_attribute("aria-invalid", "true")
    field.fill("№ 99 999 999 999 999 999 999")
    field.press("Enter")
    dealt = tab.leaves(first).agrees(number="9" * 20)

    tab.press("Deal")
    tab.agrees(moves=1)
    numbered = tab.game_id
    tab.menu("Same deal again", "New game")
    tab.leaves(numbered).agrees(moves=0, columns=dealt["columns"])
    again = tab.game_id
    tab.menu("Back to the previous game")
    assert tab.leaves(again).game_id == numbered


def test_a_stuck_game_says_so_and_moves_still_work(play):
    tab = play(STUCK, [move(0, 1)])
    tab.sees("No move can turn a card or finish a set.")
    notice = tab.page.locator(".notice")
    expect(notice.get_by_role("button", name="Same deal again")).to_be_visible()
    expect(notice.get_by_role("button", name="New game")).to_be_visible()
    tab.tap(1)
    tab.agrees(moves=2)
    notice.get_by_role("button", name="Undo").click()
    tab.agrees(moves=1)


def test_a_wrong_link_is_explained_and_leads_to_a_game(new_tab, server):
    tab = new_tab(server, failing_requests=True).goto("/g/nothing")
    tab.sees("There is nothing at this link.")
    tab.audit()
    tab.page.get_by_role("link", name="Play").click()
    tab.page.wait_for_url(f"{server.url}/")
    tab.until(tab.drawn)
