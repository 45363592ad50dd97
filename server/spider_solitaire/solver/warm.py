"""`python -m spider_solitaire.solver.warm` compiles every kernel into the cache on disk."""

from spider_solitaire.solver import planner
from spider_solitaire.solver.jit import CACHE
from spider_solitaire.solver.search import warm_up


def main() -> int:
    if CACHE is None:
        return 1
    warm_up()
    planner.warm_up()
    print(f"The kernels are cached in {CACHE}")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
