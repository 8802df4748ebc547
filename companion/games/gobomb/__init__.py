"""Go Bomb!, a game from For Fun Games."""

from companion.core.game import Game

GAME = Game(
    key="gobomb",
    title="Go Bomb!",
    package=__name__,
    players=range(2, 7),
    parts=(),
)
