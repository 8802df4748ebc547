"""An evening of games leaves nothing behind. `make bench` plays 200, and weighs the memory too."""

import threading
from collections import Counter

from companion.engine.commands import PutAside
from companion.games import GAMES
from tests.benchmarks.speed.scenes import PLAYERS, whole_game
from tests.slow.screen.leftovers import living_widgets


def play_each_game(ui, games):
    for key, moves in games.items():
        ui.start(key, len(PLAYERS), moves[:-6])
        ui.play(*moves[-6:])
        assert ui.where == "result"
        ui.send(PutAside())
        ui.rest()
        assert ui.where == "home"


def alive():
    return Counter(type(widget).__name__ for widget in living_widgets()), set(threading.enumerate())


def test_games_leave_no_widgets_or_threads_behind(ui):
    games = {key: list(map(str, whole_game(game, seed=1))) for key, game in GAMES.items()}
    play_each_game(ui, games)
    widgets, threads = alive()
    for _ in range(2):
        play_each_game(ui, games)
    widgets_later, threads_later = alive()
    assert widgets_later - widgets == Counter()
    assert threads_later <= threads
