"""Players' names: friendly ones made up, and typed ones tidied."""

import random
import re
import unicodedata
from itertools import product

from ..protocol.errors import Refusal

_ENGLISH = (
    "Brave Calm Clever Cosy Curious Gentle Happy Jolly Keen Lucky Merry Nimble Patient Quick"
    " Quiet Sunny Swift Tidy Wise Witty",
    "Badger Beaver Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Koala Lynx Marmot"
    " Otter Owl Panda Penguin Raccoon Robin Seal Squirrel Tiger Walrus",
)
# Every noun is masculine, so that every adjective agrees with it.
_RUSSIAN = (
    "Бодрый Быстрый Весёлый Везучий Внимательный Добрый Зоркий Ловкий Лукавый Любопытный Мудрый"
    " Отважный Проворный Пушистый Смелый Солнечный Спокойный Терпеливый Тихий Хитрый",
    "Барс Барсук Бобр Бурундук Дельфин Ёж Енот Журавль Заяц Кит Кот Лис Лось Морж Олень Пеликан"
    " Пингвин Снегирь Соболь Сокол Сурок Тигр Тюлень Филин",
)
# Invisible marks that would reorder the text around a name.
_DIRECTION_OVERRIDES = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Letters and symbols that draw nothing: Hangul fillers, the empty Braille cell, a null notehead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159\ufffc"


_FRIENDLY = {
    " ".join(name) for words in (_ENGLISH, _RUSSIAN) for name in product(*map(str.split, words))
}


def friendly_name(language: str, seed: str | None = None) -> str:
    words, dice = _RUSSIAN if language.lower().startswith("ru") else _ENGLISH, random.Random(seed)
    return " ".join(dice.choice(choices.split()) for choices in words)


def is_friendly(name: str) -> bool:
    return name in _FRIENDLY


def is_part_of_friendly(text: str) -> bool:
    part = text.lower()
    return any(part in name.lower() for name in _FRIENDLY)


def stand_in_for(name: str, player_id: str) -> str:
    """A made-up name in place of a typed one: always the same, and in the same alphabet."""
    if is_friendly(name):
        return name
    return friendly_name("ru" if re.search("[а-яё]", name.lower()) else "en", player_id)


def tidy_name(typed: str, max_length: int) -> str:
    # Only what could matter is tidied, so that a huge name is refused as quickly as a long one.
    too_long = len(typed) > 10 * max_length
    name = "" if too_long else " ".join(typed.translate(_DIRECTION_OVERRIDES).split())
    name = unicodedata.normalize("NFC", name)
    if too_long or len(name) > max_length:
        raise Refusal("invalid", f"name: use at most {max_length} characters.")
    categories = {unicodedata.category(character) for character in name}
    if categories & {"Cc", "Cs"}:
        raise Refusal("invalid", "name: remove the control characters.")
    if all(each in _BLANKS or unicodedata.category(each) in ("Cf", "Zs", "Mn") for each in name):
        raise Refusal("invalid", "name: use at least one visible character.")
    return name
