"""The typed protocols of a game's optional parts, each with a function that finds it. Internal."""

from typing import TypeVar

Part = TypeVar("Part")


def needed(part: Part | None) -> Part:
    """Returns a part that the caller knows the game to have."""
    if part is None:
        raise LookupError("the game lacks a part that is needed here")
    return part
