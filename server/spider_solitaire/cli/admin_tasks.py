"""Carries out each task of `spider admin`, and words its answer."""

import argparse
import json
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from pydantic import BaseModel

from ..client import Client, LogEntry, ModeratedGame, ModeratedPlayer, NotFound, PublicItem, Report
from ..rules.clock import clock_text
from .terminal import inert, show


def show_list(client: Client, arguments: argparse.Namespace) -> None:
    lists: dict[str, tuple[Callable[[], Iterable[Any]], Callable[[Any], str], str]] = {
        "reports": (client.reports, _report, "No open reports."),
        "public": (client.public_now, _public_item, "Nothing is public just now."),
        "players": (lambda: client.find_players(arguments.name), _player, "Nobody has that name."),
        "banned": (lambda: client.find_players(banned=True), _player, "Nobody is banned."),
        "log": (client.admin_log, _entry, "Nothing has been done yet."),
    }
    fetch, describe, when_empty = lists[arguments.task]
    rest = iter(fetch())
    items = list(islice(rest, getattr(arguments, "limit", None)))
    for item in items:
        show(_json(item) if arguments.json else describe(item))
    if not arguments.json:
        if not items:
            show(when_empty)
        elif next(rest, None):
            show("There are more: raise --limit.")


def act(client: Client, arguments: argparse.Namespace) -> None:
    task, subject, note = arguments.task, arguments.subject, arguments.note
    answer: BaseModel | None = None
    if task in ("reset-name", "ban", "unban"):
        change = {"reset-name": client.reset_name, "ban": client.ban, "unban": client.unban}[task]
        answer = player = change(_player_behind(client, subject), note=note)
        done = {"reset-name": "Now named", "ban": "Banned", "unban": "Not banned"}[task]
        text = f"{done}: {_player(player)}"
    elif task in ("strike", "unstrike"):
        is_struck = task == "strike"
        answer = game = (client.strike_result if is_struck else client.unstrike_result)(
            subject, note=note
        )
        text = f"{'Struck' if is_struck else 'Not struck'}: {_game(game)} by {_player(game.owner)}"
    elif task == "remove-title":
        answer = tournament = client.remove_title(subject, note=note)
        text = f"No title: tournament {tournament.id} of {_player(tournament.host)}"
    elif task == "dismiss":
        client.dismiss_report(subject, note=note)
        text = "Dismissed."
    else:
        is_off = task == "unlist"
        if _game_with_id(client, subject):
            answer = (client.unlist_game if is_off else client.allow_game_listing)(
                subject, note=note
            )
        else:
            (client.unlist_race if is_off else client.allow_race_listing)(subject, note=note)
        text = "Unlisted." if is_off else "It may be listed again."
    show(_json(answer) if arguments.json else text)


def _player_behind(client: Client, some_id: str) -> str:
    if game := _game_with_id(client, some_id):
        return game.owner.id
    try:
        return client.inspect_tournament(some_id).host.id
    except NotFound:
        return some_id


def _game_with_id(client: Client, some_id: str) -> ModeratedGame | None:
    try:
        return client.inspect_game(some_id)
    except NotFound:
        return None


def _json(item: BaseModel | None) -> str:
    return json.dumps(item.model_dump() if item else {})


def _quoted(text: str) -> str:
    """A name cannot pass for the words around it."""
    return json.dumps(inert(text), ensure_ascii=False)


def _when(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment / 1000, UTC):%Y-%m-%d %H:%M} UTC"


def _player(player: ModeratedPlayer) -> str:
    labels = ["bot"] * player.bot + ["banned"] * player.banned
    if player.public_name != player.name:
        labels.append(f"shown as {_quoted(player.public_name)}")
    return f"{player.id} {_quoted(player.name)}" + (f" ({', '.join(labels)})" if labels else "")


def _game(game: ModeratedGame) -> str:
    facts = f"{game.suits}-suit, {game.moves} moves in {clock_text(game.time_ms)}"
    return f"game {game.id} ({f'{game.day}, ' if game.day else ''}{facts})"


def _report(report: Report) -> str:
    lines = [
        f"{report.id}  {report.kind}, reported by {report.reporters},"
        f" last at {_when(report.reported_at)}",
        f"player {_player(report.player)}",
    ]
    if report.kind == "title" or report.reported_name != report.player.name:
        lines.append(f"reported as {_quoted(report.reported_name)}")
    return "\n    ".join(lines + ([_game(report.game)] if report.game else []))


def _public_item(item: PublicItem) -> str:
    race = f"race {item.race_id}" if item.race_id else "race rating"
    subject = _game(item.game) if item.game else f"{race} ({item.suits}-suit)"
    heading = f"{item.where}{f' #{item.place}' if item.place else ''}: {subject}"
    return "\n    ".join([heading, *(f"player {_player(each)}" for each in item.players)])


def _entry(entry: LogEntry) -> str:
    parts = [
        _when(entry.at),
        entry.action.replace("_", "-"),
        entry.player_id
        and f"{entry.player_id} {_quoted(entry.name) if entry.name else '(deleted)'}",
        entry.game_id and f"game {entry.game_id}",
        entry.race_id and f"race {entry.race_id}",
        entry.note and f"note {_quoted(entry.note)}",
    ]
    return "  ".join(filter(None, parts))
