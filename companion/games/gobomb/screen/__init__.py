"""The table of Go Bomb! on screen."""

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards.board import Board
from companion.clients.screen.widgets.layouts import load_layout
from companion.games.gobomb.screen.board import GoBombBoard


def make_board(app: BaseApp) -> Board:
    load_layout("boards/gobomb")
    return GoBombBoard(app)
