"""A game's state: a pure fold over its log, used for live games and replays alike."""

from typing import Literal, TypeAlias, cast

from msgspec import Struct
from msgspec.structs import replace

from ...rules import Action, Clock, Game, Move, Position, is_won, position_from_layout
from ...rules.guesses import Guesses, corrected, places_from_text
from ...storage.log import Entry
from ..queries import GameRow

Phase: TypeAlias = Literal["waiting", "playing", "won", "resigned", "ended"]


class Timeline(Struct, frozen=True, gc=False):
    """A game at one version."""

    version: int
    game: Game
    clock: Clock
    phase: Phase
    commands: int  # how many were applied, undos included
    last_command_version: int
    last_command_at: int
    last_command_elapsed_ms: int
    assisted: bool
    shared: bool  # stays so after the partners have left
    partners: tuple[str, ...]
    face_down_at_start: int
    guesses: Guesses | None = None

    @property
    def is_over(self) -> bool:
        return self.phase not in ("waiting", "playing")


def beginning(row: GameRow, phase: Phase) -> Timeline:
    start, guesses = position_from_layout(row.layout), None
    if row.guessed is not None:
        guesses = Guesses(start, places_from_text(row.guessed, start))
    return Timeline(
        version=0,
        game=Game(start),
        clock=Clock(),
        phase=phase,
        commands=0,
        last_command_version=0,
        last_command_at=row.created_at,
        last_command_elapsed_ms=0,
        assisted=row.assisted_at_start,
        shared=False,
        partners=(),
        face_down_at_start=face_down(start),
        guesses=guesses,
    )


def face_down(position: Position) -> int:
    return sum(len(column.down) for column in position.columns)


def action_in(entry: Entry) -> Action | None:
    match entry.kind:
        case "move":
            return Move(cast(int, entry.source), cast(int, entry.target), cast(int, entry.cards))
        case "deal" | "undo" | "redo":
            return entry.kind
    return None


def advance(before: Timeline, entry: Entry, played: Game | None = None) -> Timeline:
    """`played` spares playing a command again that the caller has just checked."""
    clock = Clock(entry.elapsed_ms, entry.at if entry.running else None)
    if played is None and (action := action_in(entry)) is not None:
        played = before.game.act(action)
    if played is not None and entry.kind != "correct":
        phase: Phase = "won" if is_won(played.position) else "playing"
        return Timeline(  # by position, which takes half the time
            entry.version,
            played,
            clock,
            phase,
            before.commands + 1,
            entry.version,
            entry.at,
            entry.elapsed_ms,
            before.assisted,
            before.shared,
            before.partners,
            before.face_down_at_start,
            before.guesses,
        )

    after = replace(before, version=entry.version, clock=clock)
    match entry.kind:
        case "assist":
            return replace(after, assisted=True)
        case "correct":
            assert before.guesses is not None
            place, source = cast(int, entry.source), cast(int, entry.target)
            guesses, game = corrected(before.guesses, before.game, place, source)
            # A command that was chosen for the guessed card is stale.
            return replace(after, guesses=guesses, game=game, last_command_version=entry.version)
        case "join":
            assert entry.player_id is not None
            return replace(after, shared=True, partners=(*before.partners, entry.player_id))
        case "unshare":
            return replace(after, partners=())
        case "start":
            return replace(after, phase="playing")
        case "resign":
            return replace(after, phase="resigned")
        case "end":
            return replace(after, phase="ended")
    return after
