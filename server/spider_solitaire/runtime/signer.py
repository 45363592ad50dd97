"""Values that only this store's servers can work out."""

import hmac
import json

from ..storage import Store
from ..storage.sql import Sql
from .identifiers import id_from


class Signer:
    """Derives ids from a secret in the store, so all nodes agree, also after a restart."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._secret: bytes | None = None

    async def sign(self, purpose: str, *values: object) -> str:
        """An id that is as hard to guess as a random one, and the same for the same values."""
        if self._secret is None:
            self._secret = await self._store.read(_secret)
        signature = hmac.digest(self._secret, json.dumps([purpose, *values]).encode(), "sha256")
        return id_from(int.from_bytes(signature))


def _secret(sql: Sql) -> bytes:
    [(secret,)] = sql.rows("SELECT value FROM secrets WHERE name = 'signing'")
    return bytes.fromhex(secret)
