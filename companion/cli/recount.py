"""A move in words, as `replay` and the text table both print it."""

from companion.core.game import Game
from companion.core.position import AnyPosition
from companion.core.setup import Names


def recount(game: Game, position: AnyPosition, names: Names) -> list[str]:
    """The last move and what it did. An outcome that only repeats the move is left out."""
    if position.move is None:
        return []
    move = game.words.move(position.move, names)
    return [move, *(line for line in game.words.outcome(position, names) if line != f"{move}.")]
