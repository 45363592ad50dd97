"""What the clients were told, and whether the store bears it out."""

import json
from collections import Counter
from dataclasses import dataclass, field


def fingerprint(value):
    return hash(json.dumps(value, sort_keys=True))


@dataclass
class Sent:
    """One command, however many times it was sent."""

    command: dict
    player_id: str
    known_version: int  # the latest that its sender had seen beforehand
    acknowledged: bool = False
    version: int | None = None  # as the acknowledgement named it; one over HTTP names none
    in_doubt: bool = False  # a copy went unanswered, so it may land even after a refusal
    batched_after: str | None = None  # the id of the command before it in its batch


@dataclass
class Evidence:
    """Of one game."""

    game_id: str
    may_end: bool = False  # under its player's hands, as a board does with its round
    sent: list[Sent] = field(default_factory=list)
    diffs_seen: set[tuple[int, int]] = field(default_factory=set)  # version and fingerprint
    states_seen: set[tuple[int, int]] = field(default_factory=set)
    watchers_ended_on: list[int] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)  # what a client noticed by itself


@dataclass
class Truth:
    """A game as a fresh node reads it from the store after the run."""

    diffs: list[dict]
    states: list[int]  # the fingerprint of each version


def violations(evidence, truth):
    """Each is a line that begins with its kind."""
    yield from evidence.complaints
    logged = [diff for diff in truth.diffs if "command" in diff]
    yield from _of_commands(evidence.sent, logged)

    true_diffs = {(diff["version"], fingerprint(diff)) for diff in truth.diffs}
    for version, _ in evidence.diffs_seen - true_diffs:
        yield f"false diff: version {version} was not stored as it was sent"
    for version, _ in evidence.states_seen - set(enumerate(truth.states)):
        yield f"false state: a client held another state at version {version}"
    last_acknowledged = max((sent.version or 0 for sent in evidence.sent), default=0)
    for version in evidence.watchers_ended_on:
        if version < last_acknowledged:
            yield f"left behind: a watcher ended on {version}, not {last_acknowledged}"


def _of_commands(all_sent, logged):
    ids = [diff["command"]["id"] for diff in logged]
    for command_id, times in Counter(ids).items():
        if times > 1:
            yield f"doubled: {command_id} was applied {times} times"
    for command_id in set(ids) - {sent.command["id"] for sent in all_sent}:
        yield f"invented: nobody sent {command_id}"

    place_of = {command_id: place for place, command_id in enumerate(ids)}
    latest_of = Counter()
    for sent in all_sent:
        command_id = sent.command["id"]
        place = place_of.get(command_id)
        if sent.batched_after and place_of.get(sent.batched_after) != (place and place - 1):
            yield f"torn: {command_id} was not stored together with {sent.batched_after}"
        if place is None:
            if sent.acknowledged:
                yield f"lost: {command_id} was acknowledged"
            continue
        diff, previous = logged[place], logged[place - 1]["version"] if place else 0
        version = diff["version"]
        if (diff["command"], diff["by"]) != (sent.command, sent.player_id):
            yield f"altered: {command_id} was stored as {diff['command']} by {diff['by']}"
        if previous > sent.command.get("version", previous):
            yield f"stale: {command_id} was applied although version {previous} came between"
        if not (sent.acknowledged or sent.in_doubt):
            yield f"applied though refused: {command_id}"
        if sent.acknowledged:
            earlier = max(sent.known_version, latest_of[sent.player_id])
            if version <= earlier or sent.version not in (None, version):
                yield f"reordered: {command_id} made {version}, was told {sent.version}"
            latest_of[sent.player_id] = version
