"""Getting a race under way."""

from concurrent.futures import ThreadPoolExecutor

from .server import wait_until


def open_lobby(host, *guests, computers=(), **options):
    """The race's path."""
    path = f"/races/{host.post('/races', {'suits': 1} | options)['id']}"
    for guest in guests:
        guest.post(f"{path}/join")
    for level in computers:
        host.post(f"{path}/computers", {"level": level})
    return path


def await_status(client, path, status, seconds=30):
    return wait_until(lambda: (race := client.get(path))["status"] == status and race, seconds)


def run_race(host, *guests, **options):
    """The path of a running race, and its boards' ids in joining order."""
    path = open_lobby(host, *guests, **options)
    host.post(f"{path}/start")
    return path, of_racers(await_status(host, path, "running"), "game_id")


def of_racers(race, field):
    return [racer[field] for racer in race["racers"]]


def ask_together(*players, suits=1):
    """Each asks for a quick race at the same moment. The path of each one's race."""
    with ThreadPoolExecutor(len(players)) as threads:
        answers = threads.map(lambda each: each.post("/races/quick", {"suits": suits}), players)
        return [f"/races/{race['id']}" for race in answers]


def own_board(player, path):
    """Waits for the race to run."""
    return await_status(player, path, "running")["you"]["game_id"]


def race_rating(player, suits=1):
    return player.get("/me/ratings")["races"][f"{suits}"]
