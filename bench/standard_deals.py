"""Play the built-in bots on the standard deals, and rewrite their table in the docs.

    uv run python -m bench.standard_deals [BOT ...]

Given bots, it plays only those, and keeps the other rows.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean

from spider_solitaire.bots.significance import wilson_interval
from spider_solitaire.rules import SUIT_COUNTS

GUIDE = Path(__file__).parent.parent / "docs/internals/hints.md"
BOTS = ("random", "easy", "medium", "hard", "planner")


def result(bot, suits):
    command = [sys.executable, "-m", "spider_solitaire", "eval", bot, "--suits", str(suits)]
    output = subprocess.check_output([*command, "--json"])
    deals = list(map(json.loads, output.splitlines()))
    if any("error" in deal for deal in deals):
        sys.exit(f"{bot} failed on a deal, so its row is left as it was.")
    wins, sets = sum(deal["won"] for deal in deals), mean(deal["sets"] for deal in deals)
    low, high = wilson_interval(wins, len(deals))
    return f"{wins / len(deals):.1%} ({100 * low:.0f} to {100 * high:.0f}), {sets:.2f}"


def main():
    bots = sys.argv[1:] or BOTS
    if not set(bots) <= set(BOTS):
        sys.exit(f"The table's bots are {', '.join(BOTS)}.")
    for bot in bots:
        row = f"| `{bot}` | {' | '.join(result(bot, suits) for suits in SUIT_COUNTS)} |"
        guide, rows = re.subn(rf"(?m)^\| `{bot}` \|.*", row, GUIDE.read_text(encoding="utf-8"))
        if rows != 1:
            sys.exit(f"{GUIDE} must have one row for {bot}, to be replaced by:\n{row}")
        GUIDE.write_text(guide, encoding="utf-8")
        print(row, flush=True)


if __name__ == "__main__":
    main()
