"""Getting a tournament under way."""

from .races import await_status


def open_tournament(host, *players, **options):
    """The tournament's path."""
    path = f"/tournaments/{host.post('/tournaments', {'suits': 1, 'rounds': 2} | options)['id']}"
    for player in players:
        player.post(f"{path}/join")
    return path


def run_round(host, path, *players):
    """Start the next round, and return these players' boards once they are open."""
    host.post(f"{path}/start")
    await_status(host, path, "running")
    return [board_of(player, path) for player in players]


def board_of(player, path):
    return player.get(path, top=0)["you"]["game_id"]


def of_standings(tournament, field):
    return [standing[field] for standing in tournament["standings"]]


def ranked_ids(tournament):
    return [player["id"] for player in of_standings(tournament, "player")]
