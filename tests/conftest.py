import gc
import os
import sys
from collections import Counter
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support", "tests.roles")
# The tests start many processes, and without cached bytecode each start takes twice as long.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# At the usual threshold, looking for cyclic garbage is a tenth of a test process's work.
gc.set_threshold(100_000)

from spider_solitaire.players import queries as player_queries  # noqa: E402
from spider_solitaire.storage import open_store  # noqa: E402
from tests.support.cluster import cluster  # noqa: E402
from tests.support.postgres import Postgres, find_binaries  # noqa: E402
from tests.support.programs import missing  # noqa: E402
from tests.support.rows import NOW  # noqa: E402
from tests.support.scheduling import Scheduling, place_in_the_queue  # noqa: E402
from tests.support.scratch import keep_scratch_files_in_memory  # noqa: E402
from tests.support.server import WITH_SOLVER, Server, await_solver  # noqa: E402
from tests.support.time_travel import TravellingServer  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
Server.may_fork = sys.platform == "linux"
if sys.platform == "linux":
    keep_scratch_files_in_memory()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # Of several tests with one id, parallel workers silently run only the first.
    if twins := [name for name, count in Counter(t.nodeid for t in items).items() if count > 1]:
        raise pytest.UsageError(f"tests share an id: {twins}")
    # `make test` takes one path through each feature's pages. The others follow in `.ci/run`.
    for test in items:
        is_of_pages = test.nodeid.startswith(("tests/e2e/app/", "tests/e2e/features/"))
        if is_of_pages and not test.get_closest_marker("main_path"):
            test.add_marker(pytest.mark.slow)
    items.sort(key=place_in_the_queue)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    # The slow tests of one folder are too many for one worker.
    return Scheduling(config, log) if config.option.markexpr == "not slow" else None


def pytest_collection_finish():
    gc.freeze()  # The tests and their modules stay to the end, so no collection need walk them.


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by many tests: no solver and no rate limits."""
    with Server(tmp_path_factory.mktemp("server") / "spider.sqlite3") as running:
        yield running


@pytest.fixture(scope="session")
def solver_server(tmp_path_factory):
    """Shared too, with a solver that is ready, a short countdown and quick computers."""
    store = tmp_path_factory.mktemp("solver-server") / "spider.sqlite3"
    with Server(store, **WITH_SOLVER) as running:
        await_solver(running)
        yield running


@pytest.fixture(scope="session")
def travelling_server(tmp_path_factory):
    """Like `solver_server`, with `travel(milliseconds)`. Each test starts from where it is."""
    store = tmp_path_factory.mktemp("travelling-server") / "spider.sqlite3"
    with TravellingServer(store, **WITH_SOLVER) as running:
        await_solver(running)
        yield running


@pytest.fixture
def start_server(tmp_path):
    """Starts a server of the test's own, with the given settings."""
    with ExitStack() as servers:
        yield lambda store=tmp_path / "spider.sqlite3", **settings: servers.enter_context(
            Server(store, **settings)
        )


@pytest.fixture(scope="session")
def postgres():
    if find_binaries() is None:
        missing("PostgreSQL")
    # No test cuts the power, and flushing is most of the cost of a new database.
    with Postgres("-c fsync=off") as running:
        yield running


@pytest.fixture(scope="session")
def two_nodes(postgres):
    """Shared by tests that stop neither. Like `server`, they have no solver and no rate limits."""
    with cluster(postgres) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def store_location(request, tmp_path):
    """An empty store of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "spider.sqlite3")
    postgres = request.getfixturevalue("postgres")
    return postgres.new_store() if "store" in request.fixturenames else postgres.new_database()


@pytest.fixture
async def store(store_location):
    """Every test that asks for it runs on SQLite and on PostgreSQL."""
    opened = open_store(store_location)
    yield opened
    await opened.close()


@pytest.fixture
def sql(store):
    """A connection to `store`, which holds the players "ann" and "bob"."""
    with closing(store.connect()) as connection:
        for name in ("ann", "bob"):
            player = player_queries.PlayerRow(name, name, False, NOW, NOW)
            player_queries.create(connection, player, f"{name}'s hash")
        yield connection


@pytest.fixture
def owner(server):
    return server.player(name="Ann")


@pytest.fixture
def game(owner):
    """The id of a new game of `owner`'s."""
    return owner.new_game()
