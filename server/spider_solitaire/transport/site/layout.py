"""The site's features and pages, from `web/site.json`, and its languages."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class SiteLayout:
    """What the site is made of. Each page's HTML carries it to `web/js/api/site.js`."""

    base: str
    languages: list[str]
    features: list[str]
    # Each path template's module, under web/js.
    pages: dict[str, str]
    # The operator's, if any.
    name: str = ""
    generated_names: bool = False
    solver_off: bool = False
    # This is a private server's entry page.
    locked: bool = False

    def for_script(self) -> str:
        """As JSON that cannot end the element around it."""
        return json.dumps(asdict(self), separators=(",", ":")).replace("<", "\\u003c")


def read_layout(root: Path, base: str = "") -> SiteLayout:
    folders: dict[str, dict[str, str]] = json.loads((root / "site.json").read_bytes())
    translations = sorted(root.glob("js/i18n/table.*.js"))
    return SiteLayout(
        base=base,
        languages=["en", *(path.name.split(".")[1] for path in translations)],
        features=[
            folder.removeprefix("features/") for folder in folders if folder.startswith("features/")
        ],
        pages={
            path: f"{folder}/{module}"
            for folder, pages in folders.items()
            for path, module in pages.items()
        },
    )
