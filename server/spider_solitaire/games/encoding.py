"""States and diffs as JSON, in the shape of `protocol.state`.

They are spliced from bytes, since a pydantic model for every move costs too much.
"""

from itertools import compress, count
from operator import ne
from typing import Any

from pydantic_core import from_json, to_json

from ..protocol.commands import command_json
from ..rules import Action
from ..storage.log import Entry
from .views import View, blinded

_REPLACE = {
    field: b'{"op":"replace","path":"/%s","value":%%s}' % field.encode() for field in View._fields
}

_REPLACE_COLUMN = b'{"op":"replace","path":"/columns/%d","value":{"down":%d,"up":%s}}'


def state_of(view: View, *, blind: bool) -> dict[str, Any]:
    if blind:
        view = blinded(view)
    columns = [{"down": down, "up": up} for down, up in view.columns]
    clock, targets = view.clock._asdict(), from_json(view.targets)
    return view._asdict() | {"columns": columns, "clock": clock, "targets": targets}


def diff_json(
    entry: Entry, action: Action | None, before: View, after: View, *, blind: bool
) -> bytes:
    diff: dict[str, Any] = {"type": "diff", "version": entry.version, "by": entry.player_id}
    if blind:
        before, after = blinded(before), blinded(after)
    elif action is not None:
        command = diff["command"] = command_json(action)
        if entry.command_version is not None:
            command["version"] = entry.command_version
        if entry.command_id is not None:
            command["id"] = entry.command_id
    return b'%s,"patch":[%s]}' % (to_json(diff)[:-1], b",".join(_patch(before, after)))


def replay_json(
    version: int, state: dict[str, Any], diffs: list[bytes], cursor: str | None
) -> bytes:
    parts = version, to_json(state), b",".join(diffs), to_json(cursor)
    return b'{"version":%d,"state":%s,"diffs":[%s],"next_cursor":%s}' % parts


def _patch(before: View, after: View) -> list[bytes]:
    patch = []
    for field in compress(View._fields, map(ne, before, after)):
        if field == "columns":
            for index in compress(count(), map(ne, before.columns, after.columns)):
                down, up = after.columns[index]
                patch.append(_REPLACE_COLUMN % (index, down, to_json(up)))
        elif field == "clock":
            elapsed_ms, since = after.clock
            patch.append(_REPLACE[field] % to_json({"elapsed_ms": elapsed_ms, "since": since}))
        elif field == "targets":
            patch.append(_REPLACE[field] % after.targets)
        else:
            patch.append(_REPLACE[field] % to_json(getattr(after, field)))
    return patch
