"""The sockets of games: what each is sent first, what it may say, and changes to its rights."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from ...players.service import Players
from ...protocol.base import Input
from ...protocol.commands import Batch, MoveCommand, PlainCommand, command_json
from ...protocol.errors import Refusal
from ...protocol.messages import Ack, Helped, React, Suggest, Suggested, Visibility, You
from ...protocol.players import Player
from ...protocol.state import Viewer
from ...realtime.presence import PresenceTracker
from ...realtime.rooms import Listener
from ...rules import Move
from ...rules.moves import IllegalMove, check_move
from ...runtime.background import Background, best_effort
from ...runtime.turns import in_turns
from ...runtime.wire import Packet
from ...storage import Store
from ...storage.log import Entry
from .. import access
from ..reader import snapshot_json
from ..state import history
from ..state.live import LiveGame
from ..writing.cache import GameCache
from ..writing.commands import GameCommands
from ..writing.commits import GameCommits
from .attendance import Attendance

MAX_DIFFS_INSTEAD_OF_SNAPSHOT = 1000
_TRIES_TO_CATCH_UP = 3


class GameConnections:
    """Handles each socket of a game, from its first message until it closes."""

    def __init__(
        self,
        store: Store,
        games: GameCache,
        commits: GameCommits,
        presence: PresenceTracker,
        players: Players,
        commands: GameCommands,
        attendance: Attendance,
        background: Background,
    ) -> None:
        self._store, self._games, self._presence, self._players = store, games, presence, players
        self._commands, self._attendance, self._background = commands, attendance, background
        self._review_numbers = count(1)
        self._latest_review: WeakKeyDictionary[LiveGame, int] = WeakKeyDictionary()
        # For the types of message that features add.
        self.handlers: dict[type[Input], Callable[[LiveGame, Listener, Any], Awaitable[None]]] = {}
        commits.observers.append(self._notice_entry)
        background.every(10, self._check_all)

    @asynccontextmanager
    async def connect(
        self, game_id: str, listener: Listener, since: int | None
    ) -> AsyncIterator[LiveGame]:
        live = await self._games.latest(game_id)
        with live.held(), live.followed():
            try:
                await self._enter(live, listener, since)
                yield live
            finally:
                played = listener in live.room.players
                self._presence.leave(live.room, listener)
                if played:
                    with best_effort():
                        await self._attendance.player_left(live, listener.player_id)

    async def sign_in(self, live: LiveGame, listener: Listener, player: Player) -> None:
        await self._games.latest(live.row.id)
        owner = await self._players.by_id(live.row.owner_id, public=live.row.is_public)
        rights = await access.rights(live, player.id)
        listener.player, listener.rights = player, None
        await self._grant(live, listener, owner, rights)

    async def receive(self, live: LiveGame, listener: Listener, message: Input) -> None:
        match message:
            case MoveCommand() | PlainCommand():
                version = await self._commands.play(live, listener.player_id, message)
                if version is not None and message.id is not None:
                    listener.tell(Ack(id=message.id, version=version))
            case Visibility(visible=visible):
                self._presence.set_visible(live.room, listener, visible)
                if listener in live.room.players:
                    await self._note_attendance(live, listener, visible, message.elapsed_ms)
            case Helped():
                await self._note_help(live, listener, message)
            case React(reaction=reaction):
                await self._presence.react(live.room, listener, reaction)
            case Suggest():
                await self._suggest(live, listener, message)
            case _:
                await self.handlers[type(message)](live, listener, message)

    def review_rights_where(self, is_affected: Callable[[LiveGame], object]) -> None:
        """For a feature whose contest has changed. Each socket is told what that means for it."""
        for live in self._games:
            if live.room and is_affected(live):
                self._background.spawn(self._review_rights(live))

    async def _check_all(self) -> None:
        """Catches what no event announces: midnight, a clock left running, a lost event."""
        async for live in in_turns(self._games, 128):
            if live.room:
                await self._attendance.check(live)
                if live.mode.is_contest:
                    await self._review_rights(live)

    async def _enter(self, live: LiveGame, listener: Listener, since: int | None) -> None:
        owner = await self._players.by_id(live.row.owner_id, public=live.row.is_public)
        judged = live.timeline
        rights = listener.rights = await access.rights(live, listener.player_id)
        listener.blind = rights.blind
        missed = None if since is None else await self._missed(live, since, rights.blind)
        # No `await` from here to entering the room, so no version can slip in between.
        # The diffs are not enough for somebody who may have been watching blind until now.
        if missed is None or (live.mode.is_contest and not (rights.plays or rights.blind)):
            last = snapshot_json(live, owner, rights)
        else:
            last = You(you=rights).model_dump_json().encode()
        # In one packet: a second, right behind a large one, would be taken for a backlog.
        listener.wire.send(Packet(*(missed or ()), last))
        listener.version = live.timeline.version
        self._presence.enter(live.room, listener, plays=rights.plays)
        now = live.timeline
        if (now.partners, now.phase) != (judged.partners, judged.phase):
            # That review of the room's rights passed while this socket was still catching up.
            self._background.spawn(self._review_rights(live))
        if rights.plays:
            with best_effort():
                await self._attendance.player_arrived(live, listener.player_id)

    async def _missed(self, live: LiveGame, since: int, blind: bool) -> list[bytes] | None:
        """The diffs from `since` to the latest version, or None if a snapshot must do."""
        diffs: list[bytes] = []
        for _ in range(_TRIES_TO_CATCH_UP):
            latest = live.timeline.version
            if not 0 <= latest - since <= MAX_DIFFS_INSTEAD_OF_SNAPSHOT:
                return None
            if latest - since <= len(live.recent):
                return diffs + [f.json(blind) for f in live.recent if f.version > since]
            diffs += (await history.stretch(self._store, live, since, latest, blind=blind)).diffs
            since = latest
        return None

    async def _note_help(self, live: LiveGame, listener: Listener, report: Helped) -> None:
        access.require_player(live, listener.player_id)
        assert listener.player_id is not None
        batch = Batch(commands=[], help=report.help)
        await self._commands.play_batch(live, listener.player_id, batch)
        if report.id is not None:
            listener.tell(Ack(id=report.id, version=live.timeline.version))

    async def _suggest(self, live: LiveGame, listener: Listener, idea: Suggest) -> None:
        assert listener.rights is not None
        access.require_suggestions(listener.rights)
        move = Move(idea.source, idea.target, idea.count)
        try:
            check_move(live.timeline.game.position, move)
        except IllegalMove as illegal:
            raise Refusal(illegal.code, illegal.detail) from None
        command = MoveCommand(**command_json(move), version=live.timeline.version)
        seen = await self._presence.suggest(live.room, listener, command)
        if idea.id is not None:
            listener.tell(Suggested(id=idea.id, seen=seen))

    async def _review_rights(self, live: LiveGame) -> None:
        review = next(self._review_numbers)
        viewers = {listener: listener.player_id for listener in live.room}
        owner = await self._players.by_id(live.row.owner_id, public=live.row.is_public)
        ids = [player_id for player_id in set(viewers.values()) if player_id is not None]
        contest = await live.mode.contest(live.row, ids)
        self._latest_review[live] = max(self._latest_review.get(live, 0), review)
        async for listener, player_id in in_turns(viewers.items(), 32):
            if self._latest_review[live] != review:
                return  # a later review knows more, and covers everyone
            is_here = listener in live.room.players or listener in live.room.watchers
            if is_here and listener.player_id == player_id:
                rights = access.rights_in(contest, live, player_id)
                if rights != listener.rights:
                    await self._grant(live, listener, owner, rights)

    async def _grant(
        self, live: LiveGame, listener: Listener, owner: Player, rights: Viewer
    ) -> None:
        played = listener in live.room.players
        # A player's diffs skip the watchers' queue, so a new one must not leave any behind in it.
        is_behind = rights.plays and listener.version < live.timeline.version
        if rights.blind != listener.blind or is_behind:
            listener.wire.send(Packet(snapshot_json(live, owner, rights)))
            listener.version = live.timeline.version
        listener.rights, listener.blind = rights, rights.blind
        listener.tell(You(you=rights))
        self._presence.enter(live.room, listener, plays=rights.plays)
        if rights.plays != played:
            with best_effort():
                await self._note_attendance(live, listener, rights.plays)

    async def _note_attendance(
        self, live: LiveGame, listener: Listener, is_here: bool, elapsed_ms: int | None = None
    ) -> None:
        if is_here:
            await self._attendance.player_arrived(live, listener.player_id)
        else:
            await self._attendance.player_left(live, listener.player_id, elapsed_ms)

    def _notice_entry(self, live: LiveGame, entry: Entry) -> None:
        timeline = live.timeline
        is_plain_command = timeline.last_command_version == entry.version and not timeline.is_over
        if is_plain_command or not live.room:
            return
        if entry.kind != "clock":
            self._presence.note_change(live.room)
            self._background.spawn(self._review_rights(live))
        elif not entry.running and live.room.is_attended:
            # Another node stopped the clock before it heard that a player had come here.
            self._background.spawn(self._attendance.check(live))
