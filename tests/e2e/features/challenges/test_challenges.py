"""A challenge from both ends."""

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import (
    AWKWARD_NAMES,
    RUSSIAN,
    WIDEST,
    looks_right,
    make_move,
    offered_link,
    rows,
    says,
    together,
)
from tests.e2e.fit import SMALLEST_PHONE, flaws_at
from tests.e2e.network import disconnect, reconnect, unreliable
from tests.support.challenges import MOVES, challenge, take, win
from tests.support.moderation import admin_of
from tests.support.time_travel import MINUTE, TravellingServer

TINY = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with TravellingServer(tmp_path_factory.mktemp("challenges") / "spider.sqlite3") as running:
        yield running


def at_the_last_move(new_tab, server, **options):
    """Ann's table, after a move every ten seconds."""
    ann = server.player(name="Ann")
    game = ann.new_game()
    commands = [move | {"elapsed_ms": 10_000 * made} for made, move in enumerate(MOVES[:-1])]
    ann.post(f"/games/{game}/batch", {"commands": commands})
    return unreliable(new_tab(server, ann, **options)).open(f"/g/{game}").online()


def page_of(path):
    return path.replace("/challenges", "/c")


def fits(tab):
    looks_right(tab)
    assert flaws_at(tab, SMALLEST_PHONE, AWKWARD_NAMES) == {}


def lit_sets(tab, lane):
    return tab.page.locator(f".lanes {lane} .pips .home")


@pytest.mark.main_path
def test_a_win_is_passed_on_and_beaten_and_both_see_the_two_results(new_tab, server):
    ann = at_the_last_move(new_tab, server)
    make_move(ann, MOVES[-1])
    won_in = ann.dialog("You won!").locator(".tiles b").first.inner_text()
    ann.press("Challenge a friend")
    dialog = ann.dialog("Challenge a friend")
    link = offered_link(dialog.locator(".link-to-pass"))
    dialog.get_by_role("link", name="Challenge results").click()
    ann.sees("Your challenge")

    bob = new_tab(server).goto(link.removeprefix(server.url))
    says(bob, "Ann challenges you")
    looks_right(bob)
    bob.page.get_by_label("Your name").fill("Bob")
    bob.press("Accept")
    expect(bob.page.locator(".ghost-lane")).to_contain_text(f"Ann{won_in}")
    bob.agrees(moves=0)
    make_move(bob, MOVES[0])
    bob.agrees(moves=1)
    expect(lit_sets(bob, ".ghost-lane")).to_have_count(0)
    server.travel(15 * MINUTE)
    bob.page.reload()
    expect(lit_sets(bob, ".ghost-lane").first).to_be_visible()
    expect(lit_sets(bob, ".mine")).to_have_count(0)
    expect(bob.page.get_by_role("timer")).to_contain_text("15:")
    looks_right(bob)

    batch = f"{server.url}/api/v1/games/{bob.game_id}/batch"
    bob.page.request.post(batch, data={"commands": MOVES[1:-1]}, headers={"Origin": server.url})
    bob.agrees(moves=len(MOVES) - 1)
    expect(lit_sets(bob, ".mine")).to_have_count(7)
    make_move(bob, MOVES[-1])
    notice = bob.dialog("You won!")
    expect(notice).to_contain_text("faster!")
    expect(notice.locator(".duel b")).to_contain_text(["15:", won_in])
    looks_right(bob)
    notice.get_by_role("link", name="Challenge results").click()
    for tab, times in ((bob, ["15:", won_in]), (ann, [won_in, "15:"])):
        expect(tab.page.locator(".hub .duel b")).to_contain_text(times)
        expect(rows(tab).locator("bdi")).to_have_text(["Bob", "Ann"])
    says(ann, "Bob has beaten you")
    looks_right(ann)
    rows(bob).last.get_by_role("link").click()
    expect(bob.page.locator("[data-card]")).to_have_count(10)


def test_a_win_made_offline_is_challenged_with_once_it_can_be_sent(new_tab, server):
    tab = at_the_last_move(new_tab, server, failing_requests=True)
    disconnect(tab)
    make_move(tab, MOVES[-1])
    won_in = tab.dialog("You won!").locator(".tiles b").first.inner_text()
    tab.press("Challenge a friend")
    tab.sees("A challenge needs a connection.")
    tab.press("New game")
    tab.goto("/me").page.locator(".row-link", has_text="Won in").click()
    tab.dialog("You won!").press("Escape")
    reconnect(tab)
    together(tab, "Challenge a friend")
    tab.dialog("Challenge a friend").press("Escape")
    together(tab, "My challenges")
    expect(rows(tab)).to_contain_text(won_in)
    looks_right(tab)
    rows(tab).get_by_role("link").click()
    expect(tab.page.locator(".duel b")).to_have_text([won_in, "–"])


