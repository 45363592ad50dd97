"""Invitations, suggestions and the owner's next game, as each side's page tells them."""

from playwright.sync_api import expect

from tests.e2e.features.looks import (
    SMALL_PHONE,
    close_dialog,
    looks_right,
    offered_link,
    says,
    together,
)
from tests.support.api import some_move


def invitation_link(tab):
    together(tab, "Play on one board")
    return offered_link(tab.dialog("Play on one board"))


def test_a_link_outlives_a_second_device_and_is_not_shown_once_withdrawn(play, new_tab, server):
    first = play()
    link = invitation_link(first)
    second = new_tab(server, first.player).open(f"/g/{first.game_id}")
    invitation_link(second)
    server.player().post(f"/games/{first.game_id}/join", {"code": link.partition("=")[2]})

    second.press("Withdraw the invitation")
    says(first, "This link has been withdrawn")
    assert invitation_link(first) != link

    late = new_tab(server, **SMALL_PHONE)
    late.page.goto(link)
    says(late, "This invitation was withdrawn")
    assert late.page.locator("dialog").count() == 0


def test_a_watcher_is_told_the_truth_then_joins_and_follows_the_owner(play, new_tab, server):
    player = server.player(name="Ann")
    game = player.new_game()
    code = player.post(f"/games/{game}/invitation")["code"]
    friend = new_tab(server, server.player(), **SMALL_PHONE).open(f"/g/{game}#invite={code}")
    friend.dialog("Play together?")
    friend.press("Just watch")
    move = some_move(friend.online().agrees(moves=0))
    friend.press("Suggest")
    friend.tap(move["from"], move["count"])
    friend.tap(move["to"])
    says(friend, "Nobody saw your suggestion")
    friend.press("Join")
    friend.dialog("Play together?")
    friend.press("Join")
    expect(friend.page.get_by_role("button", name="Undo")).to_be_visible()

    owner = new_tab(server, player).open(f"/g/{game}")
    owner.shows_partners()
    owner.press("New game")
    owner.dialog("New game").get_by_role("button", name="Start").first.click()
    owner.leaves(game)
    says(friend, "Ann has gone on to another game.")
    assert friend.button("Go there").count() == 0
    owner.page.reload()
    owner.sees("Your friends are still at the last board.")
    looks_right(owner)
    owner.press("Invite them")
    expect(friend.button("Go there")).to_be_visible()
    looks_right(friend)
    friend.press("Go there")
    assert friend.leaves(game).game_id == owner.game_id
    expect(friend.page.get_by_role("button", name="Undo")).to_be_visible()

    owner.page.go_back()
    says(friend, "Ann has gone on to another game.")


def test_the_switch_shows_what_another_device_chose(play):
    owner = play()
    owner.player.call("PATCH", f"/games/{owner.game_id}", {"listed": True})
    together(owner, "Let friends watch")
    expect(owner.dialog("Let friends watch").get_by_label("Show this game")).to_be_checked()
    close_dialog(owner)
