"""Random positions, typed as people might type them."""

from collections import Counter

from msgspec.structs import replace

from spider_solitaire.rules import (
    DEAL,
    RANKS,
    Column,
    Position,
    can_deal,
    full_pack,
    legal_moves,
    numbered_deal,
    play,
    visible,
)

RUSSIAN = dict(zip("AJQK", "ТВДК", strict=True))
CARDS = [
    lambda card: card,
    str.lower,
    lambda card: card[0].replace("T", "10") + "♠♥♦♣"["SHDC".index(card[1])],
    lambda card: "♤♡♢♧"["SHDC".index(card[1])] + card[0],
    lambda card: RUSSIAN.get(card[0], card[0].replace("T", "10")) + "пчбт"["SHDC".index(card[1])],
]
HIDDEN = [
    *(lambda n, mark=mark: f"{mark} " * n + "|" for mark in ("?", "??", "X", "xx", "*")),
    *(lambda n, mark=mark: f"{mark} " * n for mark in ("?", "??", "XX", "?")),
    lambda n: "?" * n,
    *(
        form.format
        for form in ("?x{} |", "{}x?", "{} |", "({})", "[{}] |", "({} hidden)", "{} face down |")
    ),
    "{} закрытых".format,
]
STYLES = {
    "card": CARDS,
    "hidden": HIDDEN,
    "names_hidden": [False, False, True],
    "label": ["{}:", "{}.", "{})", "Column {}:", "Pile {}:", "c{}:", "стопка {}:", ""],
    "between": [" ", ", ", "\t", ";"],
    "stock": ["stock: {}", "Deals left: {}", "stock {} deals", "запас: {}0", "stock: {}0 cards"],
    "home": ["home: {}", "Foundations: {}", "дом: {}", ""],
    "suits": ["suits: {}", ""],
    "suitless": [False, True],
    "around": [("", ""), ("```", "```"), ("Stuck at K♠", "Any ideas?"), ("[code]", "[/code]")],
}


def random_position(chance):
    """Either a deal after some play, or any cards in a like shape, with sets at home."""
    suits = chance.choice([1, 1, 2, 4])
    if chance.random() < 0.5:
        position = numbered_deal(suits, chance.randrange(1, 10**6))
        for _ in range(chance.randrange(40)):
            table = visible(position)
            if steps := legal_moves(table) + [DEAL] * can_deal(table):
                position = play(position, chance.choice(steps))
        return position
    pack = full_pack(suits)
    home = tuple(card[1] for card in chance.sample(pack[::13], chance.randrange(5)))
    cards = list((Counter(pack) - Counter(r + s for s in home for r in RANKS)).elements())
    chance.shuffle(cards)
    stock = tuple(tuple(cards.pop() for _ in range(10)) for _ in range(chance.randrange(4)))
    piles = [[cards.pop()] for _ in range(chance.choice([9, 10]))]
    for card in cards:
        chance.choice(piles).append(card)
    cuts = [chance.randrange(min(6, len(pile))) for pile in piles]
    columns = [Column(tuple(p[:cut]), tuple(p[cut:])) for p, cut in zip(piles, cuts, strict=True)]
    return Position(suits, (*columns, Column((), ()))[:10], stock, home)


def random_style(chance):
    return {name: chance.choice(options) for name, options in STYLES.items()}


def typed(position, chance, style, *, is_mixed):
    """The text, and how many cards it leaves unknown. A mixture changes style on every line."""
    is_suitless, unknown = style["suitless"] and position.suits == 1, 0

    def names(cards, style):
        spelled = [card[0] if is_suitless else style["card"](card) for card in cards]
        return style["between"].join(spelled)

    lines = [style["around"][0], style["suits"].format(position.suits)]
    for number, (down, up) in enumerate(position.columns, start=1):
        own = random_style(chance) if is_mixed else style
        hidden = ""
        if down and own["names_hidden"]:
            hidden = names(down, own) + " |"
        elif down:
            hidden, unknown = own["hidden"](len(down)), unknown + len(down)
        lines.append(f"{own['label'].format(number)} {hidden} {names(up, own) or '-'}")
    if style["names_hidden"]:
        lines += [f"stock: {names(deal, style)}" for deal in position.stock]
    elif position.stock:
        lines.append(style["stock"].format(len(position.stock)))
        unknown += 10 * len(position.stock)
    # With unknown cards, only the writer can tell which suits have gone home.
    home = style["home"] or ("home: {}" if position.suits > 1 else "")
    lines += [home.format(" ".join(position.home)) if position.home else "", style["around"][1]]
    return "\n".join(lines), unknown


def is_as_meant(file, position, unknown):
    seen, meant = visible(file.start), visible(position)
    if seen != replace(meant, home=seen.home) or sorted(seen.home) != sorted(meant.home):
        return False
    if file.guessed:
        return file.guessed == unknown
    return (file.start.columns, file.start.stock) == (position.columns, position.stock)
