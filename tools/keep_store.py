"""Play a family's evening through the API, and keep the store as a fixture.

Run `uv run python -m tools.keep_store` once for each new schema version. It writes
tests/fixtures/store-vN.sqlite3, and beside it what the API then answered. Every later release
must open those files and give the same answers, so a released pair is never made again.
`--replace` makes the newest pair anew, for a schema that is not released yet.
"""

import argparse
import json
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from spider_solitaire.storage import erasure
from spider_solitaire.storage.backup import back_up
from spider_solitaire.storage.migrations import MIGRATIONS
from spider_solitaire.storage.sqlite import SqliteConnection
from tests.support.api import some_move
from tests.support.cases import COUNTED_WIN, WINS, start_of
from tests.support.cores import lifecycle
from tests.support.kept_stores import FIXTURES, signed_in
from tests.support.races import await_status, open_lobby, run_race
from tests.support.secret_deals import winning_line
from tests.support.server import WITH_SOLVER, await_solver, wait_until
from tests.support.time_travel import DAY, TravellingServer

EVENING = datetime(2026, 1, 15, tzinfo=UTC)
PHONE = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


class Home(TravellingServer):
    """Remembers the nameless players that the tests' helpers make, to delete them afterwards."""

    bystanders = ()

    def player(self, **session):
        player = super().player(**session)
        if not session:
            self.bystanders += (player,)
        return player


def play_alone(anna):
    won = anna.new_game(**start_of(COUNTED_WIN))
    anna.play(won, COUNTED_WIN["moves"])
    unfinished = anna.new_game(suits=2, number="617", listed=True)
    anna.play(unfinished, [some_move(anna.state(unfinished), id="first"), "deal", "undo", "redo"])
    anna.play(unfinished, ["undo"])
    anna.get(f"/games/{unfinished}/hint")
    anna.post(f"/games/{unfinished}/analysis")
    return {
        "won": won,
        "unfinished": unfinished,
        "unplayed": anna.new_game(suits=4, number="1"),
        "custom": anna.new_game(**start_of(WINS[0])),
        "fork": anna.post(f"/games/{won}/fork", {"version": 100})["id"],
        "imported": anna.post("/games/import", anna.get(f"/games/{won}/record"))["id"],
    }


def share_a_board(owner, partner):
    game = owner.new_game()
    for joins_again in (True, False):
        invitation = owner.post(f"/games/{game}/invitation")
        partner.post(f"/games/{game}/join", invitation)
        partner.play(game, ["deal"])
        if joins_again:
            owner.call("DELETE", f"/games/{game}/invitation")
    return game, invitation["code"]


def go_on(owner, game):
    """A second invitation to the shared board, and a next game to which its partners may follow."""
    code, next_game = owner.post(f"/games/{game}/invitation")["code"], owner.new_game()
    owner.post(f"/games/{game}/next", {"game_id": next_game, "can_follow": True})
    return next_game, code


def link_a_phone(player):
    key = player.post("/me/recovery")["key"]
    phone = player.server.guest()
    phone.extra_headers = {"User-Agent": PHONE}
    phone.sign_up(recovery=key)
    return key


def race(server, winner, loser):
    path, (first, second, computers) = run_race(winner, loser, computers=["easy"])
    winner.play(first, winning_line(server, first))
    loser.command(second, "deal")
    wait_until(lambda: loser.state(computers)["moves"])
    loser.post(f"{path}/resign")
    await_status(winner, path, "finished")
    return path, {"race won": first, "race resigned": second, "race computer": computers}


def play_the_evening(server):
    names = {"anna": "Аня 🕷", "boris": "Boris", "bot": "Robby", "idler": "Just looking"}
    players = {key: server.player(name=name, bot=key == "bot") for key, name in names.items()}
    anna, boris, bot, _ = players.values()
    games = play_alone(anna)
    games["shared"], invitation = share_a_board(boris, anna)
    games["next"], second_invitation = go_on(boris, games["shared"])
    # Before the race, so that the server is sure to be running the lobby when time jumps.
    lobby_path = open_lobby(boris)
    race_path, boards = race(server, anna, boris)
    games |= boards

    day = anna.get("/daily")["today"]
    for key in ("anna", "bot", "boris"):
        games[f"daily {key}"] = players[key].post(f"/daily/{day}/1/games")["id"]
    line = winning_line(server, games["daily anna"])
    anna.command(games["daily anna"], line[0])
    server.travel(5 * 60_000)  # or she would be ranked with the bots
    anna.play(games["daily anna"], line[1:])
    bot.get(f"/games/{games['daily bot']}/hint")
    bot.play(games["daily bot"], line)
    boris.post(f"/games/{games['daily boris']}/resign")
    puzzle = f"/puzzles/{anna.get('/puzzles/next')['id']}"
    anna.post(f"{puzzle}/attempts", {"moves": boris.post(f"{puzzle}/attempts")["solution"]})
    anna.post("/me/transfers")
    for bystander in server.bystanders:
        bystander.call("DELETE", "/me")

    server.travel(2 * DAY)  # which opens the daily deal's cards, and closes the lobby
    await_status(boris, lobby_path, "finished")
    leaver = server.player(name="Leaver")
    return {
        "tokens": {key: player.token for key, player in players.items()},
        "games": games,
        "races": {"finished": race_path, "unstarted": lobby_path},
        "day": day,
        "invitation": invitation,
        "second_invitation": second_invitation,
        "recovery_key": link_a_phone(anna),
        "open_lobby": open_lobby(boris),
        "half_deleted": {"player": leaver.id, "game": leaver.new_game()},
    }


def questions(kept):
    day = kept["day"]
    for who in kept["tokens"]:
        for path in ("/me", "/me/stats", "/me/games", f"/daily?day={day}"):
            yield who, path
    for path in (*kept["races"].values(), "/me/races"):
        yield "anna", path
    for bots in ("false", "true"):
        yield "anna", f"/daily/{day}/1/leaderboard?bots={bots}"
    for game in kept["games"].values():
        for view in ("", "/result"):
            yield "anna", f"/games/{game}{view}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true")
    replace = parser.parse_args().replace
    target = FIXTURES / f"store-v{len(MIGRATIONS)}.sqlite3"
    if target.exists() and not replace:
        sys.exit(f"{target} is kept already")
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder) / "spider.sqlite3"
        server = Home(store, **WITH_SOLVER | {"computer_speed": 5})
        server.travel(round(EVENING.timestamp() // 86400 - time.time() // 86400) * DAY)
        with server:
            await_solver(server)
            kept = play_the_evening(server)
            players = signed_in(server, kept)
            answers = [[who, path, players[who].call("GET", path)] for who, path in questions(kept)]
        # As a server leaves it that is stopped between hiding a player and erasing them.
        with closing(SqliteConnection(store)) as sql, sql.transaction():
            erasure.hide_player(sql, lifecycle(), kept["half_deleted"]["player"])
        target.unlink(missing_ok=True)
        back_up(store, target)
    target.chmod(0o644)
    lines = ",\n".join(json.dumps(answer, ensure_ascii=False) for answer in answers)
    text = f'{json.dumps(kept, indent=1)[:-2]},\n "answers": [\n{lines}\n]}}\n'
    target.with_suffix(".json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
