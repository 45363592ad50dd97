"""Recorded positions that suit the browser tests, as bodies for `POST /games`."""

from collections import Counter

from tests.support.api import move
from tests.support.cases import DEAD_ENDS, rule_case, start_of

# 8H on a hidden card | 9S | 8S | TD | AS | KH | empty | 9H 8D | 7C 6C 5C | 7H
MIXED = start_of(rule_case("a run moves whole or in part"))
# The 7S of column 3 can go, best first, to columns 6, 2, 4, 8, 1, 5 and 0.
MANY_PLACES = start_of(rule_case("taps prefer"))
# Column 0 holds 45 cards.
TALL = start_of(rule_case("45 cards"))
# 9S 8H | 9D | nothing else that moves
STUCK = start_of(rule_case("shuffling between equal parents"))
ONE_MOVE_FROM_A_WIN = start_of(rule_case("the last set wins"))


def _before_the_last_deal(case):
    columns = case["position"]["columns"]
    earlier = [column | {"up": column["up"][:-1]} for column in columns]
    stock = [[column["up"][-1] for column in columns]]
    position = case["position"] | {"columns": earlier, "stock": stock}
    return {"suits": case["suits"], "position": position}


# Its last deal leads to 41,637 tables, and none of them turns a card or collects a set.
WIDE_DEAD_END = _before_the_last_deal(DEAD_ENDS[8])


def _with_the_rest_face_down(suits, *piles):
    """The last column's cards lie on all the cards that are left."""
    ups = [pile.split() for pile in piles]
    deck = Counter({rank + suit: 8 // suits for rank in "A23456789TJQK" for suit in "SHDC"[:suits]})
    rest = deck - Counter(card for up in ups for card in up)
    columns = [{"down": [], "up": up} for up in ups]
    columns[-1]["down"] = list(rest.elements())
    return {"suits": suits, "position": {"columns": columns, "stock": [], "home": []}}


# Column 0 can get to column 9, in a way that takes many thousands of tables to find.
LONG_SEARCH = _with_the_rest_face_down(
    4, "QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH", "", "", "", "JC", "9C", "7C", "5C", "3C", "KD"
)

# Winnable until the second of TRAP_MOVES, a deal made too soon. A bar follows the hidden cards.
_TRAP_COLUMNS = (
    "|3H JS 9H, |2H 8H QS, |AS 6S KS, JS|7S 8S, |QS 9S KH, "
    "TS|2S 8S, 4S 6S|7H, 9S|3S 3S, 7S JH|6H, TS|4H"
)
TRAP = {
    "suits": 2,
    "position": {
        "columns": [
            {"down": down.split(), "up": up.split()}
            for down, up in (column.split("|") for column in _TRAP_COLUMNS.split(","))
        ],
        "stock": [["QH", "5S", "AS", "5H", "4S", "2S", "KS", "TH", "5S", "AH"]],
        "home": list("HSHSH"),
    },
}
TRAP_MOVES = [move(3, 0), "deal", move(0, 6)]
