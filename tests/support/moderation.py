"""A moderator's client, and a daily result to moderate."""

from .secret_deals import winning_line
from .server import ADMIN_TOKEN
from .time_travel import MINUTE


def admin_of(server):
    admin = server.guest()
    admin.token = ADMIN_TOKEN
    return admin


def win_today(player, milliseconds=MINUTE, line=None):
    """On a travelling server: the id of a ranked win that took so long, and its line."""
    game = player.post(f"/daily/{player.get('/daily')['today']}/1/games")["id"]
    line = line or winning_line(player.server, game)
    player.command(game, line[0])
    player.server.travel(milliseconds)
    player.post(f"/games/{game}/batch", {"commands": line[1:]})
    return game, line
