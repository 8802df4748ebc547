"""The buttons' clockwise order, learnt from presses."""

from collections.abc import Sequence

from companion.storage.model import Seat


def new_order(pressed: Sequence[int], old: Sequence[int]) -> tuple[int, ...]:
    """Puts the pressed buttons first, and the others after them.

    >>> new_order([3, 1], (1, 2, 3, 4, 5, 6))
    (3, 1, 2, 4, 5, 6)
    """
    return (*pressed, *(button for button in old if button not in pressed))


def rebuttoned(seats: Sequence[Seat], pressed: Sequence[int], order: Sequence[int]) -> tuple[Seat, ...]:
    """Gives the seats with their buttons running clockwise, as few as possible having changed.

    One press for each seat says which buttons are in use. Otherwise the same ones stay in use.
    """
    held = [seat.button for seat in seats if seat.button in order]
    ring = list(pressed) if len(pressed) == len(held) else [button for button in order if button in held]
    turns = [ring[start:] + ring[:start] for start in range(len(ring))]
    best = max(turns, key=lambda turn: sum(a == b for a, b in zip(turn, held, strict=False)), default=[])
    given = dict(zip(held, best, strict=False))
    return tuple(seat._replace(button=given.get(seat.button, seat.button)) for seat in seats)
