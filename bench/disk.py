"""`uv run python -m bench.disk`: how much a store grows for each command, once logs are packed.

Waves of won games are written as a browser makes them: its ids, human pauses, the device's
clock beside a varying delay, the games' entries interleaved, two games a player, each rated.
Each wave is packed, and on PostgreSQL given a plain VACUUM, as autovacuum would. Then the store
reclaims space, as a server's does each hour. The figure is the growth of the whole database over
the later waves.
"""

import asyncio
import random
import string
import tempfile
from contextlib import closing
from itertools import cycle, zip_longest
from statistics import mean

from spider_solitaire.features.coach import queries as coach_queries
from spider_solitaire.features.coach.judgement import Findings
from spider_solitaire.games import queries as game_queries
from spider_solitaire.games.starting.creation import new_row
from spider_solitaire.games.writing import counting
from spider_solitaire.players import queries as player_queries
from spider_solitaire.protocol.commands import COMMANDS, action_of
from spider_solitaire.rules import Game, Move, numbered_deal
from spider_solitaire.runtime.identifiers import digest, new_id
from spider_solitaire.runtime.wallclock import DAY_MS, now_ms
from spider_solitaire.storage import log, open_store, packing
from tests.support.cases import COUNTED_WIN, start_of
from tests.support.postgres import Postgres

WAVES, SETTLING_WAVES, GAMES_PER_WAVE = 16, 6, 100
UNDONE_EVERY = (3, 4, 6, 10, 30)  # a move is taken back and made again, so lengths vary
RATED = coach_queries.CoachedGame("5d41402abc4b", 100, 0, 90, Findings().model_dump_json())
dice = random.Random(1)


def script(undone_every):
    start = start_of(COUNTED_WIN)
    game = Game(position := numbered_deal(start["suits"], int(start["number"])))
    steps = []
    for turn, command in enumerate(COUNTED_WIN["moves"], start=1):
        action = action_of(COMMANDS.validate_python(command))
        is_undone = turn % undone_every == 0 and turn < len(COUNTED_WIN["moves"])
        for each in [action, "undo", action] if is_undone else [action]:
            game = game.act(each)
            steps.append((each, game.moves, len(game.position.home)))
    return position, steps


def log_of(row, steps):
    elapsed, page = 0, "".join(dice.choices(string.digits + string.ascii_lowercase, k=13))
    for version, (action, moves, sets) in enumerate(steps, start=1):
        elapsed += round(dice.lognormvariate(7.8, 0.9))
        kind, move = ("move", action) if isinstance(action, Move) else (action, ())
        command_id = f"{page}.{version}"
        arrived = row.created_at + elapsed + round(dice.lognormvariate(4, 0.7))
        clock = (arrived, kind, row.owner_id, elapsed, True)
        yield log.Entry(row.id, version, *clock, moves, sets, command_id, None, *move)


def play_wave(sql, position, scripts):
    rows = []
    for number in range(GAMES_PER_WAVE):
        if number % 2 == 0:
            player = player_queries.PlayerRow(new_id(), "Player", False, now_ms(), now_ms())
            player_queries.create(sql, player, digest(new_id()))
        row = new_row(player.id, "deal", position)._replace(lineage=digest(new_id())[:32])
        rows.append(game_queries.create(sql, row))
        counting.count_played(sql, row)
    for turn in zip_longest(*map(log_of, rows, cycle(scripts))):
        log.append(sql, *filter(None, turn))
    for row in rows:
        game_queries.finish(sql, row.id, "won", now_ms())
        coach_queries.claim(sql, row.id, 0)
        coach_queries.release(sql, row.id, RATED)


def measure(name, location, size_query):
    (position, *_), scripts = zip(*map(script, UNDONE_EVERY), strict=True)
    length = mean(map(len, scripts))
    store, sizes = open_store(location), []
    with closing(store.connect()) as sql:
        for _ in range(WAVES):
            with sql.transaction():
                play_wave(sql, position, scripts)
            while packing.is_any_due(sql, now_ms() + DAY_MS):
                with sql.transaction():
                    packing.pack_some(sql, now_ms() + DAY_MS)
            if store.shared:
                sql.execute("VACUUM (TRUNCATE FALSE)")
            asyncio.run(store.reclaim_space())
            sizes.append(sql.row(size_query)[0])
        [(packed,)] = sql.rows("SELECT avg(length(data)) FROM packs")
    asyncio.run(store.close())
    commands = (WAVES - SETTLING_WAVES) * GAMES_PER_WAVE * length
    growth = (sizes[-1] - sizes[SETTLING_WAVES - 1]) / commands
    print(
        f"{name}: {growth:.1f} bytes a command, "
        f"{float(packed) / length:.1f} of them in its pack; {length:.0f} commands a game"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        measure("SQLite", f"{folder}/spider.sqlite3", pages)
    with Postgres() as postgres:
        size = "SELECT pg_database_size(current_database())"
        measure("PostgreSQL", postgres.new_database(), size)


if __name__ == "__main__":
    main()
