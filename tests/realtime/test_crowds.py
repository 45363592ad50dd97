"""More watchers than are served in one turn of the event loop."""

from tests.support.cases import COUNTED_WIN, start_of


def test_a_whole_crowd_sees_the_win_and_is_told_its_new_rights(server):
    player, guest = server.player(), server.guest()
    game = player.new_game(**start_of(COUNTED_WIN))
    player.play(game, COUNTED_WIN["moves"][:-3])
    crowd = [guest.socket(game) for _ in range(70)]
    assert not any(watcher.receive()["you"]["can_reveal"] for watcher in crowd)
    player.play(game, COUNTED_WIN["moves"][-3:])
    for watcher in crowd:
        watcher.until_state(lambda state: state["status"] == "won")
        while not (told := [message for message in watcher.heard if message["type"] == "you"]):
            watcher.receive()
        assert told[0]["you"]["can_reveal"]
    guest.close()
