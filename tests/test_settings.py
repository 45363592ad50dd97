import re
from pathlib import Path

from spider_solitaire.settings import Settings

MANUAL = (Path(__file__).parent.parent / "docs/hosts/configuration.md").read_text()


def test_the_manual_lists_exactly_the_settings_with_their_defaults():
    documented = dict(re.findall(r"^\| `SPIDER_(\w+)` \| (.+?) \|", MANUAL, re.MULTILINE))
    assert {name.lower() for name in documented} == set(Settings.model_fields)
    for name, field in Settings.model_fields.items():
        if field.default_factory is None:
            written = Settings(**{name: documented[name.upper()].strip("`")})
            assert getattr(written, name) == field.default, name
