"""Search that works for any game, on one seat's view of it. Internal."""

EASY, STRONG = LEVELS = ("easy", "strong")
"""A stand-in's level, as a seat's `controller`."""
