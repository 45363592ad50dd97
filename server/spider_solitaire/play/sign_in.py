"""Continuing as an existing player, by a transfer code or a recovery key."""

from ..protocol.errors import Refusal
from ..protocol.players import (
    NewSession,
    Player,
    RecoveryKey,
    Session,
    SignInPreview,
    SignInSecret,
)
from ..storage import Sql, Store, merging, players
from ..storage.players import PlayerRow
from .identifiers import digest, new_token
from .limits import Limits
from .players import Players
from .races.lobby import Lobby
from .recovery_keys import key_hash, new_key
from .registry import LiveGames
from .wallclock import now_ms

PLAYER_MERGED = "player_merged"
_CLOSE_RECONNECT = 1012


class SignIn:
    def __init__(
        self, store: Store, people: Players, games: LiveGames, lobby: Lobby, limits: Limits
    ) -> None:
        self._store, self._players, self._games = store, people, games
        self._lobby, self._limits = lobby, limits
        store.bus.subscribe(PLAYER_MERGED, self._unload_games_of)

    async def make_recovery_key(self, player: Player) -> RecoveryKey:
        key = new_key()
        await self._store.write(players.set_recovery_key, player.id, key_hash(key))
        return RecoveryKey(key=key)

    async def preview(
        self, secret: SignInSecret, caller: Player | None, address: str
    ) -> SignInPreview:
        if (row := await self._find(secret, address)) is None:
            return SignInPreview(player=None)
        can_merge = (
            caller is not None
            and caller.id != row.id
            and caller.bot == row.bot
            and await self._store.read(merging.has_games, caller.id)
        )
        return SignInPreview(player=_player(row), can_merge=can_merge)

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
                players.add_session(sql, row.id, *session)
            elif not players.redeem_transfer(sql, digest(request.transfer), *session):
                raise _no_such_secret(request)
            if merged is not None:
                if merging.is_racing(sql, merged.id):
                    raise Refusal("race_running", "Wait for your race to end, or do not merge.")
                merging.merge(sql, merged.id, row.id)

        await self._store.write(write)
        if merged is not None:
            self._store.bus.announce(PLAYER_MERGED, merged.id)
            await self._lobby.leave_all(merged.id)
            await self._players.delete(merged.id)
        return Session(token=token, player=_player(row))

    async def _find(self, secret: SignInSecret, address: str) -> PlayerRow | None:
        if secret.transfer is not None and secret.recovery is None:
            return await self._store.read(players.by_transfer, digest(secret.transfer), now_ms())
        if secret.recovery is None or secret.transfer is not None:
            raise Refusal("invalid", "Send either `transfer` or `recovery`.")
        # Charged first, so that guesses made at once are all counted. A right key costs nothing.
        self._limits.key_guesses.take(address)
        row = await self._store.read(players.by_recovery_key, key_hash(secret.recovery))
        if row is not None:
            self._limits.key_guesses.charge(address, -1)
        return row

    def _unload_games_of(self, player_id: str) -> None:
        """Memory still names the old player. Each socket returns to the game as it is stored."""
        for live in self._games:
            if player_id in live.room.seats:
                for listener in live.room:
                    listener.wire.close(_CLOSE_RECONNECT, "This game has changed hands.")
                self._games.drop(live)


def _player(row: PlayerRow) -> Player:
    return Player(id=row.id, name=row.name, bot=row.bot)


def _no_such_secret(secret: SignInSecret) -> Refusal:
    if secret.transfer is not None:
        return Refusal("not_found", "This code has expired or was used. Make a new one.")
    return Refusal("not_found", "No player has this key. It is mistyped, or was replaced.")
