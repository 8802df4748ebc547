"""Random taps and presses, with a restart on the same data after each 700."""

from collections import Counter
from itertools import cycle
from random import Random

import pytest

from companion.clients.phones.phones import Phones
from companion.clients.screen import screens
from companion.clients.screen.widgets.key import Tappable
from companion.system import service
from tests.slow.screen.driver import Driver
from tests.slow.screen.machine import finish_background
from tests.slow.screen.monkey import WAYS_OUT, poke
from tests.slow.screen.past_games import finish, store_a_season
from tests.slow.screen.scenes.phones import LINK

SEED = 1
RUNS = 3
INPUTS = 700
DEEP_SCREENS = ("date", "history", "result", "standings", "games", "hardware", "doctor", "about", "players")


@pytest.fixture(autouse=True)
def _harmless_machine(monkeypatch):
    for action in ("restart", "power_off", "set_date"):
        monkeypatch.setattr(service, action, lambda *_arguments: None)
    monkeypatch.setattr(service, "is_appliance", lambda: True)
    # A real server starts in its own time, and the seed would no longer repeat a run.
    monkeypatch.setattr(Phones, "switch", lambda phones, on: phones._tell(on=on, link=LINK * on))


def check_the_stored_game_is_the_one_shown(ui):
    now = ui.live
    if now is None or now.id is None:
        return
    saved = ui.engine.store.load(now.id)
    position = now.game.opening(saved.setup)
    for entry in saved.entries[: saved.progress.cursor]:
        position = position.after(now.game.rules, entry.move)
    shown = ui.screen.board.view if ui.where == "table" else ui.app.view.game
    assert (position.state, ui.revision) == (now.state, shown.revision)


def find_the_way_out(ui):
    """By touch alone, to home or to the menu, whose back key leads to the game."""
    for _ in range(12):
        ui.rest()
        if question := ui.view.question:
            ui.tap(ui.app.answers(question)[0].text if ui.where != "table" or not ui.message else (1, 1))
        elif ui.app.shell.sheet is not None:
            ui.tap((1, 1))
        elif ui.where in ("home", "menu"):
            return
        else:
            ways = [
                key for key in ui.widgets(Tappable) if getattr(key, "art", "") in WAYS_OUT and not key.why
            ]
            ui.tap(max(ways, key=lambda key: (key.top, -key.x)) if ways else (1, 1))
    pytest.fail(f"no way out of {ui.where}")


def start_somewhere_else(ui, dice, deep_screens):
    """Left to itself it would spend the evening in one game, and seldom find the deepest screens."""
    if ui.where == "menu" and dice.random() < 0.5:
        ui.tap("pause")
    elif ui.where == "home" and dice.random() < 0.6:
        if (deep := next(deep_screens)) == "result":
            finish(ui, dice.choice(sorted(ui.engine.games)))
        else:
            ui.go(deep, **({"folder": ui.app.folder} if deep == "doctor" else {}))


def test_a_monkey_breaks_nothing(tmp_path):
    dice, tried, deep_screens = Random(SEED), Counter(), cycle(DEEP_SCREENS)
    for _run in range(RUNS):
        with Driver(tmp_path) as ui:
            store_a_season(ui, 4)
            for count in range(1, INPUTS + 1):
                poke(ui, dice, tried)
                if ui.where == "doctor":
                    finish_background(ui)
                if count % 5 == 0:
                    check_the_stored_game_is_the_one_shown(ui)
                if count % 40 == 0:
                    find_the_way_out(ui)
                    start_somewhere_else(ui, dice, deep_screens)
            finish_background(ui)
            ui.change(rotation=0)
    assert len(tried) >= len(screens.MODULES) * 0.6
    assert tried["table"] > 200
