"""Positions of Go Bomb! in one line."""

from companion.core.move import Move
from companion.games.gobomb import GAME

PLAYERS = ("Ana", "Bo", "Cy", "Dai", "Eli", "Fay")
NAMES = dict(enumerate(PLAYERS, 1))
DECK = ("left1", "left2", "right1", "burn2", "copy")


def setup_of(players=3, **house):
    return GAME.setup(PLAYERS[:players], {name.replace("_", "-"): value for name, value in house.items()})


def moves_of(script):
    return [Move.from_spelling(move) for move in script.split(",") if move.strip()]


def after(script="", players=3, **house):
    position = GAME.opening(setup_of(players, **house))
    for move in moves_of(script):
        position = position.after(GAME.rules, move)
    return position
