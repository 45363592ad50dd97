"""The title and description that a messenger shows for a link to one of our pages.

A preview says no more than a stranger with the same link would see, and never names a card.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from fastapi import Request

from ...protocol.players import Player
from ...rules.clock import clock_text
from ..callers import core_of
from ..feature import Feature, Language, PagePreviewer, Preview
from ..problems import EXPECTED_FAILURES
from .responses import language_of

# The page itself needs no store, and must not wait long for one.
_PATIENCE_SECONDS = 2


class _Words(NamedTuple):
    site: Preview
    private: str
    suits: dict[int, str]
    bot: str
    nameless: str
    computer: str
    game: Preview
    won: str
    replay: Preview


_WORDS: dict[Language, _Words] = {
    "en": _Words(
        site=Preview(
            "Spider Solitaire",
            "Play Spider Solitaire for free, with one, two or four suits. No account, no "
            "advertising, and it works offline.",
        ),
        private="A private server. You need its access code.",
        suits={1: "1 suit", 2: "2 suits", 4: "4 suits"},
        bot="bot",
        nameless="A player",
        computer="The computer",
        game=Preview("Spider: a game by {name}", "{suits}, {sets} of 8 sets home. See it live."),
        won="{suits}, won in {time}. Moves: {moves}.",
        replay=Preview("Spider: replay of a game by {name}", "{suits}, {sets} of 8 sets home."),
    ),
    "ru": _Words(
        site=Preview(
            "Пасьянс «Паук»",
            "Играйте в «Паука» бесплатно: одна, две или четыре масти. Без регистрации и рекламы, "
            "даже без интернета.",
        ),
        private="Закрытый сервер. Нужен код доступа.",
        suits={1: "1 масть", 2: "2 масти", 4: "4 масти"},
        bot="бот",
        nameless="Игрок",
        computer="Компьютер",
        game=Preview("«Паук»: играет {name}", "{suits}, собрано {sets} из 8. Партия идёт вживую."),
        won="{suits}, победа за {time}. Ходов: {moves}.",
        replay=Preview("«Паук»: повтор партии, играет {name}", "{suits}, собрано {sets} из 8."),
    ),
}


def _language_of(request: Request) -> Language:
    return cast(Language, language_of(request, _WORDS))


def site_preview(language: str, name: str, *, is_private: bool = False) -> Preview:
    """For a page with none of its own. `name` is the operator's name for the site, if any."""
    words = _WORDS.get(cast(Language, language), _WORDS["en"])
    return Preview(
        name or words.site.title, words.private if is_private else words.site.description
    )


def previewer_for(features: Sequence[Feature]) -> Callable[[Request], Awaitable[Preview | None]]:
    by_path: dict[str, PagePreviewer] = {
        f"/g/{{game_id}}{page}": _of_game for page in ("", "/replay", "/review")
    }
    for feature in features:
        by_path |= feature.previews

    async def preview_of(request: Request) -> Preview | None:
        """None leaves the site's own title, as for a link that leads nowhere."""
        if previewer := by_path.get(request.scope["route"].path):
            with suppress(*EXPECTED_FAILURES, TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    return await previewer(request, _language_of(request))
        return None

    return preview_of


def filled(preview: Preview, language: Language, suits: int, **facts: object) -> Preview:
    facts["suits"] = _WORDS[language].suits[suits]
    return Preview(preview.title.format(**facts), preview.description.format(**facts))


def shown_name(player: Player, language: Language, *, is_computer: bool) -> str:
    """Isolated, so that a right-to-left name does not reorder the words around it."""
    words = _WORDS[language]
    if is_computer:
        return words.computer
    name = f"\u2068{player.name}\u2069" if player.name else words.nameless
    return f"{name} ({words.bot})" if player.bot else name


async def _of_game(request: Request, language: Language) -> Preview:
    core, words = core_of(request), _WORDS[language]
    live = await core.games.latest(request.path_params["game_id"])
    timeline, is_replay = live.timeline, request.url.path.endswith("/replay")
    preview = words.replay if is_replay or timeline.is_over else words.game
    if not is_replay:
        preview = preview._replace(title=words.game.title)
    if timeline.phase == "won":
        preview = preview._replace(description=words.won)
    owner = await core.players.by_id(live.row.owner_id, public=live.row.is_public)
    return filled(
        preview,
        language,
        live.row.suits,
        name=shown_name(owner, language, is_computer=live.row.computer is not None),
        sets=len(timeline.game.position.home),
        moves=timeline.game.moves,
        time=clock_text(timeline.clock.elapsed_ms),
    )
