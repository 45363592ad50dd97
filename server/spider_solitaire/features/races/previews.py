"""What a messenger shows for a link to a race."""

from fastapi import Request

from ...transport.callers import service_of
from ...transport.feature import Language, Preview
from ...transport.site.previews import filled, shown_name
from .standings import Standings
from .store import RaceStore

_PREVIEWS: dict[Language, dict[str, Preview]] = {
    "en": {
        "lobby": Preview(
            "{name} invites you to a Spider race",
            "{suits}, the same deal for everyone. {racers} of 8 seats taken. No account needed.",
        ),
        "running": Preview(
            "A Spider race is on", "{suits}, {racers} racers. Watch every board live."
        ),
        "finished": Preview(
            "Spider race results", "{suits}, {racers} racers. First place: {name}."
        ),
        "called_off": Preview("A Spider race", "This race never started."),
    },
    "ru": {
        "lobby": Preview(
            "{name} зовёт вас на гонку в «Паука»",
            "{suits}, одна раздача на всех. Занято мест: {racers} из 8. Регистрация не нужна.",
        ),
        "running": Preview(
            "Идёт гонка в «Паука»", "{suits}, участников: {racers}. Все столы вживую."
        ),
        "finished": Preview(
            "«Паук»: итоги гонки", "{suits}, участников: {racers}. Первое место: {name}."
        ),
        "called_off": Preview("Гонка в «Паука»", "Эта гонка не состоялась."),
    },
}


async def preview_of_race(request: Request, language: Language) -> Preview:
    stored = await service_of(request, RaceStore).load(request.path_params["race_id"])
    race = await service_of(request, Standings).describe(stored, latest=False)
    if race.status == "lobby" and not race.quick:  # a quick race has no host to do the inviting
        stage, named = "lobby", [r for r in race.racers if r.player.id == race.host_id]
    elif race.status != "finished":
        stage, named = "running", []
    else:
        named = [racer for racer in race.racers if racer.place == 1]
        stage = "finished" if named else "called_off"
    names = (shown_name(r.player, language, is_computer=r.computer is not None) for r in named)
    preview = _PREVIEWS[language][stage]
    return filled(preview, language, race.suits, name=", ".join(names), racers=len(race.racers))
