"""Last Straw: a third game, known only to the tests, that shows what a game gets without asking."""

from companion.core.game import Game

GAME = Game(key="straws", title="Last Straw", package=__name__, players=range(2, 4))
