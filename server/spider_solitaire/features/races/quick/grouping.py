"""Decides who races whom, from their ratings alone."""

from collections.abc import Mapping, Sequence
from statistics import fmean

ROOM_SIZE = 4


def group(rooms: Sequence[Sequence[float]], askers: Mapping[str, float]) -> list[list[str]]:
    """Who joins each of the open rooms, in their order, followed by the groups for new rooms.

    `rooms` holds the ratings of those who already wait in each. Their free seats are filled first,
    each by the nearest in rating, because company matters more than a close match.
    """
    left = dict(askers)
    joining: list[list[str]] = [[] for _ in rooms]
    distances = sorted(
        (abs(rating - fmean(room)), index, asker)
        for index, room in enumerate(rooms)
        if len(room) < ROOM_SIZE
        for asker, rating in askers.items()
    )
    for _, index, asker in distances:
        if asker in left and len(rooms[index]) + len(joining[index]) < ROOM_SIZE:
            joining[index].append(asker)
            del left[asker]

    # The rest are cut into groups of even size, so that five make three and two, not four and one.
    in_order = sorted(left, key=left.__getitem__)
    count = -(-len(in_order) // ROOM_SIZE)
    ends = [len(in_order) * number // count for number in range(1, count + 1)]
    return joining + [in_order[start:end] for start, end in zip([0, *ends], ends, strict=False)]
