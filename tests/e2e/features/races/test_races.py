import hashlib
import re

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import (
    AWKWARD_NAMES,
    DARK,
    EMOJI,
    MARKUP,
    RIGHT_TO_LEFT,
    RUSSIAN,
    SMALL_PHONE,
    close_dialog,
    looks_right,
    make_move,
    offered_link,
    rows,
    says,
    together,
)
from tests.e2e.tab import table_of
from tests.support.races import await_status, of_racers, open_lobby
from tests.support.secret_deals import winning_line
from tests.support.time_travel import MINUTE

BOARD_SOCKETS = "wire.sockets.filter((s) => s.url.includes('/games/') && s.readyState === 1)"


def end_countdown(arena, path):
    arena.travel(5 * MINUTE)
    return of_racers(await_status(arena.guest(), path, "running"), "game_id")


def page_of(path):
    return path.replace("/races/", "/r/")


def shows(tab, board, state):
    tab.until(lambda: tab.drawn(board) == table_of(state))


@pytest.mark.timeout(300)  # four browsers at once, on a machine that may be busy
def test_three_friends_and_a_computer_race_from_invitation_to_rematch(new_tab, arena):
    anna = arena.player(name=EMOJI)
    host = new_tab(arena, anna).open()
    host.press("Together")
    host.dialog("Play together")
    looks_right(host)
    host.press("Race friends")
    host.dialog("New race").get_by_text("More options").click()
    looks_right(host)
    host.press("Create the race")
    link = offered_link(host.page.locator(".invitation"))
    path = f"/races/{link.rpartition('/')[2]}"
    expect(host.button("Start")).to_be_disabled()

    # Friends arrive with no session, one on a phone. Looking takes no seat.
    phone, friend, watcher = new_tab(arena, **SMALL_PHONE), new_tab(arena), new_tab(arena, **DARK)
    for seated, (tab, name) in enumerate([(phone, MARKUP), (friend, RIGHT_TO_LEFT)], start=2):
        tab.page.goto(link)
        says(tab, f"{EMOJI} invites you to race.")
        tab.page.get_by_label("Your name").fill(name)
        tab.press("Join")
        expect(rows(host)).to_have_count(seated)
    watcher.page.goto(link)
    host.press("Medium")
    expect(rows(phone)).to_contain_text([EMOJI, MARKUP, RIGHT_TO_LEFT, "Computermedium"])
    says(phone, f"Waiting for {EMOJI} to start")
    expect(host.page.get_by_role("button", name="1 watching")).to_be_visible()
    looks_right(phone)
    looks_right(host)

    host.press("Start")
    for tab in (host, phone, friend, watcher):
        tab.sees("Get ready…")
    announced = anna.get(path)["deal_hash"]
    boards = end_countdown(arena, path)
    for tab in (host, phone, friend, watcher):
        expect(tab.page.locator(".countdown")).to_have_count(0)
    expect(host.page.get_by_role("button", name="Hint")).to_be_hidden()

    # The first move is made by hand, and a watcher sees it on the right board.
    line = winning_line(arena, boards[0])
    host.until(host.drawn)
    make_move(host, line[0])
    host.until(lambda: anna.state(boards[0])["moves"] == 1)
    shows(watcher, ".tile:nth-child(1) .board", anna.state(boards[0]))
    state = anna.play(boards[0], line[1:-1])
    lane = rows(phone, ".lanes").first
    expect(lane.get_by_role("img", name=f"{len(state['home'])} of 8 sets")).to_be_visible()
    assert phone.page.locator(".board").count() == 1
    looks_right(phone)

    tile = watcher.page.locator(".tile").first
    small = tile.bounding_box()["width"]
    tile.get_by_role("button").click()
    assert tile.bounding_box()["width"] > 1.8 * small
    shows(watcher, ".enlarged .board", state)
    watcher.press("Applause")
    says(phone, "A guest👏")
    looks_right(watcher)

    # A racer who drops out comes back to the same seat; then one resigns and one wins.
    friend.page.reload()
    friend.until(friend.drawn)
    friend.press("Race")
    expect(friend.dialog("Race").locator(".mine")).to_contain_text(RIGHT_TO_LEFT)
    looks_right(friend)
    friend.press("Resign")
    friend.dialog("Resign from the race?")
    friend.press("Resign")
    expect(friend.page.locator(".tile")).to_have_count(4)
    shows(host, ".felt .board", state)
    make_move(host, line[-1])
    host.sees("You won the race!")
    host.sees("The others are still playing.")
    says(phone, f"{EMOJI} has finished in")

    # The last one is still playing when time runs out.
    arena.travel(15 * MINUTE)
    phone.sees("Time ran out.")
    says(watcher, f"{EMOJI} wins")
    race = anna.get(path)
    in_order = sorted(race["racers"], key=lambda racer: racer["place"])
    places = [str(racer["place"]) for racer in in_order]
    expect(phone.page.locator(".standings .place")).to_have_text(places)
    expect(rows(phone, ".standings").first).to_contain_text(EMOJI)
    phone.page.get_by_text("Proof of a fair deal").click()
    phone.sees("they match")
    shown_hash, salt, layout = phone.page.locator(".proof code").all_text_contents()
    assert shown_hash == announced == hashlib.sha256((salt + layout).encode()).hexdigest()
    looks_right(phone)

    phone.press("Rematch")
    rematch = host.until(lambda: anna.get(path)["rematch_id"])
    for tab in (host, phone, friend, watcher):
        expect(tab.page).to_have_url(f"{arena.url}/r/{rematch}")
        expect(rows(tab)).to_have_count(4)
    expect(phone.button("Start")).to_be_enabled()
    host.page.go_back()
    expect(host.page.get_by_role("link", name="Go to the rematch")).to_be_visible()


