"""Rows of the roles test. tests/roles/tables.py says how to read them.

At a tournament, the owner is a host who does not play, a rival plays, and X was removed. At one of
its boards, the owner plays there, the rival has finished their own, and H is the host.
"""

from tests.roles.scenes import A_FACE, A_HIDDEN_CARD, Scene
from tests.roles.tables import Table
from tests.support.races import await_status
from tests.support.time_travel import MINUTE
from tests.support.tournaments import board_of, open_tournament

TOURNAMENT_TABLE = """
                         lobby running break finished
get_tournament           ORXWS ORXWS   ORXWS ORXWS
export_results           ORXWS ORXWS   ORXWS ORXWS
react                    ORXWS ORXWS   ORXWS ORXWS
mute                     ORXWS ORXWS   ORXWS ORXWS
auth                     ORXW  ORXW    ORXW  ORXW
change_tournament        O     O       O     O
schedule_tournament      O     O       O     O
remove_tournament_player O     O       O     O
restore_tournament_player O    O       O     O
leave_tournament         R     R       R     R
join_tournament          ORW   ORW     ORW   ORW
end_round                O     O       O     O
start_round              O     O       O     O
finish_tournament        O     O       O     O
"""
BOARD_TABLE = """
             running break
get_round    ORHWS   ORHWS
get_game     ORHWS   ORHWS
get_replay   ORHWS   ORHWS
get_hint     O       ORHWS
get_record   -       ORHWS
fork_game    -       ORHW
send_command O       O
change_game  -       -
react        ORHWS   ORHWS
suggest      -       -
resign_game  O       O
"""


def advance(host, path, phase):
    if phase != "lobby":
        host.post(f"{path}/start")
        host.server.travel(2 * MINUTE)
        await_status(host, path, "running")
    if phase in ("break", "finished"):
        host.post(f"{path}/rounds/1/end" if phase == "break" else f"{path}/finish")


def stage_tournament(server, phase):
    # The third player keeps the round going, and the fourth is there to be removed.
    host, rival, removed, third, fourth = (server.player() for _ in range(5))
    path = open_tournament(host, rival, removed, third, fourth)
    host.call("DELETE", f"{path}/players/{removed.id}")
    advance(host, path, phase)
    roles = {"O": host, "R": rival, "X": removed, "W": server.player(), "S": server.guest()}
    return Scene(roles, {"tournament_id": path.split("/")[-1], "player_id": fourth.id, "round": 1})


def stage_board(server, phase):
    host, owner, rival, third = (server.player() for _ in range(4))
    path = open_tournament(host, owner, rival, third, hints=True)
    advance(host, path, "running")
    owner.command(game := board_of(owner, path), "deal")
    rival.post(f"/games/{board_of(rival, path)}/resign")
    if phase == "break":
        host.post(f"{path}/rounds/1/end")
    roles = {"O": owner, "R": rival, "H": host, "W": server.player(), "S": server.guest()}
    return Scene(roles, {"tournament_id": path.split("/")[-1], "game_id": game, "round": 1})


def check_no_card_was_seen(scene, phase):
    assert scene.who_got(A_FACE) == scene.who_got(A_HIDDEN_CARD) == ""


def check_cards_seen(scene, phase):
    assert scene.who_got(A_FACE) == ("O" if phase == "running" else "ORHWS")
    assert scene.who_got(A_HIDDEN_CARD) == ("" if phase == "running" else "ORHWS")


TABLES = [
    Table(
        "tournament",
        TOURNAMENT_TABLE,
        stage_tournament,
        "/tournaments/{tournament_id}/ws",
        check_no_card_was_seen,
    ),
    Table("tournament_board", BOARD_TABLE, stage_board, "/games/{game_id}/ws", check_cards_seen),
]
BODIES = {"change_tournament": {"hints": True}, "schedule_tournament": {}}
NO_SESSION_NEEDED = {"find_tournament"}
