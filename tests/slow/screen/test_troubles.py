"""Errors, warnings and odd surroundings, as the screen meets them."""

import pytest
from kivy.base import ExceptionManager

from companion.clients.screen import app as crashes
from companion.clients.screen.draw import text as fonts
from hardware.panel import Status
from tests.slow.screen.driver import Driver


def crash(ui, text="boom"):
    assert ExceptionManager.handle_exception(RuntimeError(text)) == ExceptionManager.PASS
    ui.settle()


def test_an_error_is_logged_with_the_record_and_the_table_comes_back(tmp_path):
    with Driver(tmp_path) as ui:
        ui.start("race", 2, ["1 fire 2"])
        ui.tap("menu")
        crash(ui)
        assert (ui.where, ui.screen.board.view.moves) == ("table", 1)
    log = (tmp_path / "errors.log").read_text()
    assert "RuntimeError: boom" in log
    assert log.endswith("1 fire 2\n")


def test_a_table_that_keeps_failing_gives_way_to_home(ui):
    ui.start("race", 2)
    crash(ui)
    crash(ui)
    assert "Continue Race to the Boom" in ui.texts()


def test_a_home_that_keeps_failing_is_not_built_again_for_ever(ui, monkeypatch):
    ui.engine.worker.on_error = ui.app.handle_exception
    asked = []
    monkeypatch.setattr(
        "companion.clients.screen.screens.home.unfinished_games", lambda *_: asked.append(1) or 1 / 0
    )
    ui.go("home")
    ui.wait(5)
    assert len(asked) == 2
    ui.tap("race")
    assert ui.where == "seating"


def test_a_table_that_cannot_be_drawn_does_not_stop_the_start(tmp_path, monkeypatch):
    with Driver(tmp_path) as ui:
        ui.start("race", 2)
    monkeypatch.setattr("companion.games.race.screen.make_board", lambda app: 1 / 0)
    monkeypatch.setattr(Driver, "settle", lambda ui: ui.engine.worker.run_due())
    with Driver(tmp_path) as ui:
        with pytest.raises(ZeroDivisionError) as again:
            ui.app.read_inbox()
        ExceptionManager.handle_exception(again.value)
        ui.app.read_inbox()
        assert ui.where == "home"


def test_the_log_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(crashes, "LARGEST_LOG", 1000)
    for count in range(50):
        crashes.log_crash(tmp_path, RuntimeError("x" * 40 * count), "")
    assert 0 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= 2000


def test_the_screen_says_what_became_of_a_damaged_database(tmp_path):
    with Driver(tmp_path) as ui:
        ui.start("race", 2)
    for database in tmp_path.glob("boomtable.*[ed3b]"):
        database.write_bytes(b"garbage" * 1000)
    with Driver(tmp_path, notices=["Pin 5 is used twice."]) as ui:
        ui.app.restart_at("home")
        told = " ".join(ui.texts())
        assert "damaged" in told
        assert "Pin 5 is used twice." in told
        ui.tap("OK")
        assert ui.app.shell.sheet is None


def test_not_saved_stays_on_screen_until_saving_catches_up(ui, monkeypatch):
    ui.start("race", 2)
    store = type(ui.engine.store)
    monkeypatch.setattr(store, "unsaved", True)
    monkeypatch.setattr(store, "catch_up", lambda self: self.unsaved is False)
    ui.tap("1 funds")
    ui.wait(30)
    assert "Not saved" in ui.texts()
    monkeypatch.setattr(store, "unsaved", False)
    ui.wait(4)
    assert "Not saved" not in ui.texts()


def test_an_unplugged_box_gets_a_notice_and_play_goes_on_by_touch(ui):
    ui.start("race", 2)
    for connected in (False, True):
        ui.panel.status = Status("serial", connected, (1, 2))
        ui.buttons.status_changed(ui.panel.status)
        ui.tap("1 build" if connected else "1 funds")
        assert ("No buttons" in ui.texts()) is not connected
    assert len(ui.moves) == 2


def test_the_language_changes_without_a_restart(ui):
    ui.start("race", 2)
    ui.change(language="pt_BR")
    assert "Desfazer" in ui.texts()


def test_letters_that_roboto_lacks_come_from_another_font():
    found = fonts.runs("Undo: שרה לוי", bold=True)
    assert [(run.text, run.direction) for run in found] == [("Undo: ", "ltr"), ("שרה לוי", "rtl")]
    assert [run.font.rpartition("/")[2] for run in found] == ["Roboto-Bold.ttf", "DejaVuSans.ttf"]


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Ana 🦉", "Ana ●"), ("🦉", "●"), ("🧑🏽‍🚀 Bo", "● Bo"), ("Cy ❤️", "Cy ❤"), ("😀", "😀")],
)
def test_an_emoji_is_drawn_or_else_a_dot_stands_for_it(monkeypatch, name, drawn):
    monkeypatch.setattr(fonts, "_system_fonts", list)
    monkeypatch.setattr(fonts, "_font_for", fonts._font_for.__wrapped__)
    assert "".join(run.text for run in fonts.runs(name, bold=True)) == drawn


def test_a_system_font_is_tried_last(monkeypatch, tmp_path):
    installed = tmp_path / "Installed.ttf"
    installed.write_bytes((fonts.BUNDLED / "DejaVuSans.ttf").read_bytes())
    (tmp_path / "Broken.ttf").write_bytes(b"no")
    monkeypatch.setattr(fonts, "BUNDLED", tmp_path)
    monkeypatch.setattr(fonts.LabelBase, "get_system_fonts_dir", lambda: [tmp_path])
    monkeypatch.setattr(fonts, "_system_fonts", fonts._system_fonts.__wrapped__)
    assert fonts.runs("ნინო", bold=False) == [fonts.Run("ნინო", str(installed))]
