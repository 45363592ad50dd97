"""Unguessable ids and secrets."""

import hashlib
import re
import secrets

# Letters and digits only: a messenger may cut a link at "_", and a shell takes "-" for a flag.
_ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_ID_LENGTH = 22  # 130 bits
_ID = re.compile(f"[0-9A-Za-z]{{{_ID_LENGTH}}}")


def new_id() -> str:
    return id_from(secrets.randbits(256))


def id_from(number: int) -> str:
    base = len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(_ID_LENGTH))


def new_token() -> str:
    return new_id() + new_id()


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def digest(text: str) -> str:
    """Our secrets are random and long, so a fast hash is enough to keep them out of the store."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
