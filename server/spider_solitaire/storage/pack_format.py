"""Consecutive entries of one log as bytes. What a release has written must be read for ever.

The first byte is the format, 1. The rest is a zlib stream of JSON arrays, one a line: a column for
each of `_COLUMNS`. Numbers are stored as differences, which are small and repeat. The players' ids
are kept apart, as a JSON array, so that merging two players need not open a pack.
"""

import json
import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from .entry import Entry

_FORMAT = b"\x01"
# A field that `Entry` gains needs a new format; until then, no entry that uses it is packed.
_COLUMNS = (
    *("kind", "running", "player_id", "moves", "sets", "command_version", "elapsed_ms"),
    *("source", "target", "cards", "at", "command_id"),
)
# The others are nearly constant, and share one table of codes.
_COMPRESSED_APART = ("source", "at", "command_id")


class Pack(NamedTuple):
    """A row of `packs`."""

    game_id: str
    last_version: int
    players: str
    data: bytes


def pack(entries: Sequence[Entry]) -> Pack:
    columns: dict[str, list[Any]] = {
        name: [getattr(entry, name) for entry in entries] for name in _COLUMNS
    }
    players = list(dict.fromkeys(columns["player_id"]))
    columns["player_id"] = [players.index(each) for each in columns["player_id"]]
    columns["command_version"] = [
        None if entry.command_version is None else entry.version - entry.command_version
        for entry in entries
    ]
    # While the clock runs, the two times advance together.
    columns["elapsed_ms"] = [entry.at - entry.elapsed_ms for entry in entries]
    for name in ("moves", "sets", "elapsed_ms", "at"):
        columns[name] = [after - before for before, after in pairwise([0, *columns[name]])]

    stream, data = zlib.compressobj(9), _FORMAT
    for name, column in columns.items():
        if name in _COMPRESSED_APART:
            data += stream.flush(zlib.Z_BLOCK)
        data += stream.compress(json.dumps(column, separators=(",", ":")).encode() + b"\n")
    last = entries[-1]
    return Pack(last.game_id, last.version, json.dumps(players), data + stream.flush())


def unpack(packed: Pack) -> list[Entry]:
    if packed.data[:1] != _FORMAT:
        raise ValueError("a pack is in an unknown format")
    lines = zlib.decompress(packed.data[1:]).splitlines()
    columns: dict[str, Any] = dict(zip(_COLUMNS, map(json.loads, lines), strict=True))
    for name in ("moves", "sets", "elapsed_ms", "at"):
        columns[name] = list(accumulate(columns[name]))
    count, players = len(columns["at"]), json.loads(packed.players)
    versions = range(packed.last_version - count + 1, packed.last_version + 1)
    columns |= {
        "game_id": [packed.game_id] * count,
        "version": versions,
        "player_id": [players[index] for index in columns["player_id"]],
        "elapsed_ms": [
            at - rest for at, rest in zip(columns["at"], columns["elapsed_ms"], strict=True)
        ],
        "command_version": [
            None if behind is None else version - behind
            for version, behind in zip(versions, columns["command_version"], strict=True)
        ],
    }
    in_order = [columns[name] for name in Entry._fields if name in columns]
    return [Entry(*fields) for fields in zip(*in_order, strict=True)]
