"""Following along: putting the cards that another program shows in place of the guesses."""

from functools import partial

from ...games import access
from ...games.state.change import Change
from ...games.state.live import LiveGame
from ...games.writing.commands import require_version
from ...games.writing.writer import GameWriter
from ...protocol.errors import Refusal
from ...protocol.guesses import Correction, GameGuesses, ShownGuess
from ...rules import COLUMN_COUNT, card_name
from ...rules.guesses import Guesses, cards_in_play, corrected, sources_of, whereabouts

# Each correction plays the game again, now and whenever it is loaded.
_MAX_CORRECTIONS = 300
_MAX_COMMANDS = 3000


def describe(live: LiveGame) -> GameGuesses:
    timeline = live.timeline
    if (guesses := timeline.guesses) is None:
        return GameGuesses(version=timeline.version, shown=[], hidden=0, left=[])
    _require_short(live)
    cards, game = cards_in_play(guesses.start), timeline.game
    columns, _, shown = whereabouts(guesses.start, game.steps())
    spots = {
        place: (column, depth - len(game.position.columns[column].down))
        for column, places in enumerate(columns)
        for depth, place in enumerate(places)
    }
    first_dealt = len(cards) - COLUMN_COUNT * len(guesses.start.stock)
    return GameGuesses(
        version=timeline.version,
        shown=[
            ShownGuess(
                place=place,
                card=cards[place],
                column=spots[place][0] if place in spots else None,
                index=spots[place][1] if place in spots else None,
                dealt_to=(place - first_dealt) % COLUMN_COUNT if place >= first_dealt else None,
                move=move,
                confirmed=place in guesses.confirmed,
            )
            for place, move in shown.items()
            if place in guesses.unknown
        ],
        hidden=len(guesses.open - shown.keys()),
        left=sorted(cards[place] for place in guesses.open),
    )


async def correct(
    writer: GameWriter, live: LiveGame, player_id: str, correction: Correction
) -> None:
    await writer.record(live, partial(_change, live, player_id, correction))


def _change(live: LiveGame, player_id: str, correction: Correction) -> Change | None:
    access.require_player(live, player_id)
    timeline, place, card = live.timeline, correction.place, correction.card
    if (guesses := timeline.guesses) is None or place not in guesses.unknown:
        raise Refusal("not_a_guess", "That card was never a guess, so it cannot be changed.")
    cards, game = cards_in_play(guesses.start), timeline.game
    _require_short(live)
    if place not in whereabouts(guesses.start, game.steps()).shown:
        raise Refusal("cards_hidden", "That card is hidden. Turn it or deal it first.")
    if place in guesses.confirmed and cards[place] == card:
        return None  # a repeat
    require_version(timeline, correction.version)
    _require_open(live, guesses, correction)
    source = next(sources_of(guesses, game, place, card), None)
    if source is None:
        if all(cards[each] != card for each in guesses.open):
            raise Refusal("no_copy_left", f"No {card_name(card)} is left among the unknown cards.")
        raise Refusal(
            "does_not_fit",
            f"With {card_name(card)} there, an earlier move could not have been played. "
            "Undo to where the first unconfirmed card came up.",
        )
    _, played = corrected(guesses, game, place, source)
    return Change("correct", player_id, played=played, places=(place, source))


def _require_open(live: LiveGame, guesses: Guesses, correction: Correction) -> None:
    if live.timeline.is_over:
        raise Refusal("game_over", "This game is over. Start a new one.")
    if correction.place in guesses.confirmed and not correction.replace:
        name = card_name(cards_in_play(guesses.start)[correction.place])
        raise Refusal("not_a_guess", f"It was confirmed as {name}. Send `replace` to change it.")
    if guesses.corrections >= _MAX_CORRECTIONS:
        raise Refusal(
            "too_large", f"A game takes {_MAX_CORRECTIONS} corrections. Fork it to go on."
        )


def _require_short(live: LiveGame) -> None:
    if live.timeline.commands > _MAX_COMMANDS:
        raise Refusal(
            "too_large", f"A game can be followed for {_MAX_COMMANDS} commands. Fork it to go on."
        )
