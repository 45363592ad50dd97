"""What happens to races, for `Bus.subscribe`."""

from typing import NamedTuple


class RaceChanged(NamedTuple):
    """A race's document has a new revision, or one of its boards has finished."""

    race_id: str
