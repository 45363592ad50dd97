"""A game or a race in each phase, with a client in each role."""

import re
from dataclasses import dataclass, field

from tests.support.cases import COUNTED_WIN
from tests.support.races import await_status, of_racers, open_lobby
from tests.support.time_travel import DAY, MINUTE

A_FACE = re.compile(r'"[A2-9TJQK][SHDC]"|"targets":\s*\[|"from":')

A_HIDDEN_CARD = re.compile(r'"down":\s*\[|"stock"|"layout"')


@dataclass
class Scene:
    roles: dict  # a client for each letter, in the order of a cell
    ids: dict  # the values for paths
    received: dict = field(default_factory=dict)

    def who_got(self, pattern):
        texts = self.received
        return "".join(role for role in self.roles if pattern.search("".join(texts[role])))


def stage(server, phase):
    owner, other, bystanders = server.player(), server.player(), {"W": server.player()}
    bystanders["S"] = server.guest()
    if phase in ("solo", "won"):
        return Scene(
            {"O": owner, "P": other} | bystanders, {"game_id": stage_solo(owner, other, phase)}
        )
    roles = {"O": owner, "R": other} | bystanders
    if phase in ("daily", "daily_out", "next_day"):
        return Scene(roles, {"game_id": stage_daily(owner, other, phase)})
    race = stage_race(owner, other, phase)
    game, third = of_racers(race, "game_id")[0], of_racers(race, "player")[2]["id"]
    return Scene(roles, {"game_id": game, "race_id": race["id"], "player_id": third})


def stage_solo(owner, partner, phase):
    game = owner.new_game()
    partner.post(f"/games/{game}/join", owner.post(f"/games/{game}/invitation"))
    owner.play(game, COUNTED_WIN["moves"] if phase == "won" else ["deal"])
    return game


def stage_daily(owner, rival, phase):
    attempt = f"/daily/{owner.get('/daily')['today']}/1/games"
    game = owner.post(attempt)["id"]
    owner.command(game, "deal")
    rival.post(f"/games/{rival.post(attempt)['id']}/resign")
    if phase == "daily_out":
        owner.post(f"/games/{game}/resign")
    elif phase == "next_day":
        owner.server.travel(DAY)
    return game


def stage_race(host, rival, phase):
    # The third racer keeps the race going, whatever the roles do.
    racers = [host, rival, host.server.player()]
    is_blind = phase in ("blind", "raced")
    path = open_lobby(*racers, spectators="blind" if is_blind else "open", hints=phase == "blind")
    if phase != "lobby":
        host.post(f"{path}/start")
    if phase not in ("lobby", "countdown"):
        host.server.travel(2 * MINUTE)
        host.command(await_status(host, path, "running")["racers"][0]["game_id"], "deal")
    for racer in {"rival_out": [rival], "raced": racers}.get(phase, []):
        racer.post(f"{path}/resign")
    return await_status(host, path, "finished") if phase == "raced" else host.get(path)
