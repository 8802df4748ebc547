"""Positions of Race to the Boom, each written as one line."""

from importlib.resources import files

from companion.core.rules import Move
from companion.games.race import GAME, rules

PLAYERS = ("Ana", "Bo", "Cy", "Dai")
NAMES = dict(enumerate(PLAYERS, 1))
DEFENCELESS = "2 set wall 0; 2 set agents general treasurer"


def moves(line):
    return [Move.from_spelling(spelling) for spelling in line.split(";") if spelling.strip()]


def after(line="", players=4, house=None):
    position = GAME.opening(GAME.setup(PLAYERS[:players], house))
    for move in moves(line):
        position = position.after(rules, move)
    return position


def example_game():
    record = (files(GAME.package) / "examples/race.txt").read_text(encoding="utf-8")
    return after(record.split("\n\n")[1].replace("\n", ";"), house={"start-gold": 20, "funds": 4})
