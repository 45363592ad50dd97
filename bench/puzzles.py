"""Measure the puzzles and the reasons for mistakes. See docs/internals/puzzles.md.

uv run python -m bench.puzzles ratings   # do three strengths of player end in order?
uv run python -m bench.puzzles next      # does choosing a puzzle slow down as history grows?
uv run python -m bench.puzzles reasons   # how many mistakes get a reason?

`--size 1` makes any of them take a few seconds.
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from itertools import count, islice
from pathlib import Path
from statistics import fmean, median, pstdev

from bench import coach
from bench.load.process import cpu_seconds_of
from spider_solitaire.features.puzzles.service import Puzzles
from spider_solitaire.players import queries as player_queries
from spider_solitaire.players import ratings
from spider_solitaire.protocol.commands import action_of
from spider_solitaire.protocol.players import Player
from spider_solitaire.rules import numbered_deal, play, visible
from spider_solitaire.storage import open_store
from spider_solitaire.storage.sqlite import SqliteConnection
from tests.support.puzzles import STRENGTHS, attempt_of, shipped
from tests.support.reasons import Mistake, explained
from tests.support.server import Server

SETTLING, AFTERWARDS = 40, 40
FIRST_DEAL = 900_001


async def careers(path, each, puzzles_each):
    """{strength: for each such player, whether each puzzle was solved and the rating after it}"""
    store, chance = open_store(str(path)), random.Random(1)
    puzzles, played = Puzzles(store, chance), {}
    for strength in STRENGTHS:
        for number in range(each):
            row = player_queries.PlayerRow(f"{strength} {number}", "", False, 0, 0)
            await store.write(player_queries.create, row)
            played[row.id, strength] = []
    for _ in range(puzzles_each):
        for (player_id, strength), career in played.items():
            entry = shipped()[(await puzzles.next_for(player_id, None)).id]
            player = Player(id=player_id, name="", bot=False)
            verdict = await puzzles.attempt(player, entry.id, attempt_of(entry, strength, chance))
            standing = await store.read(ratings.standing_of, player_id, ratings.PUZZLES)
            career.append((verdict.solved, standing.shown()))
    await store.close()
    return {s: [c for (_, own), c in played.items() if own == s] for s in STRENGTHS}


def measure_ratings(size, folder):
    found = asyncio.run(careers(folder / "ratings.sqlite3", size or 12, SETTLING + AFTERWARDS))
    for strength, players in found.items():
        settled = [career[SETTLING - 1][1] for career in players]
        values = [each.rating for each in settled]
        drift = fmean(
            abs(career[-1][1].rating - career[SETTLING - 1][1].rating) for career in players
        )
        solved = fmean(is_solved for career in players for is_solved, _ in career)
        print(
            f"{strength}: {fmean(values):.0f} ± {pstdev(values):.0f}"
            f" ({min(values)} to {max(values)})"
            f" after {SETTLING}, {sum(each.provisional for each in settled)} provisional;"
            f" {drift:.0f} away after {AFTERWARDS} more; {solved:.0%} solved"
        )


def add_history(path, player_id, players, own_attempts):
    """Each other player has tried 100 puzzles. The measured one has tried some near their level."""
    chance, ids = random.Random(1), list(shipped())
    nearest = sorted(ids, key=lambda each: abs(shipped()[each].first_rating - 1215))
    with closing(SqliteConnection(path)) as sql, sql.transaction():
        tried = {player_id: chance.sample(nearest[: 4 * own_attempts], own_attempts)}
        for number in range(players):
            player_queries.create(sql, player_queries.PlayerRow(f"p{number}", "", False, 0, 0))
            ratings.record_result(sql, ratings.PUZZLES, [f"p{number}", ratings.Skill()], [1, 2], 0)
            tried[f"p{number}"] = chance.sample(ids, 100)
        for who, puzzle_ids in tried.items():
            for puzzle_id in puzzle_ids:
                sql.execute("INSERT INTO puzzle_attempts VALUES (?, ?, TRUE)", who, puzzle_id)
        for puzzle_id in {each for puzzle_ids in tried.values() for each in puzzle_ids}:
            rating = shipped()[puzzle_id].first_rating + chance.uniform(-50, 50)
            sql.execute("INSERT INTO puzzle_ratings VALUES (?, ?, 90)", puzzle_id, rating)


def measure_next(size, folder):
    players, rounds, askers = 10 * (size or 50), 4 * (size or 25), []
    with ExitStack() as servers:
        for scale in (1, 10):
            path = folder / f"{scale}.sqlite3"
            askers.append(player := servers.enter_context(Server(path)).player())
            add_history(path, player.id, players * scale, 40 * scale)
        # The two servers take turns, so that both meet the same load on the machine.
        costs = [[cpu_for_next(player) for player in askers] for _ in range(rounds)]
    small, large = map(median, zip(*costs, strict=True))
    print(
        f"{players} players: {small:.2f} ms; {10 * players}: {large:.2f} ms; {large / small:.2f}×"
    )


def cpu_for_next(player, requests=10):
    """The server's CPU time for one request, in milliseconds."""
    before = cpu_seconds_of(player.server.process.pid)
    for _ in range(requests):
        player.get("/puzzles/next")
    return 1000 * (cpu_seconds_of(player.server.process.pid) - before) / requests


def marked_mistakes():
    """Those that the coach marks in games of the easy computer and of a careless one."""
    for number in count(FIRST_DEAL):
        suits, player = (1, 2, 4)[number % 3], ("easy", "careless")[number % 2]
        game = coach.played(player, suits, number)
        steps, positions = game.steps(), [numbered_deal(suits, number)]
        for step in steps:
            positions.append(play(positions[-1], step))
        coaching = coach.studied(suits, number, game).coaching()
        for at in coaching.mistakes:
            better = tuple(action_of(command) for command in coaching.steps[at].better)
            yield Mistake(visible(positions[at]), steps[at:], better)


def measure_reasons(size, _folder):
    mistakes = list(islice(marked_mistakes(), 3 * size if size else 1000))
    answers = explained(mistakes)
    kinds = Counter(each["reasons"][0]["kind"] for each in answers if each["reasons"])
    print(f"{kinds.total()} of {len(mistakes)} mistakes have a reason, and every fact is true")
    print("first reasons:", dict(kinds.most_common()))


def main():
    measures = {"ratings": measure_ratings, "next": measure_next, "reasons": measure_reasons}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--size", type=int, help="a smaller run than the one that the docs state")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measures[options.measure](options.size, Path(folder))


if __name__ == "__main__":
    main()
