"""Other people at one table: partners and watchers."""

import pytest
from playwright.sync_api import expect

from tests.e2e.features.looks import (
    DARK,
    MARKUP,
    RIGHT_TO_LEFT,
    SMALL_PHONE,
    WIDEST,
    close_dialog,
    looks_right,
    make_move,
    offered_link,
    says,
    together,
)
from tests.support.api import some_move
from tests.support.partners import partner_at


@pytest.mark.main_path
def test_friends_share_a_board_collide_and_part(new_tab, server):
    player = server.player(name=MARKUP)
    game_id = player.new_game()
    owner = new_tab(server, player).open(f"/g/{game_id}")
    together(owner, "Play on one board")
    link = offered_link(owner.dialog("Play on one board"))
    assert link.startswith(f"{server.url}/g/{game_id}#invite=")
    looks_right(owner)
    close_dialog(owner)

    friend = new_tab(server, failing_requests=True, **SMALL_PHONE)
    friend.page.goto(link)
    says(friend, f"{MARKUP} invites you")
    looks_right(friend)
    friend.page.get_by_label("Your name").fill(WIDEST)
    friend.press("Join")
    says(owner, f"{WIDEST} has joined the board.")
    expect(friend.page).to_have_url(f"{server.url}/g/{game_id}")
    expect(friend.page.locator(".partners")).to_contain_text(MARKUP)

    make_move(friend, some_move(friend.agrees(moves=0)))
    state = owner.agrees(moves=1)
    expect(owner.page.locator(".partners .moved")).to_have_text(WIDEST)

    # The friend has not yet heard of the owner's deal, and plays a move of the old position.
    friend.agrees(moves=1)
    friend.page.evaluate("wire.hold()")
    owner.press("Deal")
    dealt = owner.agrees(moves=2)
    make_move(friend, some_move(state))
    friend.page.evaluate("wire.release()")
    says(friend, f"{MARKUP} moved first, so your move was taken back.")
    assert friend.agrees(moves=2)["columns"] == dealt["columns"]
    looks_right(friend)

    # Asked for again, the link is the one that was sent; withdrawn, it is dead.
    owner.page.locator(".partners").click()
    owner.press("Invite more, or withdraw")
    assert offered_link(owner.dialog("Play on one board")) == link
    owner.press("Withdraw the invitation")
    says(friend, "You are now watching.")
    expect(friend.page.get_by_role("button", name="Undo")).to_be_hidden()
    friend.page.goto(link)
    says(friend, "This invitation was withdrawn")


def test_a_partner_who_moved_offline_hears_of_a_withdrawal_only_if_there_was_one(new_tab, server):
    owner, friend = server.player(), server.player()
    game = f"/games/{(game_id := owner.new_game())}"
    friend.post(f"{game}/join", {"code": owner.post(f"{game}/invitation")["code"]})
    tab = new_tab(server, friend).open(f"/g/{game_id}").online()
    tab.shows_partners()
    lose_signal = "wire.swallowSent = wire.swallowReceived = true"
    reconnect = "wire.cut(); wire.swallowSent = wire.swallowReceived = false"
    tab.page.evaluate(lose_signal)
    make_move(tab, some_move(tab.agrees(moves=0)))
    tab.page.evaluate(reconnect)
    tab.agrees(moves=1)
    assert tab.page.get_by_text("withdrawn").count() == 0

    tab.online().page.evaluate(lose_signal)
    tab.press("Undo")
    owner.call("DELETE", f"{game}/invitation")
    tab.page.evaluate(reconnect)
    tab.agrees(moves=1)
    expect(tab.page.locator(".toast")).to_contain_text("withdrawn, so your last moves were taken")


def test_watchers_are_named_react_and_suggest_until_muted(play, new_tab, server):
    owner = play(**SMALL_PHONE, **DARK)
    owner.menu("Let friends watch", "Together")
    link = offered_link(owner.dialog("Let friends watch"))
    looks_right(owner)
    close_dialog(owner)
    watcher = new_tab(server, server.player(name=RIGHT_TO_LEFT))
    watcher.page.goto(link)
    crowd = [server.player(name=name).socket(owner.game_id) for name in (MARKUP, WIDEST)]
    server.guest().socket(owner.game_id)
    expect(owner.button("4 watching")).to_be_visible()

    watcher.press("Fire")
    says(owner, f"{RIGHT_TO_LEFT}🔥")
    move = some_move(watcher.agrees(moves=0))
    watcher.press("Suggest")
    watcher.tap(move["from"], move["count"])
    watcher.sees("Now tap where it should go.")
    looks_right(watcher)
    watcher.tap(move["to"])
    arrow = owner.page.locator(".arrow path").last
    expect(arrow).to_be_visible()
    ends = sorted(owner.point(column)[0] for column in (move["from"], move["to"]))
    box = arrow.bounding_box()
    assert abs(box["x"] - ends[0]) < 20
    assert abs(box["x"] + box["width"] - ends[1]) < 20
    looks_right(owner)
    owner.press("Play it")
    applied = crowd[0].until("diff")["command"]
    assert applied | move == applied
    expect(arrow).to_have_count(0)

    owner.press("4 watching")
    here = owner.dialog("Who is here")
    for text in (RIGHT_TO_LEFT, MARKUP, WIDEST, "and 1 more"):
        expect(here).to_contain_text(text)
    looks_right(owner)
    here.get_by_label("Show suggested moves").uncheck()

    # Muting outlives the page. The reaction, sent after the suggestion, shows that it had its time.
    owner.page.reload()
    expect(owner.button("4 watching")).to_be_visible()
    crowd[0].send(some_move(owner.state()) | {"type": "suggest"})
    crowd[0].send({"type": "react", "reaction": "wow"})
    says(owner, f"{MARKUP}😮")
    assert arrow.count() == 0

    owner.press("4 watching")
    owner.dialog("Who is here").get_by_label("Show reactions").uncheck()
    crowd[1].send({"type": "react", "reaction": "like"})
    crowd[1].until("reaction", lambda message: message["reaction"] == "like")
    owner.player.command(owner.game_id, "deal")
    owner.agrees(moves=2)
    assert "👍" not in owner.page.evaluate("heard.join()")


def test_the_partners_strip_does_not_move_the_cards(new_tab, server):
    owner = server.player()
    partner_at(game := owner.new_game(), owner)
    tab = new_tab(server, owner)
    held = []
    tab.page.route("**/company.js", lambda route: held.append(route))
    before = tab.open(f"/g/{game}").piles()["slots"]
    tab.until(lambda: held)[0].continue_()
    tab.shows_partners()
    assert tab.piles()["slots"] == before
