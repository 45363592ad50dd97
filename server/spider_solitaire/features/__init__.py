"""The features. Each is one folder, and none imports another."""

from importlib import import_module

from ..transport.feature import Feature

_NAMES = (
    "files",
    "analysis",
    "coach",
    "sharing",
    "races",
    "tournaments",
    "daily",
    "challenges",
    "gallery",
    "puzzles",
    "ratings",
    "offline",
    "moderation",
)

FEATURES: list[Feature] = [import_module(f"{__name__}.{name}.feature").FEATURE for name in _NAMES]
