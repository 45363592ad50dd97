"""Open reports. A subject is the id of a player, of a game with a result or of a tournament."""

from typing import Literal, NamedTuple

from ...games.public_lists import Subjects, Title
from ...players.bans import require_not_banned
from ...protocol.errors import Refusal
from ...protocol.moderation import NewReport
from ...runtime.identifiers import is_id
from ...runtime.wallclock import now_ms
from ...storage.sql import Bookmark, Sql
from . import queries

_MOST_OPEN_PER_REPORTER = 50


class Subject(NamedTuple):
    """A name, a result or a title, with all its open reports."""

    id: str
    player_id: str
    game_id: str | None
    name: str
    reporters: int
    reported_at: int

    @property
    def kind(self) -> Literal["name", "result", "title"]:
        return "result" if self.game_id else "name" if self.id == self.player_id else "title"


def require_result(sql: Sql, subjects: Subjects, game_id: str) -> None:
    if not subjects.has_result(sql, game_id):
        raise Refusal("not_found", "This game has no result on a leaderboard.")


def require_title(sql: Sql, subjects: Subjects, tournament_id: str) -> Title:
    titles = subjects.titles.get("tournament")
    if titles and is_id(tournament_id) and (title := titles.title_of(sql, tournament_id)):
        return title
    raise Refusal("not_found", "There is no such tournament. It may have been deleted.")


def add(sql: Sql, subjects: Subjects, report: NewReport, reporter_id: str) -> None:
    """Each player counts once for a subject."""
    require_not_banned(sql, reporter_id)
    game = None if report.game_id is None else queries.game(sql, report.game_id)
    title = require_title(sql, subjects, report.tournament_id) if report.tournament_id else None
    about_id = game.owner_id if game else title.host_id if title else report.player_id
    player = queries.player(sql, about_id or "")
    if game:
        require_result(sql, subjects, game.id)
    if player.id == reporter_id:
        raise Refusal("invalid", "You cannot report yourself.")
    name = title.text if title else player.name
    if player.banned or (game and game.struck) or name is None:
        return  # it is out of view already
    subject_id = report.game_id or report.tournament_id or player.id
    [(others,)] = sql.rows(
        "SELECT count(*) FROM reports WHERE reporter_id = ? AND subject_id <> ?",
        *(reporter_id, subject_id),
    )
    if others >= _MOST_OPEN_PER_REPORTER:
        detail = f"{_MOST_OPEN_PER_REPORTER} reports of yours are waiting for a moderator already."
        raise Refusal("too_large", detail)
    sql.execute(
        "INSERT INTO reports (subject_id, reporter_id, player_id, game_id, name, created_at)"
        " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (subject_id, reporter_id)"
        " DO UPDATE SET name = excluded.name, created_at = excluded.created_at",
        *(subject_id, reporter_id, player.id, report.game_id, name, now_ms()),
    )


def open_subjects(sql: Sql, below: Bookmark, limit: int) -> list[Subject]:
    rows = sql.rows(
        "SELECT subject_id, player_id, game_id, name, reporters, created_at FROM"
        " (SELECT *, count(*) OVER (PARTITION BY subject_id) AS reporters,"
        "  row_number() OVER (PARTITION BY subject_id ORDER BY created_at DESC) AS age"
        "  FROM reports) AS counted"
        " WHERE age = 1 AND (created_at, subject_id) < (?, ?)"
        " ORDER BY created_at DESC, subject_id DESC LIMIT ?",
        *(*below, limit),
    )
    return [Subject(*row) for row in rows]


def close(sql: Sql, subject_id: str) -> tuple[str, str | None] | None:
    """The player and the game that the reports were about, if there were any."""
    query = "SELECT player_id, game_id FROM reports WHERE subject_id = ? LIMIT 1"
    about = sql.row(query, subject_id)
    is_closed = sql.execute("DELETE FROM reports WHERE subject_id = ?", subject_id)
    return (about[0], about[1]) if about and is_closed else None


def close_all_about(sql: Sql, player_id: str) -> None:
    """And those that they made, which may be why they are banned."""
    sql.execute("DELETE FROM reports WHERE player_id = ? OR reporter_id = ?", player_id, player_id)


def merge(sql: Sql, source: str, target: str) -> None:
    """Results and titles go with their reports. The name of `source` goes away, and so do its."""
    sql.execute(
        "UPDATE reports SET player_id = ? WHERE player_id = ? AND subject_id <> player_id",
        *(target, source),
    )
    sql.execute(
        "UPDATE reports SET reporter_id = ? WHERE reporter_id = ?"
        " AND subject_id NOT IN (SELECT subject_id FROM reports WHERE reporter_id = ?)",
        *(target, source, target),
    )
    sql.execute("DELETE FROM reports WHERE player_id = ? AND reporter_id = ?", target, target)
