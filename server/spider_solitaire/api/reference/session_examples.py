"""Examples for the routes about sessions, recovery keys and devices."""

from typing import Any

from .examples import EXAMPLES

_KEY = "7K2M-Q9XD-41TB-HV6R-0ZNC-8WEP"
_PLAYER, _NOW = EXAMPLES["Player"], EXAMPLES["Transfer"]["now"]
_PHONE = {"name": "Firefox, Android", "current": True, "created_at": _NOW, "seen_at": _NOW}

SESSION_EXAMPLES: dict[str, Any] = {
    "CurrentSession": {"player": _PLAYER, "created": False, "ended": False},
    "SignInSecret": {"recovery": _KEY},
    "SignInPreview": {"player": _PLAYER, "can_merge": False},
    "RecoveryKey": {"key": _KEY},
    "Devices": {"items": [_PHONE], "total": 1, "has_recovery_key": True},
}
