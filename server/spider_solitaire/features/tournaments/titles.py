"""A tournament's name: what its host may type, when it is shown, and its removal."""

from collections.abc import Sequence

from ...games.public_lists import Title
from ...players.imitations import holds_link
from ...players.names import tidy_name
from ...players.service import Players
from ...protocol.errors import Refusal
from ...settings import Settings
from ...storage import Sql
from . import queries
from .document import TournamentDocument
from .store import TournamentStore

_MAX_LENGTH = 60


class Titles:
    """Holds a tournament's name to the rules for its host's own."""

    def __init__(self, tournaments: TournamentStore, players: Players, settings: Settings) -> None:
        self._tournaments, self._players = tournaments, players
        self._can_be_typed = settings.names != "generated"

    def first(self, typed: str | None) -> str | None:
        """A program that always brings a name must work on every server."""
        return _tidy(typed) if self._can_be_typed else None

    def rename(self, tournament: TournamentDocument, typed: str) -> None:
        name = _tidy(typed)
        if name and not self._can_be_typed:
            raise Refusal("forbidden", "On this server nobody types a name.")
        if name and tournament.name_removed:
            detail = "A moderator has removed this tournament's name. It cannot have another."
            raise Refusal("forbidden", detail, reason="name_removed")
        tournament.name = name

    async def shown(self, tournaments: Sequence[TournamentDocument]) -> dict[str, str]:
        """By the tournament's id. A banned or deleted host's words go out of view with them."""
        named = {each.id: (each.host_id, each.name) for each in tournaments if each.name}
        if not named or not self._can_be_typed:
            return {}
        hosts = await self._players.for_public_list(host_id for host_id, _ in named.values())
        in_view = {host.id for host in hosts if host.name}
        return {key: name for key, (host_id, name) in named.items() if host_id in in_view}

    def title_of(self, sql: Sql, subject_id: str) -> Title | None:
        tournament = queries.load(sql, subject_id)
        return Title(tournament.host_id, tournament.name) if tournament else None

    async def remove_title(self, subject_id: str) -> bool:
        had_one = False

        def edit(tournament: TournamentDocument) -> None:
            nonlocal had_one
            if had_one := tournament.name is not None:
                tournament.name, tournament.name_removed = None, True

        await self._tournaments.change(subject_id, edit)
        return had_one


def _tidy(typed: str | None) -> str | None:
    if not typed or typed.isspace():
        return None
    name = tidy_name(typed, _MAX_LENGTH)
    if holds_link(name):
        raise Refusal("invalid", "name: take the link out of it.")
    return name
