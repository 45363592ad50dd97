"""Every setting. Each is read from a `SPIDER_*` variable. See docs/hosts/configuration.md."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Literal
from zoneinfo import available_timezones

from platformdirs import user_data_path
from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

_SHORTEST_ADMIN_TOKEN = 16
_QUOTED = re.compile(r"""^(["'])(.*)\1\s*$""")


def default_store() -> str:
    return str(user_data_path("spider-solitaire", appauthor=False) / "spider.sqlite3")


def read_networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(each.strip(), strict=False) for each in text.split(",")]


def _default_workers() -> int:
    return max(1, min(4, (os.cpu_count() or 1) - 1))


class Settings(BaseSettings):
    """What an operator can set, each by a `SPIDER_` environment variable."""

    model_config = SettingsConfigDict(env_prefix="SPIDER_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    store: str = Field(default_factory=default_store, repr=False)
    bus: str = Field(default_factory=str, repr=False)
    trusted_proxies: str = "127.0.0.1,::1"
    metrics_from: str = "127.0.0.1,::1"
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    direct_writes: bool = True
    idle_game_seconds: PositiveFloat = 300
    max_idle_games: NonNegativeInt = 10_000
    pack_after_seconds: float = Field(default=3600, ge=0, le=10**9)
    unplayed_days: int = Field(default=90, ge=0, le=36_500)
    retention_days: int = Field(default=0, ge=0, le=36_500)
    backups: int = Field(default=7, ge=0, le=3650)

    site_name: str = Field(default_factory=str, max_length=60)
    names: Literal["free", "generated"] = "free"
    access_code: str = Field(default_factory=str, max_length=200, repr=False)
    admin_token: str = Field(default_factory=str, max_length=200, repr=False)
    base_path: str = Field(default_factory=str)
    contact: str = Field(default_factory=str, max_length=200)
    time_zone: str = "UTC"

    solver_workers: NonNegativeInt = Field(default_factory=_default_workers)
    solver_queue: PositiveInt = 200
    solver_memory_mb: PositiveInt = 400
    analysis_seconds: PositiveFloat = 5
    ready_deals: NonNegativeInt = 3

    race_countdown_seconds: NonNegativeFloat = 3
    race_host_away_seconds: PositiveFloat = 60
    race_racer_away_seconds: PositiveFloat = 90
    race_abandoned_seconds: PositiveFloat = 600
    computer_speed: PositiveFloat = 1
    transfer_seconds: PositiveFloat = 600

    max_message_bytes: PositiveInt = 4096
    max_body_bytes: PositiveInt = 1024 * 1024
    max_backlog_bytes: PositiveInt = 1024 * 1024
    max_name_length: PositiveInt = 40
    max_commands_per_game: PositiveInt = 100_000
    max_partners: PositiveInt = 7

    # What `rate_limits=off` lifts.
    rate_limits: bool = True
    commands_per_second: PositiveFloat = 100
    command_burst: PositiveInt = 300
    batch_commands_per_minute: PositiveInt = 30_000
    messages_per_minute: PositiveInt = 300
    reactions_per_minute: PositiveInt = 30
    room_reactions_per_minute: PositiveInt = 300
    solver_seconds_per_minute: PositiveFloat = 40
    address_requests_per_second: PositiveInt = 1000
    address_sessions_per_minute: PositiveInt = 200
    address_games_per_minute: PositiveInt = 600
    address_file_commands_per_minute: PositiveInt = 200_000
    address_sockets: PositiveInt = 1000
    address_solver_seconds_per_minute: PositiveFloat = 400

    @model_validator(mode="before")
    @classmethod
    def _without_quotes(cls, given: dict[str, object]) -> dict[str, object]:
        """Docker passes a line of `.env` on as it was typed, with any quotes around its value."""
        values = {
            name: _QUOTED.sub(r"\2", value) if isinstance(value, str) else value
            for name, value in given.items()
        }
        # Quotes with nothing between them leave the default, as an empty value does.
        return {name: value for name, value in values.items() if value or not given[name]}

    @field_validator("metrics_from")
    @classmethod
    def _networks(cls, text: str) -> str:
        read_networks(text)
        return text

    @field_validator("site_name", "access_code", "contact")
    @classmethod
    def _visible_text(cls, text: str) -> str:
        tidy = " ".join(text.split())
        if text and not (tidy and tidy.isprintable()):
            raise ValueError("use visible characters, in UTF-8")
        return tidy

    @field_validator("admin_token")
    @classmethod
    def _fits_a_header(cls, text: str) -> str:
        if text and not re.fullmatch("[!-~]+", text.strip()):
            raise ValueError("use Latin letters, digits and punctuation, with no spaces")
        if text and len(text.strip()) < _SHORTEST_ADMIN_TOKEN:
            raise ValueError(
                f"use at least {_SHORTEST_ADMIN_TOKEN} characters; `openssl rand -hex 24` makes one"
            )
        return text.strip()

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, text: str) -> str:
        if text == "UTC":  # listing the zones would slow every start
            return text
        # "localtime" is left out, since it could mean another zone on each node.
        zones = {zone.lower(): zone for zone in available_timezones() - {"localtime"}}
        if zone := zones.get(text.strip().lower()):
            return zone
        raise ValueError(f"{text!r} is not a time zone; give a name such as Europe/Moscow")

    @field_validator("base_path")
    @classmethod
    def _plain_path(cls, text: str) -> str:
        path = f"/{text.strip().strip('/')}".removesuffix("/")
        if not re.fullmatch(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*", path):
            raise ValueError("give a path such as /spider, in Latin letters, digits and . _ ~ -")
        return path
