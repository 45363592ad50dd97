from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.e2e.features.looks", "tests.e2e.features.tournaments.steps")

from tests.support.server import WITH_SOLVER, await_solver  # noqa: E402
from tests.support.time_travel import TravellingServer  # noqa: E402


@pytest.fixture(scope="package")
def arena(tmp_path_factory):
    """A server with a solver, whose countdowns and days end only when a test moves its clock."""
    store = tmp_path_factory.mktemp("arena") / "spider.sqlite3"
    settings = WITH_SOLVER | {"race_countdown_seconds": 300, "computer_speed": 2}
    with TravellingServer(store, **settings) as running:
        await_solver(running)
        yield running


@pytest.fixture
def new_tab(new_tab):
    def open_tab(*arguments, **options):
        tab = new_tab(*arguments, **options)
        tab.page.add_init_script(path=Path(__file__).with_name("heard.js"))
        return tab

    return open_tab
