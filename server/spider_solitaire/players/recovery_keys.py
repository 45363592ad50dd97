"""Recovery keys, which a person may have to copy by hand."""

import secrets
import unicodedata

from ..runtime.identifiers import digest

# Crockford's base 32 leaves out the letters that look like digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUPS, _GROUP_LENGTH = 6, 4  # 120 bits


def new_key() -> str:
    return "-".join(
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )


def key_hash(typed: str) -> str:
    """The same whatever the case, the spaces and the dashes."""
    kept = (c for c in typed if not c.isspace() and unicodedata.category(c) not in ("Pd", "Cf"))
    return digest("".join(kept).upper().translate(_LOOKALIKES))
