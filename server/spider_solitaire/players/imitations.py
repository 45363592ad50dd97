"""Names that hold a link or pass for the server's own voice. Public lists do not show them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Each character, and the Latin letter that it can pass for. Names and words are both folded so.
_LOOKALIKES = str.maketrans(
    "авсԁеніјкморѕтухαβεικμνορτυχıl0134@$ɑ",
    "abcdehijkmopstyxabeikmvoptyxiioieaasa",
)
_TOKEN = re.compile(r"[^\W\d_]+")
_TOKEN_WITH_DIGITS = re.compile(r"(?:[^\W_]|[@$])+")
_CAMEL_HUMP = re.compile("(?<=[a-zа-яё]{2})(?=[A-ZА-ЯЁ])")

_DOT = r"(?:[.\u3002]|\s[.\u3002]\s?|\s?[(\[]\s?(?:\.|dot|точка)\s?[)\]]\s?|\s(?:dot|точка)\s)"
_END = r"(?![^\W\d_])"
# These endings mean a site however they are written, even partly in Cyrillic.
_SURE_ENDINGS = "[cс][oо0][mм]|n[eе][tт]|[oо]rg|ru|рф|ру|ком|info|biz|xyz|onion"
# These are also words and surnames, so "Mr.Pro" and "Anna.Li" pass.
_OTHER_ENDINGS = (
    "ai app bet by casino cc click club cn co de dev eu fr fun gg io kz link live ly me online"
    " pro pw shop site space store su tk top tv ua uk us uz vip website win ws онлайн сайт"
).replace(" ", "|")
_LINK = re.compile(
    rf"(?i:\w://|\bwww\.\w|\w{_DOT}(?:{_SURE_ENDINGS}){_END}|\w\.[a-z]{{2,}}/\w)"
    rf"|\w\.(?:{_OTHER_ENDINGS}|{_OTHER_ENDINGS.upper()}){_END}"
    r"|\b\d{1,3}(?:\.\d{1,3}){3}\b"
)


def _plain(text: str) -> str:
    """Without fancy letters, accents and invisible marks."""
    parts = unicodedata.normalize("NFKD", text)
    return "".join(each for each in parts if unicodedata.category(each) not in ("Mn", "Me", "Cf"))


def _fold(text: str) -> str:
    return _plain(text).casefold().translate(_LOOKALIKES)


def _letters(text: str) -> str:
    return "".join(_TOKEN.findall(_fold(text)))


def _any_of(words: Iterable[str]) -> str:
    return "|".join(filter(None, map(_letters, words)))


def _words(text: str) -> str:
    return _any_of(text.split())


# A word that is enough anywhere in a name.
_TITLE = re.compile(
    _words(
        "admin admins administrator administration moderator moderators moderation"
        " админ админы администратор администрация модератор модераторы модерация техподдержка"
    )
)
# Words that count only when a name has no other: "Server Kurtiyev" is somebody's name.
_OFFICES = _words(
    "server system support official staff security mod"
    " сервер сервера система поддержка поддержки официальный служба модер"
)
_FILLERS = _words(
    "the team site game solitaire tech message notice"
    " команда сайт сайта игра игры пасьянс паука сообщение"
)
_OUR_NAMES = _words("spider паук")
# What the pages write in place of a name.
_LABELS = re.compile(
    f"(?:{_words('computer компьютер')})(?:{_words('easy medium hard слабый средний сильный')})?"
    f"|{_any_of(['deleted player', 'удалённый игрок'])}"
)


class Imitations:
    """Tells such names from ordinary ones, on a site with this name."""

    def __init__(self, site_name: str = "") -> None:
        # Each only once, or a name that repeats one could be matched in very many ways.
        words = f"{_TITLE.pattern}|{_OFFICES}|{_OUR_NAMES}|{_letters(site_name)}".split("|")
        word = "|".join(set(words) - {"", *_FILLERS.split("|")})
        self._office = re.compile(f"(?:{_FILLERS})*(?:{word})(?:{word}|{_FILLERS})*")

    def is_misleading(self, name: str) -> bool:
        if holds_link(name):
            return True
        spaced = _CAMEL_HUMP.sub(" ", _plain(name))
        # A digit may stand for a letter, or only be added.
        return any(
            any(map(_TITLE.fullmatch, words))
            or self._office.fullmatch("".join(words))
            or _LABELS.fullmatch("".join(words))
            for words in (
                [_letters(each) for each in pattern.findall(spaced)]
                for pattern in (_TOKEN, _TOKEN_WITH_DIGITS)
            )
        )


def holds_link(text: str) -> bool:
    return _LINK.search(_plain(text)) is not None


def is_same_name(one: str, other: str) -> bool:
    """Apart from case, spacing, punctuation and letters that look alike."""
    return (_letters(one) or one) == (_letters(other) or other)


@lru_cache(4096)
def appearance(name: str) -> str:
    """The same for names that a reader could mix up. Digits and punctuation still differ."""
    return "".join(_fold(name).split())
