"""Checks that nothing on a page is cut, touches its neighbour or is covered, on small screens."""

from pathlib import Path

SMALLEST_PHONE = [(320, 568), (568, 320)]
OTHER_PHONES = [(360, 640), (390, 844), (667, 375), (844, 390)]
TABLETS = [(768, 1024), (1024, 768)]

_FLAWS = Path(__file__).with_name("flaws.js").read_text(encoding="utf-8")


def flaws(tab, long_names=()):
    """In the top dialog, or on the page if there is none. Only `long_names` may be cut short."""
    return tab.page.evaluate(_FLAWS, list(long_names))


def flaws_at(tab, sizes, long_names=()):
    """Each flaw with the sizes that show it. The tab is left at the size that it had."""
    found, before = {}, tab.page.viewport_size
    for width, height in sizes:
        for flaw in flaws(tab.resize(width, height), long_names):
            found.setdefault(flaw, []).append(f"{width}x{height}")
    tab.resize(**before)
    return found
