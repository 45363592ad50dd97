"""The picture of a challenge's link: a fan of cards and the time to beat. It has no words."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from ...rules.clock import clock_text

_SIZE = (1200, 630)
# Pillow draws shapes with jagged edges, so they are drawn larger and then reduced.
_SCALE = 2
_FELT, _PAPER, _EDGE, _GOLD = "#14573f", "#fffdf7", "#b9b4a6", "#f2c75c"
_INK = {"S": "#1c1f24", "C": "#1c1f24", "H": "#c62828", "D": "#c62828"}
_FANS = {1: "SSSS", 2: "SHSH", 4: "SHCD"}
_RANKS = "AKQJ"
# Each suit as discs (x, y, radius) and polygons, within one unit of its centre.
_STEM = [(0, 0.2), (-0.3, 1), (0.3, 1)]
_SHAPES: dict[str, tuple[list[tuple[float, float, float]], list[list[tuple[float, float]]]]] = {
    "S": (
        [(-0.42, 0.22, 0.45), (0.42, 0.22, 0.45)],
        [[(0, -1), (-0.76, -0.08), (0, 0.3), (0.76, -0.08)], _STEM],
    ),
    "H": (
        [(-0.45, -0.4, 0.5), (0.45, -0.4, 0.5)],
        [[(0, 0.95), (-0.84, -0.09), (0, -0.4), (0.84, -0.09)]],
    ),
    "C": ([(0, -0.54, 0.43), (-0.48, 0.2, 0.43), (0.48, 0.2, 0.43), (0, 0, 0.25)], [_STEM]),
    "D": ([], [[(0, -1), (0.75, 0), (0, 1), (-0.75, 0)]]),
}


@lru_cache(maxsize=64)
def draw_picture(suits: int, seconds: int) -> bytes:
    picture, text = _background(suits).copy(), clock_text(seconds * 1000)
    font = ImageFont.load_default(min(190, 860 // len(text)))
    ImageDraw.Draw(picture).text((915, 385), text, _GOLD, font, anchor="mm", stroke_width=3)
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


@lru_cache
def _background(suits: int) -> Image.Image:
    table = Image.new("RGB", (_SIZE[0] * _SCALE, _SIZE[1] * _SCALE), _FELT)
    for index, (rank, suit) in enumerate(zip(reversed(_RANKS), _FANS[suits], strict=True)):
        lean = index - 1.5
        card = _card(rank, suit).rotate(-11 * lean, Image.Resampling.BICUBIC, expand=True)
        x, y = (345 + 92 * lean) * _SCALE, (305 + 9 * lean**2) * _SCALE
        table.paste(card, (round(x - card.width / 2), round(y - card.height / 2)), card)
    _draw_stopwatch(ImageDraw.Draw(table), 915 * _SCALE, 210 * _SCALE, 52 * _SCALE)
    return table.reduce(_SCALE)


def _card(rank: str, suit: str) -> Image.Image:
    card = Image.new("RGBA", (500, 700))
    pen, font = ImageDraw.Draw(card), ImageFont.load_default(120)
    pen.rounded_rectangle((4, 4, 495, 695), 40, _PAPER, _EDGE, width=4)
    pen.text((82, 90), rank, _INK[suit], font, anchor="mm", stroke_width=2)
    _draw_suit(pen, suit, 82, 210, 46)
    _draw_suit(pen, suit, 280, 430, 150)
    return card


def _draw_suit(pen: ImageDraw.ImageDraw, suit: str, x: int, y: int, size: int) -> None:
    discs, polygons = _SHAPES[suit]
    for across, down, radius in discs:
        pen.circle((x + across * size, y + down * size), radius * size, _INK[suit])
    for corners in polygons:
        pen.polygon([(x + across * size, y + down * size) for across, down in corners], _INK[suit])


def _draw_stopwatch(pen: ImageDraw.ImageDraw, x: int, y: int, radius: int) -> None:
    width, crown = radius // 6, y - 1.3 * radius
    pen.circle((x, y), radius, outline=_PAPER, width=width)
    pen.circle((x, y), width, _PAPER)
    pen.line((x, y, x + 0.4 * radius, y - 0.45 * radius), _PAPER, width)
    pen.line((x, y - radius, x, crown), _PAPER, width)
    pen.line((x - 0.3 * radius, crown, x + 0.3 * radius, crown), _PAPER, width)
