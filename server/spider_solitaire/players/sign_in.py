"""Continuing as an existing player, by a transfer code or a recovery key."""

from ..protocol.errors import Refusal
from ..protocol.players import NewSession, Player, RecoveryKey, Session, SignInPreview, SignInSecret
from ..runtime.identifiers import digest, new_token
from ..runtime.limits import Limits
from ..runtime.wallclock import now_ms
from ..storage import Sql, Store
from ..storage.lifecycle import Lifecycle
from . import bans, queries
from .events import PlayerMerged
from .queries import PlayerRow
from .recovery_keys import KEY_LENGTH, key_hash, new_key
from .service import Players


class SignIn:
    """Makes recovery keys, and opens a session for whoever shows a key or a transfer code."""

    def __init__(
        self, store: Store, players: Players, lifecycle: Lifecycle, limits: Limits
    ) -> None:
        self._store, self._players, self._limits = store, players, limits
        self._lifecycle = lifecycle

    async def make_recovery_key(self, player: Player) -> RecoveryKey:
        key = new_key()
        hashed = key_hash(key)
        assert hashed is not None
        await self._store.write(queries.set_recovery_key, player.id, hashed)
        return RecoveryKey(key=key)

    async def preview(
        self, secret: SignInSecret, caller: Player | None, address: str
    ) -> SignInPreview:
        if (row := await self._find(secret, address)) is None:
            return SignInPreview(player=None, not_a_key=_is_not_a_key(secret))
        can_merge = (
            caller is not None
            and caller.id != row.id
            and caller.bot == row.bot
            and not await self._store.read(bans.is_banned, caller.id)
            and await self._store.read(self._has_something_to_keep, caller.id)
        )
        can_return = caller is not None and await self._store.read(
            queries.has_another_way_in, caller.id
        )
        return SignInPreview(
            player=self._players.shown(row), can_merge=can_merge, can_return=can_return
        )

    def _has_something_to_keep(self, sql: Sql, player_id: str) -> bool:
        """Games, or rows that a feature values, such as those of a tournament's host."""
        # A key does not move in a merge, and a deal that was only looked at is nothing to keep.
        conditions = " OR ".join(
            f"({rules.keeps_player})"
            for rules in self._lifecycle
            if rules.keeps_player and rules.table not in ("recovery_keys", "seats")
        )
        query = f"SELECT 1 FROM players WHERE id = ? AND ({conditions})"
        return queries.has_games(sql, player_id) or sql.row(query, player_id) is not None

    async def open_session(
        self, request: NewSession, merged: Player | None, address: str, device: str | None
    ) -> Session:
        """`merged` is a player whose games are taken along, and who is then deleted."""
        if request.name is not None or request.bot:
            field = "recovery" if request.transfer is None else "transfer"
            raise Refusal("invalid", f"{field}: send it alone; the player has a name already.")
        if (row := await self._find(request, address)) is None:
            raise _no_such_secret(request)
        if merged is not None and merged.id == row.id:
            merged = None
        if merged is not None and merged.bot != row.bot:
            raise Refusal("invalid", "merge: a program's results and a person's are kept apart.")
        token = new_token()

        def write(sql: Sql) -> None:
            session = digest(token), now_ms(), device
            if request.transfer is None:
                queries.add_session(sql, row.id, *session)
            elif not queries.redeem_transfer(sql, digest(request.transfer), *session):
                raise _no_such_secret(request)
            if merged is not None:
                # Two merges of one player take turns, so that the second finds nothing to count.
                queries.lock(sql, sorted([merged.id, row.id]))
                bans.require_not_banned(sql, merged.id)  # or their results would come back
                self._lifecycle.merge(sql, merged.id, row.id)

        await self._store.write(write)
        if merged is not None:
            self._store.bus.announce(PlayerMerged(merged.id))
            await self._players.delete(merged.id)
        return Session(token=token, player=self._players.shown(row))

    async def _find(self, secret: SignInSecret, address: str) -> PlayerRow | None:
        if secret.transfer is not None and secret.recovery is None:
            return await self._store.read(queries.by_transfer, digest(secret.transfer), now_ms())
        if secret.recovery is None or secret.transfer is not None:
            raise Refusal("invalid", "Send either `transfer` or `recovery`.")
        if (hashed := key_hash(secret.recovery)) is None:
            return None
        # Charged first, so that guesses made at once are all counted. A right key costs nothing.
        self._limits.key_guesses.take(address)
        row = await self._store.read(queries.by_recovery_key, hashed)
        if row is not None:
            self._limits.key_guesses.charge(address, -1)
        return row


def _is_not_a_key(secret: SignInSecret) -> bool:
    return secret.recovery is not None and key_hash(secret.recovery) is None


def _no_such_secret(secret: SignInSecret) -> Refusal:
    if _is_not_a_key(secret):
        return Refusal("not_found", f"This is not a key. One has {KEY_LENGTH} letters and digits.")
    if secret.transfer is not None:
        return Refusal("not_found", "This code has expired or was used. Make a new one.")
    return Refusal("not_found", "No player has this key. It is mistyped, or was replaced.")