def test_a_full_blind_race_shows_progress_until_it_ends(new_tab, arena):
    host, *guests = [arena.player(name=name) for name in AWKWARD_NAMES]
    guests += [arena.player(name="greedy.py", bot=True), *(arena.player() for _ in range(3))]
    path = open_lobby(host, *guests, spectators="blind")
    watcher = new_tab(arena, **SMALL_PHONE, **RUSSIAN).goto(page_of(path))
    watcher.sees("Все восемь мест заняты")
    expect(rows(watcher).nth(3)).to_contain_text("не в сети")
    expect(rows(watcher).nth(4)).to_have_text("greedy.pyбот")

    host.post(f"{path}/start")
    end_countdown(arena, path)
    expect(watcher.page.locator(".tile .blind-progress")).to_have_count(8)
    watcher.sees("Карты скрыты до конца гонки.")
    assert watcher.page.locator("[data-card]").count() == 0
    looks_right(watcher)

    # The boards' sockets come back after the end, when the watcher is no longer blind.
    watcher.until(lambda: watcher.page.evaluate(f"{BOARD_SOCKETS}.length") == 8)
    watcher.page.evaluate("wire.swallowReceived = true")
    board = of_racers(host.get(path), "game_id")[0]
    host.command(board, "deal")
    for racer in (host, *guests):
        racer.post(f"{path}/resign")
    await_status(host, path, "finished")
    watcher.page.evaluate("wire.cut(); wire.swallowReceived = false")
    watcher.sees("Никто не дошёл до финиша")
    expect(watcher.page.locator("[data-card]")).to_have_count(8 * 10 + 10)


def test_a_race_against_the_computer_is_found_again_from_the_table(new_tab, arena):
    tab = new_tab(arena, **SMALL_PHONE).open()
    together(tab, "Race the computer")
    tab.dialog("New race").get_by_role("group", name="Level").get_by_label("Hard").check()
    tab.press("Start the race")
    tab.sees("Get ready…")
    race_page = tab.page.url
    end_countdown(arena, f"/races/{race_page.rpartition('/')[2]}")
    expect(rows(tab, ".lanes")).to_contain_text(["You", "Computerhard"])

    tab.open("/").sees("Your race is under way!")
    tab.page.get_by_role("link", name="Go to the race").click()
    expect(tab.page).to_have_url(race_page)
    tab.press("Race")
    tab.press("Resign")
    tab.dialog("Resign from the race?")
    tab.press("Resign")
    expect(tab.page.get_by_role("heading", name="Results")).to_be_visible()


def test_a_host_sets_the_terms_frees_a_seat_and_hands_over(new_tab, server):
    first, second, third = (server.player(name=name) for name in ("First", "Second", "Third"))
    path = open_lobby(first, second, third)
    host = new_tab(server, first, **SMALL_PHONE, **DARK).goto(page_of(path))
    heir = new_tab(server, second).goto(page_of(path))
    expect(heir.page.get_by_role("button", name="Options")).to_be_hidden()

    host.press("Options")
    options = host.dialog("Race options")
    options.get_by_label("2 suits").check()
    expect(options.get_by_label("30")).to_be_checked()
    options.get_by_label("10").check()
    options.get_by_label("Allow hints").check()
    options.get_by_label("Watchers see the cards").uncheck()
    heir.sees("2 suits · 10 min · hints allowed · cards hidden from watchers")
    looks_right(host)
    close_dialog(host)
    host.press("QR code")
    assert offered_link(host.dialog("Invite friends")) == server.url + page_of(path)
    looks_right(host)
    close_dialog(host)
    host.press("Change my name")
    host.dialog("Change my name").get_by_label("Your name").fill(EMOJI)
    looks_right(host)
    host.press("Save")
    says(heir, f"Waiting for {EMOJI} to start")

    host.press(re.compile("Remove .Third"))
    host.dialog("Remove this racer?").get_by_role("button", name="Remove").click()
    expect(rows(heir)).to_have_count(2)
    host.press("Leave")
    says(heir, "You are now the host.")
    heir.press("Leave")
    host.goto(page_of(path)).sees("This race never started")
    looks_right(host)


def test_a_deal_that_is_not_the_announced_one_is_called_out(new_tab, arena):
    host, guest = arena.player(), arena.player()
    path = open_lobby(host, guest)
    host.post(f"{path}/start")
    tab = new_tab(arena).goto(page_of(path))
    tab.sees("Get ready…")
    end_countdown(arena, path)
    for racer in (host, guest):
        racer.post(f"{path}/resign")
    race = await_status(host, path, "finished")

    # A dishonest server would send a new hash along with its new deal.
    race["deal"]["layout"] = race["deal"]["layout"].replace("AS", "KS", 1)
    forged = race["deal"]["salt"] + race["deal"]["layout"]
    race["deal_hash"] = hashlib.sha256(forged.encode()).hexdigest()
    tab.page.route(f"**/api/v1{path}", lambda route: route.fulfill(json=race))
    tab.page.reload()
    tab.sees("They do not match")
