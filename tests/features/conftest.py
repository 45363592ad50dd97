import pytest

from tests.support.cluster import cluster
from tests.support.server import WITH_SOLVER, await_solver


@pytest.fixture(scope="module")
def nodes(postgres):
    """Two nodes with solvers, for one file alone, so its last test may kill one."""
    with cluster(postgres, **WITH_SOLVER | {"ready_deals": 0, "computer_speed": 20}) as running:
        for node in running:
            await_solver(node)
        yield running
