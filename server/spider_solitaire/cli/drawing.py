"""A game, a race or a tournament as lines of text."""

from itertools import zip_longest

from ..client import Command, Player, RaceState, State, TournamentState
from ..rules import SETS_TO_WIN, card_name, clock_text
from .terminal import inert

_CELL = 5
_LEADERS = 10
_RED, _DIM, _BOLD, _RESET = "\x1b[31m", "\x1b[2m", "\x1b[1m", "\x1b[0m"
_STATUSES = {
    "won": "Won.",
    "stuck": "Stuck: no move turns a card or collects a set.",
    "waiting": "Waiting for the start.",
    "ended": "Ended.",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def name_of(player: Player) -> str:
    return (inert(player.name) or "Somebody") + (" (bot)" if player.bot else "")


def described(command: Command) -> str:
    if command.type != "move":
        return command.type
    return f"{counted(command.count, 'card')}, {command.source + 1} → {command.target + 1}"


def game_lines(
    owner: Player, state: State, last: Command | None, now_ms: int, *, colour: bool, height: int
) -> list[str]:
    """A column that is too long for `height` lines gives up its deepest cards."""
    clock = state.clock
    elapsed = clock.elapsed_ms + (0 if clock.since is None else max(0, now_ms - clock.since))
    title = [name_of(owner), counted(state.suits, "suit")]
    title += [f"deal {inert(state.number)}"] if state.number else []
    progress = [clock_text(elapsed), counted(state.moves, "move")]
    progress += [
        f"{counted(state.deals_left, 'deal')} left",
        f"home {len(state.home)}/{SETS_TO_WIN}",
    ]
    if state.targets is None:  # a blind view, whose columns never move
        progress.append(f"{counted(state.turned, 'card')} turned")
    head = [" · ".join(title), " · ".join(progress), ""]
    foot = ["", _STATUSES.get(state.status) or (f"Last: {described(last)}" if last else "")]

    def cell(text: str, style: str = "") -> str:
        text = text.rjust(_CELL)
        return f"{style}{text}{_RESET}" if colour and style else text

    room, piles = max(3, height - len(head) - len(foot) - 1), []
    for index, column in enumerate(state.columns):
        moved = last.count if last and last.type == "move" and last.target == index else 0
        pile = [cell("░░░", _DIM)] * column.down
        for depth, card in enumerate(column.up, start=-len(column.up)):
            style = _RED * (card is not None and card[1] in "HD") + _BOLD * (depth >= -moved)
            pile.append(cell("?" if card is None else card_name(card), style))
        if len(pile) > room:
            pile = [cell(f"+{len(pile) - room + 1}", _DIM), *pile[1 - room :]]
        piles.append([cell(str(index + 1), _DIM), *pile])
    rows = ["".join(row).rstrip() for row in zip_longest(*piles, fillvalue=cell(""))]
    return head + rows + foot


def race_lines(race: RaceState) -> list[str]:
    lines = [f"Race · {counted(race.suits, 'suit')} · {inert(race.status)}", ""]
    width = max((len(name_of(racer.player)) for racer in race.racers), default=0)
    for racer in sorted(race.racers, key=lambda racer: racer.standing):
        result = (
            inert(racer.status) if racer.time_ms is None else f"won in {clock_text(racer.time_ms)}"
        )
        lines.append(
            f"{racer.standing}. {name_of(racer.player):{width}}  {racer.sets}/{SETS_TO_WIN} sets"
            f"  {counted(racer.moves, 'move'):>10}  {result}"
        )
        if racer.rating is not None and racer.rating_change is not None:
            lines[-1] += f", rated {racer.rating + racer.rating_change} ({racer.rating_change:+})"
    return lines


def tournament_lines(tournament: TournamentState) -> list[str]:
    """The leaders, and the viewer's own row."""
    title = [inert(tournament.name or "") or "Tournament", counted(tournament.suits, "suit")]
    title += [f"round {tournament.round} of {tournament.rounds}", inert(tournament.status)]
    rows = tournament.standings[:_LEADERS]
    if tournament.you and tournament.you.standing not in rows:
        rows.append(tournament.you.standing)
    width = max((len(name_of(row.player)) for row in rows), default=0)
    lines = [
        f"{row.place:3}. {name_of(row.player):{width}}  {counted(row.points, 'point'):>12}"
        f"  {counted(row.wins, 'win'):>7}  {clock_text(row.time_ms)}"
        for row in rows
    ]
    if more := tournament.players - len(rows):
        lines.append(f"     and {more} more")
    return [" · ".join(title), "", *lines]
