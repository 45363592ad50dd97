"""The results as a file for a spreadsheet."""

import csv
import io
import re

from ...runtime.turns import in_turns
from .live import LiveTournament
from .ranking import Ranking, result_of

# Where a spreadsheet may see a formula begin, even one that expects the other separator.
_FORMULA = re.compile(r"(?:^|(?<=[,;]))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_OVERALL = ("place", "name", "bot", "points", "time_ms", "wins")
_BY_ROUND = ("points", "time_ms", "status", "sets", "turned", "moves", "game_id")


async def results_csv(live: LiveTournament, ranking: Ranking, separator: str) -> bytes:
    """Numbers are whole, since a decimal point would be read as a date in some languages."""
    text, rounds = io.StringIO(), range(1, ranking.rounds + 1)
    writer = csv.writer(text, delimiter=separator)
    by_round = (f"round_{number}_{field}" for number in rounds for field in _BY_ROUND)
    writer.writerow([*_OVERALL, *by_round, "player_id"])
    async for player in in_turns(ranking.players.values(), 16):
        standing = ranking.standing(player.id)
        row: list[object] = [standing.place, _FORMULA.sub("'", player.name), int(player.bot)]
        row += standing.points, standing.time_ms, standing.wins
        for number in rounds:
            board = live.boards[number].get(player.id)
            result = standing.board if number == ranking.rounds else None
            if result is None and board and board.score:
                result = result_of(board.game_id, board.score)
            row += (getattr(result, field, "") for field in _BY_ROUND)
        writer.writerow([*row, player.id])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses the encoding
