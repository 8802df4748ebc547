"""Moves in the making, on a player's button."""

from typing import NamedTuple


class Highlight(NamedTuple):
    """The card that a hold would play or reveal."""

    card: str


class Count(NamedTuple):
    """A round being counted: who has Boomy, what is left of the timer, and when the last press came."""

    seat: int
    timer: int
    pressed_at: float
