"""Positions of Go Bomb! in one line."""

from companion.core.parts.secrets import Audience
from companion.core.parts.view import Scene
from companion.core.rules import Move, Position
from companion.games.gobomb import GAME, pieces, secrets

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


def veiled(position, audience=Audience()):  # noqa: B008
    state, events = secrets.visible(position, audience)
    return Position(state, position.move, events, position.before and veiled(position.before, audience))


def scene(position, seat=None, *, waiting=False, **given):
    """What the game is told for that viewer. With `waiting`, its own wait still stands."""
    made = Scene(veiled(position, Audience(seat)), NAMES, seat, **given)
    return made._replace(wait=pieces.wait(made)) if waiting else made
