"""What a messenger shows for a link to the daily deal."""

from datetime import date

from babel.dates import format_date
from fastapi import Request

from ...transport.feature import Language, Preview

_TODAY: dict[Language, Preview] = {
    "en": Preview(
        "Spider: the daily deal",
        "The same winnable deal for everyone, one attempt, and a leaderboard by time.",
    ),
    "ru": Preview(
        "«Паук»: раздача дня", "Одна решаемая раздача на всех, одна попытка и рейтинг по времени."
    ),
}
_TITLES = {"en": "Spider: the daily deal of {}", "ru": "«Паук»: раздача дня за {}"}


async def preview_of_day(request: Request, language: Language) -> Preview | None:
    if "day" not in request.path_params:
        return _TODAY[language]
    try:
        day = date.fromisoformat(request.path_params["day"])
    except ValueError:
        return None
    name = format_date(day, "d MMMM y", locale=language)
    return _TODAY[language]._replace(title=_TITLES[language].format(name))
