"""The table of Go Bomb! on screen."""

from companion.games.gobomb.screen.board import GoBombBoard
from companion.ui.base_app import BaseApp
from companion.ui.boards.board import Board
from companion.ui.widgets.layouts import load_layout


def make_board(app: BaseApp) -> Board:
    load_layout("gobomb")
    return GoBombBoard(app)
