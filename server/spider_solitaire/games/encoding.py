"""States and diffs as JSON, in the shape of `protocol.state`.

They are spliced from bytes, since a pydantic model for every move costs too much.
"""

from itertools import compress, count
from operator import ne
from typing import Any

from pydantic_core import from_json, to_json

from ..storage.log import Entry
from .views import View, blinded

_DIFF = b'{"type":"diff","version":%d,"by":%s%s,"patch":[%s]}'
_MOVE = b'"type":"move","from":%d,"to":%d,"count":%d'
_REPLACE = {
    field: b'{"op":"replace","path":"/%s","value":%%s}' % field.encode() for field in View._fields
}
_REPLACE_CLOCK = _REPLACE["clock"] % b'{"elapsed_ms":%d,"since":%s}'
_REPLACE_COLUMN = b'{"op":"replace","path":"/columns/%d","value":{"down":%d,"up":%s}}'


def state_of(view: View, *, blind: bool) -> dict[str, Any]:
    if blind:
        view = blinded(view)
    columns = [{"down": down, "up": up} for down, up in view.columns]
    clock, targets = view.clock._asdict(), from_json(view.targets)
    return view._asdict() | {"columns": columns, "clock": clock, "targets": targets}


def diff_json(entry: Entry, before: View, after: View, *, blind: bool) -> bytes:
    if blind:
        before, after = blinded(before), blinded(after)
    command = b"" if blind else _command_field(entry)
    patch = b",".join(_patch(before, after))
    return _DIFF % (entry.version, to_json(entry.player_id), command, patch)


def _command_field(entry: Entry) -> bytes:
    if entry.kind == "move":
        fields = _MOVE % (entry.source, entry.target, entry.cards)
    elif entry.kind in ("deal", "undo", "redo"):
        fields = b'"type":%s' % to_json(entry.kind)
    else:
        return b""
    if entry.command_version is not None:
        fields += b',"version":%d' % entry.command_version
    if entry.command_id is not None:
        fields += b',"id":%s' % to_json(entry.command_id)
    return b',"command":{%s}' % fields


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
            patch.append(_REPLACE_CLOCK % (elapsed_ms, to_json(since)))
        elif field == "targets":
            patch.append(_REPLACE[field] % after.targets)
        else:
            patch.append(_REPLACE[field] % to_json(getattr(after, field)))
    return patch
