"""Nothing is cut, too small, off the screen or over a key or a panel."""

import os
import subprocess
import sys
from random import Random

import pytest

from companion.clients.screen import screens
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.widgets.key import Key
from companion.core.language import LANGUAGES
from companion.engine.commands import GO_ON
from companion.games import GAMES
from hardware.panel import Status
from tests.slow.screen.driver import Driver
from tests.slow.screen.inspection import faults
from tests.slow.screen.machine import panel_with
from tests.slow.screen.tour import LONG_NAMES, tour

TEN_LETTERS = ("Maximilian", "Christophe", "Wilhelmina", "Alessandra", "Bartolomeu", "Margaretha")
HANDSETS = Status("usb", True, (1, 2, 3, 4, 5, 6), keys=(1, 2, 3, 4, 5, 6))
TABLES = [(key, players) for key, game in GAMES.items() for players in game.players]
WELL_UNDER_WAY = {
    "race": ["1 set gold 70", "2 set wall 0", "2 set agents general strategist", "1 set agents engineer"],
    "gobomb": ["set timer 2"],
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_fits_with_the_longest_names(language):
    seen = [(ui.where, moment, faults(ui)) for ui, moment in tour(language=language, names=LONG_NAMES)]
    assert [(moment, found) for _where, moment, found in seen if found] == []
    assert {where for where, _moment, _found in seen} == screens.MODULES.keys()


@pytest.mark.parametrize("size", ["1920x1080", "720x1280"])
def test_the_boards_and_settings_fit_a_larger_window(size):
    command = [sys.executable, "-m", "tests.slow.screen.tour", "--long-names", "table", "settings.groups"]
    ran = subprocess.run(command, env={**os.environ, "WINDOW_SIZE": size}, capture_output=True, text=True)
    assert (ran.returncode, "seen table" in ran.stdout) == (0, True), ran.stdout + ran.stderr


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("key", "players"), TABLES)
def test_a_board_stays_whole_through_moves_stops_refusals_and_undos(key, players, language):
    dice, found = Random(players), set()
    with Driver(language=language, names=TEN_LETTERS, panel=panel_with(HANDSETS)) as ui:
        ui.start(key, players, WELL_UNDER_WAY[key])
        for step in range(24):
            if ui.game.winners or ui.game.turn is None:
                break
            if step % 8 == 7:
                ui.undo()
            elif ui.game.wait:
                ui.choose(GO_ON)
            elif step % 3 == 2:
                ui.press(*[dice.choice([ui.game.turn, dice.randint(1, 6)])] * dice.randint(1, 4))
            else:
                ui.play(str(dice.choice(ui.live.game.rules.legal(ui.state))))
            found.update(faults(ui))
            assert all(name in ui.texts(ui.screen.board) for name in TEN_LETTERS[:players]) or ui.game.wait
    assert found == set()


def kinds_of_fault(ui):
    ui.settle()
    return {fault.partition(":")[0] for fault in faults(ui)}


def test_the_inspection_sees_each_kind_of_fault(ui):
    for pos in ((10, 10), (12, 12), (790, 10)):
        ui.app.shell.sheet = ui.app.shell
        ui.app.shell.add_widget(
            Key(text="Extraordinarily long", size_hint=(None, None), size=(40, 20), pos=pos)
        )
    assert kinds_of_fault(ui) >= {"cut", "overlap", "off screen", "small target", "covers"}


@pytest.mark.parametrize("key", GAMES)
def test_the_inspection_sees_a_card_that_grows_over_the_panels(ui, key):
    ui.start(key, 4)
    assert kinds_of_fault(ui) == set()
    ui.screen.card.words.size_hint_y, ui.screen.card.words.height = None, 120
    assert "covers" in kinds_of_fault(ui)


def test_the_inspection_sees_a_message_over_the_keys(ui):
    ui.start("race", 2)
    ui.app.shell.toast.show("It is not your turn.", ui.screen.tray)
    assert "covers" in kinds_of_fault(ui)


def test_the_inspection_sees_a_name_of_ten_letters_that_is_cut():
    with Driver(names=TEN_LETTERS) as ui:
        ui.start("race", 3)
        key = next(key for key in ui.widgets(OfferKey) if key.target_name in ui.texts(key))
        key.size_hint_x, key.width = None, 70
        assert "cut" in kinds_of_fault(ui)
        ui.go("settings")
        ui.screen.title, ui.screen.ids.heading.elide = "Wait for " * 20 + TEN_LETTERS[0], True
        assert kinds_of_fault(ui) == {"name cut"}
