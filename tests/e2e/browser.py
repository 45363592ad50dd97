"""Starts Chromium: the one on the PATH, or else Playwright's own."""

import shutil
from typing import Any

from playwright.sync_api import Browser, Playwright

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

# The headless shell opens a page in half the time, having no window to build around it.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def chromium_options(*flags: str) -> dict[str, Any]:
    on_path = next(filter(None, map(shutil.which, _NAMES)), None)
    return {"executable_path": on_path, "args": ["--disable-gpu", *flags]}


def launch_chromium(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(**chromium_options(*flags))
