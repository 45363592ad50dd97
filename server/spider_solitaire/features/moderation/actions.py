"""What a moderator does. An action is stored together with its log entry; a repeat makes none."""

import logging

from ...games.events import GameListed
from ...games.public_lists import Subjects
from ...players import queries as player_queries
from ...players.events import BanChanged, PlayerRenamed
from ...players.names import is_friendly, stand_in_for
from ...protocol.errors import Refusal
from ...runtime.identifiers import is_id
from ...storage import Sql, Store
from ...storage.lifecycle import Lifecycle
from . import queries, reports
from .events import PlayerModerated
from .queries import LogRow

logger = logging.getLogger(__name__)


class Actions:
    """Carries out each action, and announces it to every node."""

    def __init__(self, store: Store, subjects: Subjects, lifecycle: Lifecycle) -> None:
        self._store, self._subjects, self._lifecycle = store, subjects, lifecycle

    async def reset_name(self, player_id: str, note: str | None) -> None:
        def write(sql: Sql) -> LogRow | None:
            player = queries.player(sql, player_id, lock=True)
            was_reported = reports.close(sql, player_id)
            if is_friendly(player.name):
                return was_reported and queries.add_to_log(sql, "dismiss", player, note)
            queries.reset_name(sql, player_id, stand_in_for(player.name, player_id))
            return queries.add_to_log(sql, "reset_name", player, note)

        entry = await self._store.write(write)
        self._store.bus.announce(PlayerRenamed(player_id))
        self._announce(entry)

    async def remove_title(self, tournament_id: str, note: str | None) -> None:
        def write(sql: Sql, had_one: bool) -> LogRow | None:
            host = queries.player(sql, title.host_id, lock=True)
            if reports.close(sql, tournament_id) or had_one:
                return queries.add_to_log(sql, "remove_title" if had_one else "dismiss", host, note)
            return None

        title = await self._store.read(reports.require_title, self._subjects, tournament_id)
        had_one = await self._subjects.titles["tournament"].remove_title(tournament_id)
        self._announce(await self._store.write(write, had_one))

    async def set_banned(self, player_id: str, banned: bool, note: str | None) -> None:
        def write(sql: Sql) -> LogRow | None:
            player = queries.player(sql, player_id, lock=True)
            if player.banned == banned:
                return None
            queries.set_banned(sql, player_id, banned)
            if banned:
                reports.close_all_about(sql, player_id)
            self._subjects.review_results(sql, player_id)
            return queries.add_to_log(sql, "ban" if banned else "unban", player, note)

        entry = await self._store.write(write)
        self._store.bus.announce(BanChanged(player_id))
        self._announce(entry)
        if banned:  # on a repeat too, which finishes a ban that was broken off
            await self._lifecycle.withdraw(player_id)

    async def set_struck(self, game_id: str, struck: bool, note: str | None) -> None:
        def write(sql: Sql) -> LogRow | None:
            owner = queries.player(sql, queries.game(sql, game_id).owner_id, lock=True)
            reports.require_result(sql, self._subjects, game_id)
            if not queries.set_struck(sql, game_id, struck):
                return None
            reports.close(sql, game_id)
            self._subjects.review_results(sql, owner.id)
            return queries.add_to_log(
                sql, "strike" if struck else "unstrike", owner, note, game_id=game_id
            )

        self._announce(await self._store.write(write))

    async def keep_game_off(self, game_id: str, kept_off: bool, note: str | None) -> None:
        def write(sql: Sql) -> LogRow | None:
            owner = queries.player(sql, queries.game(sql, game_id).owner_id, lock=True)
            if not queries.set_kept_off(sql, game_id, kept_off):
                return None
            return queries.add_to_log(
                sql, "unlist" if kept_off else "allow_listing", owner, note, game_id=game_id
            )

        entry = await self._store.write(write)
        if kept_off:
            self._store.bus.announce(GameListed(game_id, listed=False))
        self._announce(entry)

    async def keep_race_off(self, race_id: str, kept_off: bool, note: str | None) -> None:
        def write(sql: Sql, host_id: str | None) -> LogRow:
            host = next(iter(player_queries.by_ids(sql, [host_id or ""])), None)
            return queries.add_to_log(
                sql, "unlist" if kept_off else "allow_listing", host, note, race_id=race_id
            )

        if (races := self._subjects.listings.get("race")) is None:
            raise Refusal("not_found", "There is no such race.")
        changed, host_id = await races.keep_off(race_id, kept_off)
        if changed:
            self._announce(await self._store.write(write, host_id))

    async def dismiss(self, subject_id: str, note: str | None) -> None:
        def write(sql: Sql) -> LogRow:
            if not (is_id(subject_id) and (about := reports.close(sql, subject_id))):
                raise Refusal("not_found", "No open report has this id. It may be closed already.")
            player = queries.player(sql, about[0])
            return queries.add_to_log(sql, "dismiss", player, note, game_id=about[1])

        self._announce(await self._store.write(write))

    def _announce(self, entry: LogRow | None) -> None:
        if entry is None:
            return
        # No game's id, which is the right to watch it.
        facts = {"action": entry.action, "entry": entry.id, "player": entry.player_id}
        logger.info("a moderator acted", extra=facts)
        # Nobody is told that they were reported.
        if entry.player_id is not None and entry.action != "dismiss":
            self._store.bus.announce(PlayerModerated(entry.player_id, entry.action, entry.game_id))
