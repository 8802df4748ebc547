"""Random inputs while the table's thread and the screen's each fall behind, as they do on a slow Pi."""

from collections import Counter
from random import Random

import pytest

from tests.slow.screen.monkey import poke

NEARLY_WON = ["1 set agents engineer general treasurer", "2 set agents strategist", "2 set wall 0"]
TABLES = {
    "race": lambda ui: ui.start("race", 3, NEARLY_WON),
    "gobomb": lambda ui: ui.start("gobomb", 3, explosions=1),
    "gobomb-count": lambda ui: ui.start("gobomb", 3, explosions=1, entry="count"),
}


@pytest.mark.parametrize("table", TABLES)
def test_nothing_breaks_and_the_screen_catches_up(ui, monkeypatch, table):
    dice = Random(table)
    for _game in range(3):
        TABLES[table](ui)
        for _input in range(25):
            with monkeypatch.context() as behind:
                if dice.random() < 0.55:
                    behind.setattr(ui.engine.worker, "run_due", lambda: None)
                if dice.random() < 0.4:
                    behind.setattr(ui.app, "read_inbox", lambda: None)
                poke(ui, dice, Counter())
        ui.settle()
        shown, now = ui.screen.board.view if ui.where == "table" else ui.app.view.game, ui.game
        assert (shown and shown.revision) == (now and now.revision)
