"""The table of Go Bomb! on screen."""

from companion.games.gobomb.screen.board import GoBombBoard
from companion.ui.board import Board
from companion.ui.layouts import load_layout


def make_board() -> Board:
    load_layout("gobomb")
    return GoBombBoard()
