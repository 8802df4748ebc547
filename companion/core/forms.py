"""How a game declares the shape of its moves, so that one reader serves every game."""

from typing import NamedTuple


class SeatSlot(NamedTuple):
    """A seat's number, or a player's name."""


class NumberSlot(NamedTuple):
    """A whole number, 0 or more. The rules judge its range."""


class WordSlot(NamedTuple):
    words: tuple[str, ...]


class WordsSlot(NamedTuple):
    """One or more of the words, kept as typed. The rules judge repeats."""

    words: tuple[str, ...]


Slot = SeatSlot | NumberSlot | WordSlot | WordsSlot | str


class Form(NamedTuple):
    """One shape of a move. A verb can have several.

    A verb is one word, or two if the first is `set`. A plain string among the slots is a word that
    must stand there, and becomes an argument like any other.
    """

    verb: str
    slots: tuple[Slot, ...] = ()
    seated: bool = True
