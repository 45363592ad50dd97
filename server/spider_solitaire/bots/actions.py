"""A number for every move and for the deal."""

from ..rules import COLUMN_COUNT, DEAL, SET_SIZE, Move, Step

LONGEST_RUN = SET_SIZE - 1  # a whole set goes home by itself
_COLUMNS = range(COLUMN_COUNT)

STEPS: tuple[Step, ...] = (
    *(
        Move(source, target, count)
        for source in _COLUMNS
        for target in _COLUMNS
        for count in range(1, LONGEST_RUN + 1)
    ),
    DEAL,
)
NUMBER_OF = {step: number for number, step in enumerate(STEPS)}
