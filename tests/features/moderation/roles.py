"""Rows of the roles test. tests/roles/tables.py says how to read them.

A is the admin, B is banned, and W is any other player. The owner has a daily result, and hosts a
race's lobby and a tournament. B had a game and a seat in both before the ban.
"""

from tests.roles.scenes import A_FACE, A_HIDDEN_CARD, Scene
from tests.roles.tables import Table
from tests.support.moderation import admin_of, win_today
from tests.support.races import open_lobby
from tests.support.tournaments import open_tournament

ADMIN_TABLE = """
                   always
create_report      W
list_reports       A
dismiss_report     A
get_public_now     A
list_admin_log     A
get_activity       A
find_players       A
inspect_player     A
inspect_game       A
inspect_tournament A
reset_name         A
remove_title       A
strike_result      A
unstrike_result    A
unlist_game        A
allow_game_listing A
unlist_race        A
allow_race_listing A
ban_player         A
unban_player       A
"""
# The game is B's own.
BANNED_TABLE = """
                  banned lifted
get_restrictions  OBW    OBW
create_game       OBW    OBW
get_stats         OBW    OBW
get_game          OBWS   OBWS
send_command      B      B
create_invitation B      B
get_race          OBWS   OBWS
get_tournament    OBWS   OBWS
play_daily        OW     OBW
create_race       OW     OBW
join_race         OW     OBW
create_tournament OW     OBW
join_tournament   OW     OBW
"""


def stage(server, phase):
    owner, banned, admin = server.player(), server.player(), admin_of(server)
    ids = {
        "race_id": open_lobby(owner, banned).split("/")[-1],
        "tournament_id": open_tournament(owner, banned).split("/")[-1],
        "player_id": owner.id,
        "report_id": owner.id,
        "game_id": win_today(owner)[0] if phase == "always" else banned.new_game(),
        "day": owner.get("/daily")["today"],
        "suits": 1,
    }
    admin.post(f"/admin/players/{banned.id}/ban")
    if phase == "lifted":
        admin.call("DELETE", f"/admin/players/{banned.id}/ban")
    roles = {"O": owner, "B": banned, "W": server.player(), "A": admin, "S": server.guest()}
    if phase == "always":
        del roles["O"]  # who cannot report themselves
    return Scene(roles, ids)


def check_no_card_was_seen(scene, phase):
    assert scene.who_got(A_FACE) == scene.who_got(A_HIDDEN_CARD) == ""


def report(scene, client):
    return {"player_id": scene.ids["player_id"]}


TABLES = [
    Table("admin", ADMIN_TABLE, stage, check=check_no_card_was_seen),
    Table("ban", BANNED_TABLE, stage),
]
BODIES = {
    "create_report": report,
    "create_game": {"suits": 1, "number": "4"},
    "create_race": {"suits": 1},
    "create_tournament": {"suits": 1, "rounds": 1},
}
