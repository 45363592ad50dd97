"""Schema 2: how many daily wins fall in each span of time, so that a place is a short sum.

Triggers keep the counts, because attempts also go by cascade. Spans of each width divide those of
the width before it, and are numbered from zero.
"""

from ..sql import Sql

SPAN_WIDTHS_MS = (65_536, 1024, 16)

SCHEMA = """
CREATE TABLE daily_win_counts (
    day TEXT NOT NULL,
    suits INTEGER NOT NULL,
    bot BOOLEAN NOT NULL,
    hinted BOOLEAN NOT NULL,
    width INTEGER NOT NULL,
    span BIGINT NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (day, suits, bot, width, hinted, span)
) {clustered}
"""

_INSERT = "INSERT INTO daily_win_counts (day, suits, bot, hinted, width, span, wins)"


def count_wins(sql: Sql) -> None:
    for width in SPAN_WIDTHS_MS:
        sql.execute(
            f"{_INSERT} SELECT day, suits, bot, hinted, {width}, time_ms / {width}, count(*)"
            " FROM daily_attempts WHERE time_ms IS NOT NULL"
            f" GROUP BY day, suits, bot, hinted, time_ms / {width}"
        )
    change = "UPDATE OF day, suits, bot, hinted, hidden, time_ms"
    for name, event, row, step in (
        ("daily_win_added", "INSERT", "NEW", 1),
        ("daily_win_changed_to", change, "NEW", 1),
        ("daily_win_changed_from", change, "OLD", -1),
        ("daily_win_removed", "DELETE", "OLD", -1),
    ):
        board = f"{row}.day, {row}.suits, {row}.bot, {row}.hinted"
        spans = [f"({board}, {width}, {row}.time_ms / {width}, {step})" for width in SPAN_WIDTHS_MS]
        sql.create_trigger(
            name,
            f"{event} ON daily_attempts",
            f"{row}.time_ms IS NOT NULL AND NOT {row}.hidden",
            f"{_INSERT} VALUES {', '.join(spans)}"
            " ON CONFLICT (day, suits, bot, width, hinted, span)"
            " DO UPDATE SET wins = daily_win_counts.wins + excluded.wins",
        )
