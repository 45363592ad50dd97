"""Builds the gallery's service and registers it."""

from fastapi import Request

from ...core import Core
from ...transport.feature import Feature, Language, Preview, Reference
from .routes import router
from .service import Gallery, activity_of_entry

_PREVIEWS: dict[Language, Preview] = {
    "en": Preview("Spider: live now", "Watch games as they are played, or join an open race."),
    "ru": Preview("«Паук»: сейчас в эфире", "Чужие партии вживую и открытые гонки."),
}
_REFERENCE = Reference(
    {"gallery": "What is being played now, if its owner chose to list it."},
    {"GameChange": {"listed": True}},
)


def build(core: Core) -> list[object]:
    gallery = Gallery(core.store, core.reader)
    core.attendance.observers.append(gallery.note_attendance)
    core.writer.effect_sources.append(activity_of_entry)
    core.moderation.lists.append(gallery.public_items)
    return [gallery]


async def _preview(_: Request, language: Language) -> Preview:
    return _PREVIEWS[language]


FEATURE = Feature(build, router, _REFERENCE, previews={"/live": _preview})
