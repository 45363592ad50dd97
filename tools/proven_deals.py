"""Write the proven deals that ship with the package: `uv run python -m tools.proven_deals`."""

from collections import defaultdict
from pathlib import Path

from tqdm import tqdm

from spider_solitaire.games.starting import deal_pool
from spider_solitaire.rules import SUIT_COUNTS
from spider_solitaire.solver.deals import try_deal

PER_GRADE = 300
TARGET = Path(deal_pool.__file__).with_name("proven_deals.txt")
HEADING = "# Written by tools/proven_deals.py. Each line: suits, grade, and deal numbers."


def lines() -> list[str]:
    found: defaultdict[tuple[int, str], set[int]] = defaultdict(set)
    grades = [(suits, grade) for suits in SUIT_COUNTS for grade in deal_pool.DIFFICULTIES]
    with tqdm(total=PER_GRADE * len(grades)) as progress:
        for suits, grade in grades:
            while len(found[suits, grade]) < PER_GRADE:
                deal = try_deal(suits, None, secret=False)
                if deal and deal.number and len(found[suits, deal.difficulty]) < PER_GRADE:
                    found[suits, deal.difficulty].add(deal.number)
                    progress.update()
    return [" ".join(map(str, [*grade, *sorted(found[grade])])) for grade in grades]


if __name__ == "__main__":
    TARGET.write_text("\n".join([HEADING, *lines(), ""]), encoding="ascii")
