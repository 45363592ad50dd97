import re
from pathlib import Path

import pytest
from pydantic import ValidationError

from spider_solitaire.settings import Settings

MANUAL = (Path(__file__).parent.parent / "docs/hosts/configuration.md").read_text()


def test_the_manual_lists_exactly_the_settings_with_their_defaults():
    documented = dict(re.findall(r"^\| `SPIDER_(\w+)` \| (.+?) \|", MANUAL, re.MULTILINE))
    assert {name.lower() for name in documented} == set(Settings.model_fields)
    for name, field in Settings.model_fields.items():
        if field.default_factory is None:
            written = Settings(**{name: documented[name.upper()].strip("`")})
            assert getattr(written, name) == field.default, name


def test_a_value_may_come_with_its_quotes(monkeypatch):
    for name, value in {
        "SITE_NAME": '"Class 7B"',
        "ACCESS_CODE": "'$5 plums'",
        "BACKUPS": '""',
    }.items():
        monkeypatch.setenv(f"SPIDER_{name}", value)
    settings = Settings()
    assert (settings.site_name, settings.access_code, settings.backups) == (
        "Class 7B",
        "$5 plums",
        7,
    )


@pytest.mark.parametrize(
    "wrong", [{"admin_token": "ab"}, {"metrics_from": "*"}, {"time_zone": "+3"}]
)
def test_a_wrong_value_is_refused(wrong):
    with pytest.raises(ValidationError):
        Settings(**wrong)
