"""Recovery keys, which a person may have to copy by hand."""

import re
import secrets
import unicodedata

from ..runtime.identifiers import digest

# Crockford's base 32 leaves out the letters that look like digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
# Those letters, and the Cyrillic ones that somebody with a Russian keyboard would take for ours.
_LOOKALIKES = str.maketrans("OIL" + "АВЕЗКМНОРСТУХ", "011" + "ABE3KMH0PCTYX")
_GROUPS, _GROUP_LENGTH = 6, 4  # 120 bits
KEY_LENGTH = _GROUPS * _GROUP_LENGTH

_GROUP = f"[{_ALPHABET}]{{{_GROUP_LENGTH}}}"
_BARE = re.compile(f"(?:{_GROUP}){{{_GROUPS}}}")
_AS_SHOWN = re.compile(rf"\b{_GROUP}(?:-{_GROUP}){{{_GROUPS - 1}}}\b")


def new_key() -> str:
    return "-".join(
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )


def key_hash(typed: str) -> str | None:
    """The same however the key is typed, also within its file or link. None if there is no key."""
    text = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    if shown := _AS_SHOWN.search(text):
        text = shown[0]
    key = "".join(
        c for c in text if not c.isspace() and unicodedata.category(c) not in ("Pd", "Cf")
    )
    return digest(key) if _BARE.fullmatch(key) else None
