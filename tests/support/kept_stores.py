"""The stores in tests/fixtures, one for each schema version. tools/keep_store.py makes them."""

import json
import shutil
import subprocess

import jsonpatch

from spider_solitaire.storage import is_postgres

from .server import ROOT, environment, run_quickly, spider

FIXTURES = ROOT / "tests/fixtures"
KEPT_STORES = sorted(FIXTURES.glob("store-v*.sqlite3"))
KEEP_EVERYTHING = {"unplayed_days": 0}
_DEPENDS_ON_TODAY = {"now", "today", "current_streak"}


def unpack(folder, fixture=FIXTURES / "store-v1.sqlite3"):
    """A copy of a kept store, and what is known about it."""
    folder.mkdir(exist_ok=True)
    store = shutil.copyfile(fixture, folder / "kept.sqlite3")
    return store, json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))


def run_spider(*arguments, **options):
    options = {"env": environment(), "capture_output": True} | options
    return subprocess.run(spider(*arguments), check=False, **options)


def moved_to(location, store):
    """The same data in the kind of store that `location` is."""
    if not is_postgres(location):
        return str(store)
    copied = run_quickly("copy", "--store", store, location)
    assert copied.returncode == 0, copied.stderr
    return location


def signed_in(server, kept):
    players = {who: server.guest() for who in kept["tokens"]}
    for who, player in players.items():
        player.token = kept["tokens"][who]
        player.cookie = {"name": "spider_session", "value": player.token, "httpOnly": True}
    return players


def assert_whole(server, kept):
    players = signed_in(server, kept)
    for who, path, then in kept["answers"]:
        ignored = _DEPENDS_ON_TODAY if path.startswith("/daily") else {"now"}
        _assert_holds(players[who].call("GET", path), then, ignored, f"{who} {path}")
    for game in kept["games"].values():
        replay = players["anna"].get(f"/games/{game}/replay")
        patches = [step for diff in replay["diffs"] for step in diff["patch"]]
        assert jsonpatch.apply_patch(replay["state"], patches) == players["anna"].state(game)


def _assert_holds(now, then, ignored, place):
    """A later release may add fields, but change none."""
    if isinstance(then, dict):
        for key in then.keys() - ignored:
            _assert_holds(now[key], then[key], ignored, f"{place} {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for new, old in zip(now, then, strict=True):
            _assert_holds(new, old, ignored, place)
    else:
        assert now == then, place
