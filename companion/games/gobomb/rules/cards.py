"""The action cards, and what a row of them does."""

from typing import NamedTuple


class Effect(NamedTuple):
    """`steps` counts players to the left, so a move to the right is negative."""

    steps: int = 0
    burns: int = 0


COPY = "copy"
FUSE = "fuse"
EFFECTS = {
    "left1": Effect(steps=1),
    "left2": Effect(steps=2),
    "right1": Effect(steps=-1),
    "right2": Effect(steps=-2),
    "burn1": Effect(burns=1),
    "burn2": Effect(burns=2),
    COPY: Effect(),
    FUSE: Effect(burns=1),
}

CARDS = ("left1", "left2", "right1", "right2", "burn1", "burn2", COPY)
USUAL_CARDS = tuple(card for card in CARDS if card != "right2")
"""What is offered when nobody has said which five cards the box holds."""
LIKELY_HAND = tuple(card for card in USUAL_CARDS if card != "burn1")
HAND_SIZE = 5


def acting(row: tuple[str, ...], copy_rule: str) -> tuple[str, ...]:
    """What each card of a whole row acts as. A copy with nothing to copy stays a copy.

    >>> acting(("copy", "left1", "burn2", "copy"), "first")
    ('left1', 'left1', 'burn2', 'left1')
    >>> acting(("copy", "left1", "burn2", "copy"), "previous")
    ('fuse', 'left1', 'burn2', 'burn2')
    """
    if COPY not in row:
        return row
    if copy_rule == "first":
        model = next((card for card in row if card != COPY), COPY)
        return tuple(model if card == COPY else card for card in row)
    acts = [FUSE]
    for card in row:
        acts.append(acts[-1] if card == COPY else card)
    return tuple(acts[1:])


def neighbour(ring: tuple[int, ...], seat: int, steps: int = 1) -> int:
    """The seat that many players to the left, among the seats of `ring`.

    >>> neighbour((1, 3, 4), 1), neighbour((1, 3, 4), 1, -1)
    (3, 4)
    """
    return ring[(ring.index(seat) + steps) % len(ring)]


def resolve(
    row: tuple[str, ...], copy_rule: str, ring: tuple[int, ...], boomy: int, timer: int
) -> tuple[int, int]:
    """Who holds Boomy after the fuse and a whole row, the holder's card first, and the timer.

    >>> resolve(("left1", "left2", "burn2", "right1"), "first", (1, 2, 3, 4), boomy=1, timer=5)
    (3, 2)
    """
    steps, burns = EFFECTS[FUSE]
    for card in acting(row, copy_rule):
        effect = EFFECTS[card]
        steps += effect.steps
        burns += effect.burns
    return neighbour(ring, boomy, steps), max(0, timer - burns)
