"""Race to the Boom on the screen."""

from companion.games.race.screen.board import RaceBoard
from companion.ui.board import Board
from companion.ui.layouts import load_layout


def make_board() -> Board:
    load_layout("race")
    return RaceBoard()
