"""What a messenger shows for a link to a puzzle."""

from fastapi import Request

from ...transport.feature import Language, Preview
from .service import entry_of

_ANY: dict[Language, Preview] = {
    "en": Preview("Spider puzzles", "A table from a real game, a goal, and no luck."),
    "ru": Preview("«Паук»: задачи", "Позиция из настоящей партии, цель и никакого везения."),
}
_TITLES = {
    "en": {
        "turn": "Spider puzzle: turn a card in {} moves",
        "empty": "Spider puzzle: empty a column in {} moves",
        "set": "Spider puzzle: collect a set in {} moves",
    },
    "ru": {
        "turn": "Задача «Паука»: откройте карту за {}",
        "empty": "Задача «Паука»: освободите столбец за {}",
        "set": "Задача «Паука»: соберите комплект за {}",
    },
}


async def preview_of_puzzle(request: Request, language: Language) -> Preview:
    puzzle_id = request.path_params.get("puzzle_id", "daily")
    if puzzle_id == "daily":
        return _ANY[language]
    entry = entry_of(puzzle_id)
    moves = len(entry.solution)
    # Every puzzle takes from two to twenty moves, so Russian needs only two forms of the word.
    length = moves if language == "en" else f"{moves} {'хода' if moves < 5 else 'ходов'}"
    return _ANY[language]._replace(title=_TITLES[language][entry.kind].format(length))
