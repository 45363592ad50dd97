"""The puzzles' part of the API reference."""

from ...transport.feature import Reference

_COLUMNS = [
    (5, "JS QS"),
    (5, "JS 7S"),
    (4, "AS 5S"),
    (3, "AS 9S"),
    (4, "KS QS JS TS 9S 8S 7S QS"),
    (4, "5S 4S 3S 2S"),
    (4, "AS 8S"),
    (4, "KS 5S"),
    (0, "4S"),
    (2, "AS TS 9S 8S"),
]
_PUZZLE = {
    "id": "q45nb",
    "suits": 1,
    "rating": 891,
    "columns": [{"down": down, "up": up.split()} for down, up in _COLUMNS],
    "goal": {"kind": "turn", "moves": 2},
}
_SOLUTION = [
    {"type": "move", "from": 8, "to": 7, "count": 1},
    {"type": "move", "from": 5, "to": 8, "count": 4},
]

REFERENCE = Reference(
    {"puzzles": "Tables from real games, each with a goal to reach in the fewest moves."},
    {
        "Puzzle": _PUZZLE,
        "PuzzleList": {"items": [_PUZZLE]},
        "PuzzleAttempt": {"moves": _SOLUTION},
        "PuzzleVerdict": {
            "solved": True,
            "solution": _SOLUTION,
            "rating": 1556,
            "rating_change": 56,
        },
    },
    {"puzzle_id": ("The puzzle's `id`, which is also the end of its link.", _PUZZLE["id"])},
)
