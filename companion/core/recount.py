"""What has been played, in words that the screen and the commands share."""

from companion.core.game import Game
from companion.core.language import _, ngettext
from companion.core.position import AnyPosition
from companion.core.setup import Names


def recount(game: Game, position: AnyPosition, names: Names) -> list[str]:
    """Words the last move and what it did. An outcome that only repeats the move is left out."""
    if position.move is None:
        return []
    move = game.words.move(position.move, names)
    return [move, *(line for line in game.words.outcome(position, names) if line != f"{move}.")]


def length_words(moves: int, seconds: float = 0) -> str:
    """Words a game's length. One that was imported has no clock time.

    >>> length_words(1), length_words(90, 1260)
    ('1 move', '90 moves in 21 min')
    """
    counted = ngettext("{count} move", "{count} moves", moves).format(count=moves)
    if seconds < 30:
        return counted
    return _("{moves} in {minutes} min").format(moves=counted, minutes=max(round(seconds / 60), 1))
