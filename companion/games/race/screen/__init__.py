"""Race to the Boom on the screen."""

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards.board import Board
from companion.clients.screen.widgets.layouts import load_layout
from companion.games.race.screen.board import RaceBoard


def make_board(app: BaseApp) -> Board:
    load_layout("boards/race")
    return RaceBoard(app)