def test_on_a_small_phone_in_russian_a_friend_takes_a_hint_and_gives_up(new_tab, server):
    path = challenge(server.player(name=WIDEST))
    for made, name in enumerate(AWKWARD_NAMES[:3]):
        take(server.player(name=name, bot=made == 0), path, MOVES[: len(MOVES) - made])
    tab = new_tab(server, server.player(name="Боря"), **TINY, **RUSSIAN).goto(page_of(path))

    expect(rows(tab)).to_have_count(4)
    expect(rows(tab).get_by_role("link")).to_have_count(0)
    fits(tab)
    tab.press("Принять вызов")
    expect(tab.page.locator(".ghost-lane")).to_be_visible()
    fits(tab)
    tab.press("Подсказка")
    tab.dialog("Взять подсказку?").get_by_role("button", name="Подсказать").click()
    expect(tab.page.locator(".mark-hint").first).to_be_visible()
    tab.page.go_back()
    tab.page.get_by_role("link", name="Продолжить").click()
    tab.menu("Сдаться", menu="Меню")
    tab.dialog("Сдаться?").get_by_role("button", name="Сдаться").click()
    tab.sees("Вы сдались")
    expect(rows(tab).get_by_role("link")).to_have_count(5)
    fits(tab)


def test_on_a_small_phone_in_russian_both_notices_of_a_win_and_the_link_fit(new_tab, server):
    ann = at_the_last_move(new_tab, server, **TINY, **RUSSIAN)
    make_move(ann, MOVES[-1])
    ann.dialog("Победа!")
    fits(ann)
    ann.press("Бросить вызов другу")
    link = offered_link(ann.dialog("Бросить вызов другу").locator(".link-to-pass"))
    fits(ann)
    path, bob = f"/challenges/{link.split('/')[-1].removesuffix('?lang=ru')}", server.player()
    take(bob, path, MOVES[:1])
    server.travel(MINUTE // 2)
    tab = new_tab(server, bob, **TINY, **RUSSIAN).open(f"/g/{take(bob, path, MOVES[1:])}")
    expect(tab.dialog("Победа!")).to_contain_text("Вы быстрее на 1")
    fits(tab)


def test_when_the_challenger_is_deleted_the_pages_say_so_and_the_game_goes_on(new_tab, server):
    ann, bob = server.player(), server.player()
    game = take(bob, path := challenge(ann))
    tab = new_tab(server, bob, failing_requests=True).goto(page_of(path))
    expect(rows(tab)).to_have_count(2)
    ann.call("DELETE", "/me")
    tab.sees("This challenge is gone, or")
    tab.open(f"/g/{game}").sees("You can still finish the game.")
    tab.press("Deal")
    tab.agrees(moves=1)


def test_a_slower_win_is_not_called_faster_once_the_other_is_struck(new_tab, server):
    ann, bob, admin = server.player(), server.player(), admin_of(server)
    path = challenge(ann, first := win(ann))
    game = take(bob, path, MOVES[:1])
    server.travel(10 * MINUTE)
    bob.post(f"/games/{game}/batch", {"commands": MOVES[1:]})
    tab = new_tab(server, bob).goto(page_of(path))
    tab.sees("slower.")
    tab.press("Report a player")
    tab.press("Report the result")
    says(tab, "Report sent")
    admin.post(f"/admin/games/{admin.get('/admin/reports')['items'][0]['id']}/strike")
    assert admin.get(f"/admin/games/{first}")["struck"]
    tab.page.reload()
    tab.sees("The challenger’s result is off the board.")
    admin.post(f"/admin/games/{game}/strike")
    tab.page.reload()
    tab.sees("A moderator has taken your win off the board.")


def test_an_attempt_that_was_left_is_offered_until_it_ends(new_tab, server):
    bob = server.player()
    game = take(bob, challenge(server.player()), MOVES[:1])
    tab = new_tab(server, bob, **TINY, **RUSSIAN).open(f"/g/{game}")
    expect(tab.page.locator(".ghost-lane")).to_be_visible()
    tab.open().sees("В вашем вызове идёт время.")
    fits(tab)
    tab.page.get_by_role("link", name="Продолжить").click()
    tab.until(lambda: tab.shown_id == game)
    tab.goto("/me").sees("В вашем вызове идёт время.")
    bob.post(f"/games/{game}/resign")
    tab.page.reload()
    tab.until(lambda: tab.page.evaluate("!localStorage['spider.attempt.challenge']"))
    expect(tab.page.locator(".reminder")).to_have_count(0)


def test_the_friend_is_offered_finish_and_a_game_played_on_offers_no_challenge(new_tab, server):
    ann, friend = server.player(), server.player()
    won = win(ann)
    tab = new_tab(server, friend).open(f"/g/{take(friend, challenge(ann, won), MOVES[:-2])}")
    tab.press("Finish")
    expect(tab.dialog("You won!")).to_contain_text("impossibly fast")

    fork = friend.post(f"/games/{won}/fork", {"version": len(MOVES) - 1})["id"]
    make_move(tab.open(f"/g/{fork}"), MOVES[-1])
    expect(tab.page.locator(".help-used")).to_have_text("With help moves made elsewhere")
    expect(tab.dialog("You won!").get_by_text("Challenge a friend")).to_be_hidden()
