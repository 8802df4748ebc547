"""Race to the Boom, a game by Christopher Pioli."""

from companion.core.game import Game

GAME = Game(
    key="race",
    title="Race to the Boom",
    package=__name__,
    players=range(2, 5),
    parts=(),
)
