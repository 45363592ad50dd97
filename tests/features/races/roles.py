"""Rows of the roles test. tests/roles/tables.py says how to read them."""

from tests.roles.scenes import A_FACE, A_HIDDEN_CARD, stage
from tests.roles.tables import Table

RACE_TABLE = """
                    lobby countdown open  raced
get_race            ORWS  ORWS      ORWS  ORWS
react               ORWS  ORWS      ORWS  ORWS
mute                ORWS  ORWS      ORWS  ORWS
auth                ORW   ORW       ORW   ORW
change_race         O     O         O     O
add_computer        O     O         O     O
remove_racer        O     O         O     O
rematch_race        OR    OR        OR    OR
resign_race         OR    OR        OR    OR
start_race          O     O         O     O
leave_race          OR    OR        OR    OR
join_race           ORW   ORW       ORW   ORW
"""


def check_what_was_seen(scene, phase):
    assert scene.who_got(A_FACE) == ""
    assert scene.who_got(A_HIDDEN_CARD) == ("ORWS" if phase == "raced" else "")


TABLES = [Table("race", RACE_TABLE, stage, "/races/{race_id}/ws", check_what_was_seen)]
BODIES = {"change_race": {"listed": False}, "add_computer": {"level": "easy"}}
NO_SESSION_NEEDED = {"list_live_races", "get_top_racers"}
