"""Players' sessions, names, and moving to another device."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cachetools import TTLCache

from ..protocol.errors import Refusal
from ..protocol.players import NewSession, Player, Session, Stats, SuitStats, Transfer
from ..rules import SUIT_COUNTS
from ..runtime.background import best_effort
from ..runtime.identifiers import digest, new_id, new_token
from ..runtime.wallclock import DAY_MS, now_ms
from ..settings import Settings
from ..storage import Sql, Store, erasure
from ..storage.bus import EventsMissed
from ..storage.lifecycle import Lifecycle
from . import queries, statistics
from .events import BanChanged, PlayerDeleted, PlayerRenamed, SessionsEnded
from .imitations import Imitations, is_same_name
from .names import friendly_name, is_friendly, stand_in_for, tidy_name
from .queries import PlayerRow

# Changes are announced on the bus; the expiry covers an announcement that was lost.
_CACHE_SIZE, _CACHE_SECONDS = 50_000, 300


class _Known(NamedTuple):
    """A player as they see themselves, as others do, and as a public list shows them."""

    own: Player
    to_others: Player
    in_public: Player
    banned: bool
    restricted: bool


class Players:
    """Creates, finds, renames and deletes players, and caches them by id and by token."""

    def __init__(self, store: Store, lifecycle: Lifecycle, settings: Settings) -> None:
        self._store, self._lifecycle, self._settings = store, lifecycle, settings
        self._generated_only = settings.names == "generated"
        self._imitations = Imitations(settings.site_name)
        self._by_id: TTLCache[str, _Known] = TTLCache(_CACHE_SIZE, _CACHE_SECONDS)
        self._id_by_token: TTLCache[str, str] = TTLCache(_CACHE_SIZE, _CACHE_SECONDS)
        self._changes = 0  # a read that overlaps one may be out of date, and is not cached
        self._store_id: int | None = None
        store.bus.subscribe(PlayerRenamed, self._forget)
        store.bus.subscribe(BanChanged, self._forget)
        store.bus.subscribe(PlayerDeleted, self._forget)
        store.bus.subscribe(SessionsEnded, self._forget_tokens)
        store.bus.subscribe(EventsMissed, lambda _: self._by_id.clear())
        store.bus.subscribe(EventsMissed, lambda _: self._id_by_token.clear())

    async def store_id(self) -> int:
        while self._store_id is None:
            if (found := await self._store.read(queries.store_id)) is None:
                await self._store.write(queries.choose_store_id)
            else:
                self._store_id = found
        return self._store_id

    async def sign_up(self, request: NewSession, language: str, device: str | None) -> Session:
        token, now = new_token(), now_ms()
        # A program that always brings a name must work on every server.
        name = self._name(None if self._generated_only else request.name, language)
        row = PlayerRow(new_id(), name, request.bot, created_at=now, seen_at=now)
        await self._store.write(queries.create, row, digest(token), device)
        self._id_by_token[digest(token)] = row.id
        return Session(token=token, player=self._remember(row, self._changes).own)

    async def by_token(self, token: str) -> Player | None:
        token_hash = digest(token)
        if known := self._by_id.get(self._id_by_token.get(token_hash, "")):
            return known.own
        changes = self._changes
        row = await self._store.read(queries.by_token, token_hash)
        if row is None:
            return None
        if now_ms() - row.seen_at > DAY_MS:
            with best_effort():
                await self._store.write(queries.mark_seen, row.id, now_ms())
        if changes == self._changes:
            self._id_by_token[token_hash] = row.id
        return self._remember(row, changes).own

    async def latest(self, player: Player) -> Player:
        """With a change that another node has made but not yet announced."""
        if not self._store.shared:
            return player
        changes = self._changes
        rows = await self._store.read(queries.by_ids, [player.id])
        if not rows:
            raise Refusal("unauthenticated", "This player was deleted. Start a new session.")
        return self._remember(rows[0], changes).own

    async def by_id(self, player_id: str, *, public: bool = False) -> Player:
        if known := self._by_id.get(player_id):
            return known.in_public if public else known.to_others
        return (await self.by_ids([player_id], public=public))[0]

    async def by_ids(self, ids: Iterable[str], *, public: bool = False) -> list[Player]:
        """In the order asked. A deleted player comes back without a name.

        A banned one has a made-up name, and in `public` so has one whose own could mislead.
        """
        wanted = list(ids)
        found = {
            player_id: known.in_public if public else known.to_others
            for player_id, known in (await self._find(wanted)).items()
        }
        return [found.get(each) or Player(id=each, name="") for each in wanted]

    async def for_public_list(self, ids: Iterable[str]) -> list[Player]:
        """As `by_ids` in public, but without those who are banned."""
        wanted = list(ids)
        found = await self._find(wanted)
        return [
            known.in_public if known else Player(id=each, name="")
            for each in wanted
            if not ((known := found.get(each)) and known.banned)
        ]

    async def is_restricted(self, player_id: str) -> bool:
        """They are banned, or their name is replaced in public or was ever reset."""
        return any(known.restricted for known in (await self._find([player_id])).values())

    async def rename(self, player: Player, typed: str | None, language: str = "") -> Player:
        name = self._name(typed, language)
        if self._generated_only and not is_friendly(name):
            raise Refusal("forbidden", "This server makes up all names. Send null for another.")
        for row in await self._store.read(queries.by_ids, [player.id]):
            if name == self.shown(row).name:
                # It may be a stand-in, which must not replace the name that was typed.
                return self.shown(row)
            if row.removed_name and is_same_name(name, row.removed_name):
                detail = "A moderator has removed this name. Choose another."
                raise Refusal("forbidden", detail, reason="name_removed")
        await self._store.write(queries.rename, player.id, name)
        self._store.bus.announce(PlayerRenamed(player.id))
        return player.model_copy(update={"name": name})

    async def delete(self, player_id: str, only_if: Callable[[Sql], bool] | None = None) -> bool:
        """The one way to delete a player. It hides them at once, and `Eraser` removes their rows.

        `only_if` is asked in the write that hides them. Returns False if it said no.
        """
        await self._lifecycle.withdraw(player_id)
        joined = await self._store.read(erasure.boards_joined, player_id)

        def hide(sql: Sql) -> bool:
            if only_if is not None and not only_if(sql):
                return False
            erasure.hide_player(sql, self._lifecycle, player_id, joined)
            return True

        if is_deleted := await self._store.write(hide):
            self._store.bus.announce(PlayerDeleted(player_id))
        return is_deleted

    async def offer_transfer(self, player: Player) -> Transfer:
        code, expires_at = new_id(), now_ms() + round(self._settings.transfer_seconds * 1000)
        await self._store.write(queries.offer_transfer, player.id, digest(code), expires_at)
        return Transfer(code=code, expires_at=expires_at, now=now_ms())

    async def stats(self, player: Player) -> Stats:
        rows = await self._store.read(statistics.of_player, player.id)
        deals = await self._store.read(statistics.assisted_deals, player.id)
        stats = {n: SuitStats() for n in SUIT_COUNTS} | {
            row.suits: SuitStats(**row._asdict()) for row in rows
        }
        for suits, number in deals:
            stats[suits].assisted_deals.append(number)
        return Stats.model_validate({str(suits): each for suits, each in stats.items()})

    def shown(self, row: PlayerRow) -> Player:
        """A name typed before the server took to generated ones is kept, but never shown."""
        name = stand_in_for(row.name, row.id) if self._generated_only and row.name else row.name
        return Player(id=row.id, name=name, bot=row.bot)

    def public_name(self, row: PlayerRow) -> str:
        if not row.name or is_friendly(row.name):
            return row.name
        is_unfit = self._generated_only or row.banned or self._imitations.is_misleading(row.name)
        return stand_in_for(row.name, row.id) if is_unfit else row.name

    def _name(self, typed: str | None, language: str) -> str:
        if typed is not None:
            return tidy_name(typed, self._settings.max_name_length)
        name = friendly_name(language)
        return name if self._generated_only else name[: self._settings.max_name_length]

    async def _find(self, ids: list[str]) -> dict[str, _Known]:
        found = {each: known for each in ids if (known := self._by_id.get(each))}
        if missing := list(set(ids) - found.keys()):
            changes = self._changes
            rows = await self._store.read(queries.by_ids, missing)
            found |= {row.id: self._remember(row, changes) for row in rows}
        return found

    def _remember(self, row: PlayerRow, changes_before: int) -> _Known:
        own, name = self.shown(row), self.public_name(row)
        in_public = own if name == own.name else Player(id=row.id, name=name, bot=row.bot)
        restricted = row.banned or in_public is not own or row.removed_name is not None
        known = _Known(own, in_public if row.banned else own, in_public, row.banned, restricted)
        if changes_before == self._changes:
            self._by_id[row.id] = known
        return known

    def _forget(self, event: PlayerRenamed | BanChanged | PlayerDeleted) -> None:
        self._changes += 1
        self._by_id.pop(event.player_id, None)

    def _forget_tokens(self, event: SessionsEnded) -> None:
        self._changes += 1
        for token_hash in event.token_hashes:
            self._id_by_token.pop(token_hash, None)
