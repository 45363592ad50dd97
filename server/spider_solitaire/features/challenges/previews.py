"""What a messenger shows for a link to a challenge."""

import asyncio
from importlib.util import find_spec

from fastapi import Request

from ...protocol.challenges import Challenge
from ...protocol.errors import Refusal
from ...rules.clock import clock_text
from ...transport.callers import service_of
from ...transport.feature import Language, Preview
from ...transport.site.previews import filled, shown_name
from .service import Challenges

_CAN_DRAW = find_spec("PIL") is not None
_PREVIEWS: dict[Language, Preview] = {
    "en": Preview(
        "{name} challenges you at Spider",
        "{suits}, won in {time}. Can you do the same deal faster? No account needed.",
    ),
    "ru": Preview(
        "{name} бросает вам вызов в «Пауке»",
        "{suits}, победа за {time}. Сможете быстрее на той же раздаче? Регистрация не нужна.",
    ),
}


async def preview_of_challenge(request: Request, language: Language) -> Preview:
    challenges = service_of(request, Challenges)
    challenge = await challenges.describe(request.path_params["challenge_id"], None)
    first = challenge.challenger
    return filled(
        _PREVIEWS[language],
        language,
        challenge.suits,
        name=shown_name(first.player, language, is_computer=False),
        time=clock_text(first.time_ms or 0),
    )._replace(picture=f"/api/v1/challenges/{challenge.id}/picture.png" if _CAN_DRAW else None)


async def picture_of(challenge: Challenge) -> bytes:
    if not _CAN_DRAW:
        raise Refusal("not_found", "This server draws no pictures: Pillow is not installed.")

    def draw() -> bytes:
        from .picture import draw_picture  # most servers never need Pillow in memory

        return draw_picture(challenge.suits, (challenge.challenger.time_ms or 0) // 1000)

    return await asyncio.to_thread(draw)
