"""The order of the tests, and which of them go to one worker."""

from xdist.scheduler import LoadFileScheduling

# Long files go early, so that the workers finish together. The solver runs at a low priority, so
# the tests that run beside the browsers are those that seldom wait for it.
_ORDER = (
    "tests/e2e/",
    "tests/cluster/",
    "tests/operations/",
    "tests/storage/",
    "tests/games/",
    "tests/features/races/",
    "tests/results/",
    "tests/transport/reference/",
    "tests/solver/planner/",
    "tests/client/",
    "tests/roles/",
    "tests/features/",
    "tests/solver/",
    "tests/rules/",
    "tests/runtime/",
    "tests/test_packaging.py",
    "tests/transport/",
)
# Of these groups, a test belongs to the first that matches.
_GROUPS = (
    # These share a browser and its servers, or the planner's games.
    ("tests/e2e/app/", "tests/e2e/features/"),
    ("tests/e2e/",),
    ("tests/solver/planner/",),
    # These mostly wait, so both cores would be idle if every worker ran them at once.
    ("tests/features/races/",),
    ("tests/client/",),
)


def place_in_the_queue(test):
    places = (place for place, path in enumerate(_ORDER) if test.nodeid.startswith(path))
    return next(places, len(_ORDER))


class Scheduling(LoadFileScheduling):
    """Gives a worker a whole group at a time, or else a whole file."""

    def _split_scope(self, nodeid):
        groups = (paths[0] for paths in _GROUPS if nodeid.startswith(paths))
        return next(groups, None) or super()._split_scope(nodeid)
