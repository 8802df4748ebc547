"""Race to the Boom on the screen."""

from companion.games.race.screen.board import RaceBoard
from companion.ui.base_app import BaseApp
from companion.ui.boards.board import Board
from companion.ui.widgets.layouts import load_layout


def make_board(app: BaseApp) -> Board:
    load_layout("race")
    return RaceBoard(app)
