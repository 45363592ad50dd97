"""Rows of the roles test. tests/roles/tables.py says how to read them.

At an attempt, the owner plays it, C made the challenge, the rival has resigned their own attempt,
and U has one under way.
"""

from tests.roles.scenes import A_FACE, A_HIDDEN_CARD, Scene
from tests.roles.tables import Table
from tests.support.challenges import MOVES, challenge, take

GAME_ROWS = """
                    solo  won   countdown open  blind rival_out raced daily daily_out next_day
create_challenge    -     O     -         -     -     -         -     -     -         -
"""
CHALLENGE_TABLE = """
                      open
get_challenge         ORWS
get_challenge_results ORWS
get_ghost             ORWS
take_challenge        ORW
"""
ATTEMPT_TABLE = """
                  playing won
get_game          OCRUWS  OCRUWS
get_replay        OCRUWS  OCRUWS
get_hint          O       O
get_finish        O       O
get_record        -       OCR
get_log           -       OCR
coach_game        -       OCR
restart_game      -       OCR
fork_game         -       OCR
branch_game       -       -
create_challenge  -       -
create_invitation -       -
change_game       -       -
send_command      O       O
suggest           -       -
resign_game       O       O
"""


def stage_challenge(server, phase):
    owner, rival = server.player(), server.player()
    take(rival, path := challenge(owner))
    roles = {"O": owner, "R": rival, "W": server.player(), "S": server.guest()}
    return Scene(roles, {"challenge_id": path.split("/")[-1]})


def stage_attempt(server, phase):
    roles = {role: server.player() for role in "OCRUW"} | {"S": server.guest()}
    path = challenge(roles["C"])
    roles["R"].post(f"/games/{take(roles['R'], path)}/resign")
    take(roles["U"], path)
    return Scene(roles, {"game_id": take(roles["O"], path, MOVES[: None if phase == "won" else 9])})


def check_no_hidden_card(scene, phase):
    assert scene.who_got(A_HIDDEN_CARD) == ""
    assert "S" not in scene.who_got(A_FACE)


def check_cards_seen(scene, phase):
    assert scene.who_got(A_FACE) == "OCR"
    assert scene.who_got(A_HIDDEN_CARD) == ("OCR" if phase == "won" else "")


TABLES = [
    Table("challenge", CHALLENGE_TABLE, stage_challenge, check=check_no_hidden_card),
    Table("attempt", ATTEMPT_TABLE, stage_attempt, "/games/{game_id}/ws", check_cards_seen),
]
