"""Sessions, devices and statistics."""

from ...protocol.coach import Trend
from ...protocol.players import (
    CurrentSession,
    Devices,
    Player,
    QrCode,
    RecoveryKey,
    SignInPreview,
    Stats,
    Transfer,
)
from ..base import ClientBase
from ..connection import parsed, path_of
from ..methods import operation


class PlayersClient(ClientBase):
    """Who you are."""

    @operation
    async def me(self) -> Player:
        return await self._connection.me()

    @operation
    async def rename(self, name: str | None) -> Player:
        """`None` has a name made up."""
        connection = self._connection
        answer = await connection.call_as_player("PATCH", "/me", {"name": name}, repeatable=True)
        connection.player = parsed(Player, answer)
        return connection.player

    @operation
    async def delete_me(self) -> None:
        """Delete this player and their games for good. The next call makes a new player."""
        await self._connection.call_as_player("DELETE", "/me")
        self._connection.token = self._connection.player = None

    @operation
    async def stats(self) -> Stats:
        return parsed(Stats, await self._connection.call_as_player("GET", "/me/stats"))

    @operation
    async def reset_stats(self, suits: int) -> None:
        """Start one suit count's statistics afresh. Your games are kept, but no longer count."""
        await self._connection.call_as_player("DELETE", f"/me/stats?suits={suits}")

    @operation
    async def check_access(self) -> None:
        """Raises `Forbidden` if the server is private, and the access code is not its own."""
        await self._connection.call("POST", "/access", repeatable=True)

    @operation
    async def trend(self, suits: int = 1) -> Trend:
        """Your win rate, time and accuracy over time. Ask again until `unrated` is 0."""
        path = f"/me/trend?suits={suits}"
        return parsed(Trend, await self._connection.call_as_player("GET", path))

    @operation
    async def current_session(self) -> CurrentSession:
        """Who you are, without becoming a player if you are nobody yet."""
        return parsed(CurrentSession, await self._connection.call("GET", "/sessions/current"))

    @operation
    async def ensure_session(self) -> CurrentSession:
        """Become a player unless you are one, and have the server confirm it."""
        answer = await self._connection.call_as_player("POST", "/sessions/current", repeatable=True)
        return parsed(CurrentSession, answer)

    @operation
    async def create_recovery_key(self) -> str:
        """A lasting key for `recover`. It voids your last."""
        answer = await self._connection.call_as_player("POST", "/me/recovery")
        return parsed(RecoveryKey, answer).key

    @operation
    async def preview_recovery(self, key: str) -> SignInPreview:
        body = {"recovery": key}
        answer = await self._connection.call("POST", "/sessions/preview", body, repeatable=True)
        return parsed(SignInPreview, answer)

    @operation
    async def recover(self, key: str, *, merge: bool = False) -> Player:
        """Continue as the key's player. `merge` takes the present player's games along."""
        return await self._continue_as({"recovery": key, "merge": merge})

    @operation
    async def create_transfer(self) -> Transfer:
        """A code that signs another device in as you, once."""
        return parsed(Transfer, await self._connection.call_as_player("POST", "/me/transfers"))

    @operation
    async def use_transfer(self, code: str, *, merge: bool = False) -> Player:
        """Like `recover`, with a code from `create_transfer`."""
        return await self._continue_as({"transfer": code, "merge": merge})

    @operation
    async def devices(self) -> Devices:
        return await self._devices()

    @operation
    async def sign_out_device(self, device_id: str) -> None:
        """One of `devices()`. After your own, the next call makes a new player."""
        own = next(device.id for device in (await self._devices()).items if device.current)
        await self._connection.call_as_player("DELETE", path_of("me/devices", device_id))
        if device_id == own:
            self._connection.token = self._connection.player = None

    @operation
    async def sign_out_other_devices(self) -> None:
        await self._connection.call_as_player("DELETE", "/me/devices", repeatable=True)

    @operation
    async def qr_code(self, text: str) -> QrCode:
        body = {"text": text}
        answer = await self._connection.call_as_player("POST", "/qr", body, repeatable=True)
        return parsed(QrCode, answer)

    async def _devices(self) -> Devices:
        return parsed(Devices, await self._connection.call_as_player("GET", "/me/devices"))

    async def _continue_as(self, body: object) -> Player:
        return self._connection.adopt(await self._connection.call("POST", "/sessions", body)).player
