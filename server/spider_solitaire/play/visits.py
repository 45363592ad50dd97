"""A socket's stay at a game: what it is sent first, what it may say, and changes to its rights."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from ..protocol.commands import Command, MoveCommand, PlainCommand, command_json
from ..protocol.errors import Refusal
from ..protocol.messages import Ack, React, Suggest, Suggested, Visibility, You
from ..protocol.players import Player
from ..protocol.state import Viewer
from ..rules import IllegalMove, Move, check_move
from ..storage import Store
from ..storage.log import Entry
from . import access, history
from .access import Rights
from .background import Background, best_effort
from .gallery import Gallery
from .gameplay import Gameplay
from .live import LiveGame
from .players import Players
from .presence import Rooms
from .recorder import CONTEST_CHANGED
from .registry import LiveGames
from .rooms import Listener, Packet
from .showcase import Showcase, snapshot_json

MAX_DIFFS_INSTEAD_OF_SNAPSHOT = 1000
_TRIES_TO_CATCH_UP = 3
_GAMES_PER_TURN, _LISTENERS_PER_TURN = 128, 32


class Visits:
    def __init__(
        self,
        store: Store,
        live_games: LiveGames,
        rooms: Rooms,
        players: Players,
        gameplay: Gameplay,
        showcase: Showcase,
        background: Background,
    ) -> None:
        self._store, self._games, self._rooms, self._players = store, live_games, rooms, players
        self._gameplay, self._showcase, self._background = gameplay, showcase, background
        self._gallery = Gallery(store)
        self._reviews = count(1)
        live_games.observers.append(self._notice_entry)
        store.bus.subscribe(CONTEST_CHANGED, self._notice_contest)

    @asynccontextmanager
    async def visit(
        self, game_id: str, listener: Listener, since: int | None
    ) -> AsyncIterator[LiveGame]:
        live = await self._games.latest(game_id)
        with live.held():
            try:
                await self._enter(live, listener, since)
                yield live
            finally:
                played = listener in live.room.players
                self._rooms.leave(live.room, listener)
                if played:
                    with best_effort():
                        await self._gameplay.player_left(live, listener.player_id)

    async def upkeep(self) -> None:
        """Catches what no event announces: midnight, a forgotten clock, news that was lost."""
        for turn, live in enumerate(self._games, start=1):
            if turn % _GAMES_PER_TURN == 0:
                await asyncio.sleep(0)
            if live.room:
                await self._gameplay.correct_clock(live)
                await self._gallery.note_attendance(live)
                if access.is_contested(live.row):
                    await self._review_rights(live)

    async def sign_in(self, live: LiveGame, listener: Listener, player: Player) -> None:
        await self._games.latest(live.row.id)
        owner = await self._players.by_id(live.row.owner_id)
        rights = await self._showcase.rights(live, player.id)
        listener.player, listener.rights = player, None
        await self._grant(live, listener, owner, rights)

    async def say(
        self, live: LiveGame, listener: Listener, message: Command | Visibility | React | Suggest
    ) -> None:
        match message:
            case MoveCommand() | PlainCommand():
                version = await self._gameplay.command(live, listener.player_id, message)
                if version is not None and message.id is not None:
                    listener.tell(Ack(id=message.id, version=version))
            case Visibility(visible=visible):
                self._rooms.set_visible(live.room, listener, visible)
                if listener in live.room.players:
                    turn = self._gameplay.player_returned if visible else self._gameplay.player_left
                    await turn(live, listener.player_id)
                    await self._gallery.note_attendance(live)
            case React(reaction=reaction):
                await self._rooms.react(live.room, listener, reaction)
            case Suggest():
                await self._suggest(live, listener, message)

    async def _enter(self, live: LiveGame, listener: Listener, since: int | None) -> None:
        owner = await self._players.by_id(live.row.owner_id)
        judged = live.timeline
        rights = listener.rights = await self._showcase.rights(live, listener.player_id)
        listener.blind = rights.blind
        missed = None if since is None else await self._missed(live, since, rights.blind)
        # No `await` from here to entering the room, so no version can slip in between.
        # The diffs are not enough for somebody who may have been watching blind until now.
        if missed is None or (access.is_contested(live.row) and not (rights.plays or rights.blind)):
            last = snapshot_json(live, owner, rights)
        else:
            last = You(you=Viewer(**rights._asdict())).model_dump_json().encode()
        # In one packet: a second, right behind a large one, would be taken for a backlog.
        listener.wire.send(Packet(*(missed or ()), last))
        listener.version = live.timeline.version
        self._rooms.enter(live.room, listener, plays=rights.plays)
        now = live.timeline
        if (now.partners, now.phase) != (judged.partners, judged.phase):
            # That review of the room's rights passed while this socket was still catching up.
            self._background.spawn(self._review_rights(live))
        if rights.plays:
            with best_effort():
                await self._gallery.note_attendance(live)
                await self._gameplay.player_returned(live, listener.player_id)

    async def _missed(self, live: LiveGame, since: int, blind: bool) -> list[bytes] | None:
        """The diffs from `since` to the latest version, or None if a snapshot must do."""
        diffs: list[bytes] = []
        for _ in range(_TRIES_TO_CATCH_UP):
            latest = live.timeline.version
            if not 0 <= latest - since <= MAX_DIFFS_INSTEAD_OF_SNAPSHOT:
                return None
            if latest - since <= len(live.recent):
                return diffs + [f.json(blind) for f in live.recent if f.version > since]
            diffs += (
                await history.stretch(self._store, live.row, since, latest, blind=blind)
            ).diffs
            since = latest
        return None

    async def _suggest(self, live: LiveGame, listener: Listener, idea: Suggest) -> None:
        assert listener.rights is not None
        access.require_suggestions(listener.rights)
        move = Move(idea.source, idea.target, idea.count)
        try:
            check_move(live.timeline.game.position, move)
        except IllegalMove as illegal:
            raise Refusal(illegal.code, illegal.detail) from None
        command = MoveCommand(**command_json(move), version=live.timeline.version)
        seen = await self._rooms.suggest(live.room, listener, command)
        if idea.id is not None:
            listener.tell(Suggested(id=idea.id, seen=seen))

    async def _review_rights(self, live: LiveGame) -> None:
        review = next(self._reviews)
        viewers = {listener: listener.player_id for listener in live.room}
        owner = await self._players.by_id(live.row.owner_id)
        ids = [player_id for player_id in set(viewers.values()) if player_id is not None]
        contest = await access.contest_of(self._store, live.row, ids)
        live.review = max(live.review, review)
        for turn, (listener, player_id) in enumerate(viewers.items(), start=1):
            if turn % _LISTENERS_PER_TURN == 0:
                await asyncio.sleep(0)
            if live.review != review:
                return  # a later review knows more, and covers everyone
            is_here = listener in live.room.players or listener in live.room.watchers
            if is_here and listener.player_id == player_id:
                rights = access.rights_of(live.row, live.timeline, contest, player_id)
                if rights != listener.rights:
                    await self._grant(live, listener, owner, rights)

    async def _grant(
        self, live: LiveGame, listener: Listener, owner: Player, rights: Rights
    ) -> None:
        played = listener in live.room.players
        # A player's diffs skip the watchers' queue, so a new one must not leave any behind in it.
        is_behind = rights.plays and listener.version < live.timeline.version
        if rights.blind != listener.blind or is_behind:
            listener.wire.send(Packet(snapshot_json(live, owner, rights)))
            listener.version = live.timeline.version
        listener.rights, listener.blind = rights, rights.blind
        listener.tell(You(you=Viewer(**rights._asdict())))
        self._rooms.enter(live.room, listener, plays=rights.plays)
        if rights.plays != played:
            turn = self._gameplay.player_returned if rights.plays else self._gameplay.player_left
            with best_effort():
                await turn(live, listener.player_id)

    def _notice_entry(self, live: LiveGame, entry: Entry) -> None:
        if not live.room:
            return
        if entry.kind != "clock":
            self._rooms.note_change(live.room)
            self._background.spawn(self._review_rights(live))
        elif not entry.running and live.room.is_attended:
            # Another node stopped the clock before it heard that a player had come here.
            self._background.spawn(self._gameplay.correct_clock(live))

    def _notice_contest(self, race_id_or_day: str) -> None:
        for live in self._games:
            # Thousands may play a day's deal, and one's finish changes nothing for the others.
            is_watched_daily = live.row.day == race_id_or_day and live.room.watchers
            if is_watched_daily or (live.row.race_id == race_id_or_day and live.room):
                self._background.spawn(self._review_rights(live))
