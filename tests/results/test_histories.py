"""Random histories across every kind of game, whose results the server and a model must agree on.

For a longer run, name other seeds: HISTORY_SEEDS=100-500 pytest tests/results -m "" --timeout 0
"""

import logging
import os
from collections import Counter
from itertools import product

import pytest

from spider_solitaire.storage import is_postgres

from .history import STEPS, History
from .stage import open_stage

STEPS_IN_A_HISTORY, STEPS_BETWEEN_CHECKS = 90, 30
ALSO_WANTED = ("a branch", "a batch out of order", "a challenge refused", "a sweep with retention")


async def check_statistics(history):
    for player in history.world.players:
        stats = (await history.call(player, "GET", "/me/stats"))["1"]
        listed = set(stats.pop("assisted_deals"))
        assert stats == player.statistics(), player.id
        assert player.asked_by_number <= listed
        assert {(deal, 0) for deal in listed} <= player.asked_about


async def check_games(history):
    for player in history.world.deleted:
        await history.call(player, "GET", "/me", expect=401)
    for player in history.world.players + history.world.deleted:
        for game in player.games:
            path = f"/games/{game.id}/result"
            result = await history.call(None, "GET", path, expect=404 if game.is_gone else 200)
            if not game.is_gone:
                expected = game.result()
                assert {key: result[key] for key in expected} == expected, (game.id, game.kind)


async def read_pages(history, path, **query):
    """Two rows to a page, so that the cursors are used."""
    page = await history.call(None, "GET", path, limit=2, **query)
    if page["next_cursor"] is None:
        return page["items"]
    return page["items"] + await read_pages(
        history, path, **query | {"cursor": page["next_cursor"]}
    )


async def check_daily_board(history, board):
    places = {}
    # By time comes last, since that gives a player's own place.
    for by, bots in product(("moves", "time"), (False, True)):
        rows = await read_pages(history, f"/daily/{board.name}/1/leaderboard", bots=bots, by=by)
        ranked = list(enumerate(board.ranking(bots, by == "moves"), start=1))
        fields = ("place", "game_id", "time_ms", "moves", "hinted", "help")
        assert [tuple(row[field] for field in fields) for row in rows] == [
            (place, game.id, game.time_ms, game.moves, game.help.any, vars(game.help))
            for place, game in ranked
        ]
        places |= {game: place for place, game in ranked}
    for game in board.attempts:
        daily = await history.call(game.owner, "GET", "/daily", day=board.name)
        own = daily["deals"][0]["attempt"]
        assert (own["game_id"], own["place"]) == (game.id, places.get(game))
        assert own["hinted"] == game.helped_by().any
        streaks = history.world.daily_streaks(game.owner, history.stage.today)
        assert (daily["current_streak"], daily["best_streak"]) == streaks


async def check_challenge_board(history, board):
    path = f"/challenges/{board.name}"
    wins = board.ranking(bots=False) + board.ranking(bots=True)
    expected = [(n, g.owner.id, g.time_ms, g.moves, g.help.any) for n, g in enumerate(wins, 1)]
    expected += [(None, g.owner.id, None, g.moves, False) for g in board.in_view() if g not in wins]
    assert [
        (row["place"], row["player"]["id"], row["time_ms"], row["moves"], row["helped"])
        for row in await read_pages(history, f"{path}/results")
    ] == expected
    for game in board.attempts:
        seen = await history.call(game.owner, "GET", path)
        place = wins.index(game) + 1 if game in wins else None
        assert (seen["you"]["game_id"], seen["you"]["place"]) == (game.id, place)
        assert seen["players"] == len(expected)


async def check_everything(history):
    await check_statistics(history)
    await check_games(history)
    for board in history.world.boards:
        await (check_challenge_board if board.source else check_daily_board)(history, board)


async def play_history(stage, seed):
    """Returns how often each step was taken."""
    stage.go_to_a_new_noon()
    history = History(stage, seed)
    try:
        for taken in range(1, STEPS_IN_A_HISTORY + 1):
            await history.take_step()
            if taken % STEPS_BETWEEN_CHECKS == 0:
                await check_everything(history)
            elif taken % 3 == 0:
                await check_statistics(history)
    except AssertionError as failure:
        failure.add_note("\n".join([f"The history of seed {seed}:", *history.log]))
        raise
    for player in history.world.players:
        await history.call(player, "DELETE", "/me")
    await stage.rest()
    return history.taken


def chosen_seeds(usual):
    first, _, last = os.environ.get("HISTORY_SEEDS", "").partition("-")
    return range(int(first), int(last or first) + 1) if first else usual


@pytest.mark.parametrize(
    "store_location", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)], indirect=True
)
async def test_the_server_agrees_with_the_model(store, store_location, monkeypatch, caplog):
    seeds = chosen_seeds(range(10, 20) if is_postgres(store_location) else range(5))
    taken = Counter()
    async with open_stage(store, monkeypatch) as stage:
        for seed in seeds:
            taken += await play_history(stage, seed)
            errors = [
                vars(each) for each in caplog.get_records("call") if each.levelno >= logging.ERROR
            ]
            assert not errors, (seed, [(each["msg"], each.get("cause")) for each in errors])
    print(f"{len(seeds)} histories: {dict(taken)}")
    if len(seeds) > 1:
        assert {*(each.__name__ for each in STEPS), *ALSO_WANTED} - taken.keys() == set()
