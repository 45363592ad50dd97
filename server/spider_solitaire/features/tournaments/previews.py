"""What a messenger shows for a link to a tournament."""

from fastapi import Request

from ...transport.callers import service_of
from ...transport.feature import Language, Preview
from ...transport.site.previews import filled, shown_name
from .standings import Standings
from .store import TournamentStore

_TITLES: dict[Language, str] = {"en": "A Spider tournament", "ru": "Турнир по «Пауку»"}
_DESCRIPTIONS: dict[Language, dict[str, str]] = {
    "en": {
        "open": "{suits}. Rounds: {rounds}. Players: {players}. Join with no account.",
        "finished": "{suits}. Players: {players}. First place: {name}.",
        "called_off": "This tournament is over, with no results.",
    },
    "ru": {
        "open": "{suits}. Туров: {rounds}. Участников: {players}. Регистрация не нужна.",
        "finished": "{suits}. Участников: {players}. Первое место: {name}.",
        "called_off": "Этот турнир закончился без результатов.",
    },
}
_MOST_NAMES = 3


async def preview_of_tournament(request: Request, language: Language) -> Preview:
    live = await service_of(request, TournamentStore).get(request.path_params["tournament_id"])
    ranking, tournament = await service_of(request, Standings).ranking(live), live.document
    leaders = map(ranking.standing, list(ranking.players)[:_MOST_NAMES])
    winners = [each.player for each in leaders if each.place == 1 and each.points]
    stage = "open" if tournament.status != "finished" else "finished" if winners else "called_off"
    title = _TITLES[language]
    return filled(
        Preview("{title}", _DESCRIPTIONS[language][stage]),
        language,
        tournament.suits,
        title=f"{title}: \u2068{ranking.name}\u2069" if ranking.name else title,
        rounds=tournament.rounds,
        players=len(ranking.players),
        name=", ".join(shown_name(each, language, is_computer=False) for each in winners),
    )
