"""The tables of results."""

from pathlib import Path
from typing import NamedTuple, TypeAlias

from .chart import Bars, Curve, draw, number
from .contenders import BoardgameIo, Colyseus, Floor, PlainSpider, ReleasedSpider, Spider
from .traffic import Figures

# By scenario, then by server.
Results: TypeAlias = dict[str, dict[str, Figures]]

_VARIANTS = [PlainSpider.name, ReleasedSpider.name]
_COLUMNS = [Spider.name, *_VARIANTS, Colyseus.name, BoardgameIo.name, Floor.name]


class Row(NamedTuple):
    title: str
    scenario: str
    figure: str

    def values(self, results: Results) -> dict[str, float]:
        servers = results.get(self.scenario, {})
        return {name: servers[name][self.figure] for name in _COLUMNS if servers.get(name)}


FRAME = Row("CPU a frame, 1,000 watchers (µs)", "fanout", "cpu_us")
MOVE = Row("CPU a move, 200 games flat out (µs)", "moves", "cpu_us")
BATCH = Row("CPU a command, Spider's in batches of 100 (µs)", "batches", "cpu_us")
ACK = Row("Acknowledgement p50, 1,000 moves a second (ms)", "latency", "p50_ms")
CROWD = Row("Diff to 10,000 watchers, p99 (ms)", "crowd", "p99_ms")
SOCKET = Row("Memory of an idle socket (KiB)", "sockets", "kib")
_ROWS = [
    FRAME,
    Row("Size of that frame (bytes)", "fanout", "diff_bytes"),
    MOVE,
    Row("Moves a second, flat out", "moves", "per_second"),
    BATCH,
    Row("CPU a move, 1,000 moves a second (µs)", "latency", "cpu_us"),
    ACK,
    Row("Acknowledgement p99, 1,000 moves a second (ms)", "latency", "p99_ms"),
    Row("Acknowledgement, the slowest (ms)", "latency", "max_ms"),
    Row("Diff to 10,000 watchers, p50 (ms)", "crowd", "p50_ms"),
    CROWD,
    Row("Diff to their player, p99 (ms)", "crowd", "player_p99_ms"),
    SOCKET,
]


_RATIOS = [
    ("CPU a move ÷ boardgame.io's", MOVE, BoardgameIo.name),
    ("CPU a move ÷ the last release's", MOVE, ReleasedSpider.name),
    ("CPU a frame ÷ the last release's", FRAME, ReleasedSpider.name),
    ("CPU a command in a batch ÷ Colyseus's move", BATCH, Colyseus.name),
    ("CPU a frame ÷ Colyseus's", FRAME, Colyseus.name),
    ("CPU a frame ÷ the floor's", FRAME, Floor.name),
]
_SPIDER_ALONE = [
    Row("Acknowledgement p99 while the solver is busy (ms)", "solving", "p99_ms"),
    Row("Acknowledgement p99 while the longest game loads (ms)", "long-game", "p99_ms"),
    Row("Loading that game (s)", "long-game", "load_seconds"),
    Row("Memory of a live game of 200 commands (KiB)", "games", "kib"),
    Row("Memory's drift over the soak (%)", "soak", "drift_percent"),
]


def write_report(results: Results, folder: Path) -> str:
    """Write report.md and chart.svg, and return the former."""
    report = "\n".join(table(results) for table in (_comparison, _ratios, _alone, _growth))
    (folder / "report.md").write_text(report)
    panels: list[Bars | Curve] = [
        Bars(row.title, {k: v for k, v in row.values(results).items() if k not in _VARIANTS})
        for row in (FRAME, MOVE, ACK, CROWD, SOCKET)
        if row.values(results)
    ]
    if soak := results.get("soak", {}).get(Spider.name):
        samples = {int(k.removeprefix("mib_at_")) / 60: v for k, v in soak.items() if "_at_" in k}
        panels.append(Curve("Spider's memory under churn (MiB, by minute)", samples))
    (folder / "chart.svg").write_text(draw(panels, ours=Spider.name))
    return report


def _comparison(results: Results) -> str:
    lines = [["", *_COLUMNS], ["---", *["--:"] * len(_COLUMNS)]]
    for row in _ROWS:
        if values := row.values(results):
            lines.append([row.title, *(number(values[c]) if c in values else "" for c in _COLUMNS)])
    return _table(lines)


def _ratios(results: Results) -> str:
    lines = [["Spider against", ""], ["---", "--:"]]
    for title, row, rival in _RATIOS:
        if {Spider.name, rival} <= (values := row.values(results)).keys():
            lines.append([title, f"{values[Spider.name] / values[rival]:.2f}"])
    return _table(lines)


def _alone(results: Results) -> str:
    lines = [["Spider alone", ""], ["---", "--:"]]
    for row in _SPIDER_ALONE:
        lines += [[row.title, number(value)] for value in row.values(results).values()]
    return _table(lines)


def _growth(results: Results) -> str:
    lines = [["CPU with ten times the data", "Times"], ["---", "--:"]]
    for work, ratio in results.get("store", {}).get(Spider.name, {}).items():
        lines.append([work.capitalize(), f"{ratio:.2f}"])
    return _table(lines)


def _table(lines: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
