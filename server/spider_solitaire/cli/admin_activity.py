"""`spider admin activity`: whether anybody plays, and whether the store is backed up."""

import json

from ..client import Activity, BackupStatus
from .terminal import inert, show

_HEADINGS = ("Players", "New", "Returning", "Games", "Wins")


def show_activity(activity: Activity, *, as_json: bool) -> None:
    if as_json:
        return show(json.dumps(activity.model_dump()))
    show(_row("Day", *_HEADINGS))
    for day in activity.days:
        new, returning = day.new_players, day.returning_players
        show(_row(day.day, new + returning, new, returning, day.games, day.wins))
    show(_backup_line(activity.backup))
    if activity.backup.failure:
        show(f"The latest try failed: {inert(activity.backup.failure)}")
    return None


def _row(day: str, *cells: object) -> str:
    return f"{day:10}" + "".join(f"{cell!s:>11}" for cell in cells)


def _backup_line(backup: BackupStatus) -> str:
    if not backup.automatic:
        return "This server makes no backups by itself."
    if backup.age_seconds is None:
        return "No backup has been made yet."
    hours, minutes = divmod(backup.age_seconds // 60, 60)
    return f"The last backup was made {hours} h {minutes} min ago."
