"""The races, as a moderator sees and changes them."""

from ...games.public_lists import ITEMS_PER_LIST, PublicItem
from .document import RaceDocument
from .standings import Standings
from .store import RaceStore


class ListedRaces:
    """Shows the listed races, and unlists one."""

    def __init__(self, races: RaceStore, standings: Standings) -> None:
        self._races, self._standings = races, standings

    async def public_items(self) -> list[PublicItem]:
        return [
            PublicItem(
                "races",
                [racer.player.id for racer in race.racers if racer.computer is None],
                race.suits,
                race_id=race.id,
            )
            for race in (await self._standings.gallery(None, None, ITEMS_PER_LIST)).items
        ]

    async def keep_off(self, subject_id: str, is_kept_off: bool) -> tuple[bool, str | None]:
        changed = False

        def edit(race: RaceDocument) -> None:
            nonlocal changed
            changed = race.kept_off != is_kept_off
            race.kept_off, race.listed = is_kept_off, race.listed and not is_kept_off

        race = await self._races.change(subject_id, edit)
        return changed, race.host_id
