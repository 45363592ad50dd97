"""States and diffs as JSON, in the shape of `protocol.state`.

They are written by msgspec, since a pydantic model for every move costs too much.
"""

from itertools import compress, count
from operator import ne
from typing import Any

from msgspec import UNSET, Raw, Struct, UnsetType, field
from msgspec.json import decode, encode
from msgspec.structs import asdict, astuple

from ...storage.log import Entry
from .views import View, blinded

_PATHS = tuple(f"/{name}" for name in View.__struct_fields__)


class _Command(Struct, omit_defaults=True):
    type: str
    source: int | None = field(default=None, name="from")
    target: int | None = field(default=None, name="to")
    count: int | None = None
    version: int | None = None
    id: str | None = None


class _Replace(Struct, tag_field="op", tag="replace"):
    path: str
    value: object


class _Diff(Struct, tag="diff"):
    version: int
    by: str | None
    command: _Command | UnsetType
    patch: list[_Replace]


def state_of(view: View, *, blind: bool) -> dict[str, Any]:
    if blind:
        view = blinded(view)
    columns = [{"down": down, "up": up} for down, up in view.columns]
    clock, targets = asdict(view.clock), decode(view.targets)
    return asdict(view) | {"columns": columns, "clock": clock, "targets": targets}


def diff_json(entry: Entry, before: View, after: View, *, blind: bool) -> bytes:
    if blind:
        before, after = blinded(before), blinded(after)
    command = UNSET if blind else _command_in(entry)
    return encode(_Diff(entry.version, entry.player_id, command, _patch(before, after)))


def replay_json(
    version: int, state: dict[str, Any], diffs: list[bytes], cursor: str | None
) -> bytes:
    written = list(map(Raw, diffs))
    return encode({"version": version, "state": state, "diffs": written, "next_cursor": cursor})


def _command_in(entry: Entry) -> _Command | UnsetType:
    if entry.kind not in ("move", "deal", "undo", "redo"):
        return UNSET
    return _Command(
        entry.kind, entry.source, entry.target, entry.cards, entry.command_version, entry.command_id
    )


def _patch(before: View, after: View) -> list[_Replace]:
    patch, values = [], astuple(after)
    for at in compress(count(), map(ne, astuple(before), values)):
        if _PATHS[at] != "/columns":
            patch.append(_Replace(_PATHS[at], values[at]))
            continue
        for index in compress(count(), map(ne, before.columns, after.columns)):
            down, up = after.columns[index]
            patch.append(_Replace(f"/columns/{index}", {"down": down, "up": up}))
    return patch
