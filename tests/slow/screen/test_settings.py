from datetime import datetime
from unittest.mock import Mock

import pytest

from companion import __version__
from companion.core import Failure
from companion.feedback.voices import PIPER, Voice
from companion.storage.model import Settings, read_settings
from companion.system import health, service
from companion.system.audio import JACK, USB, Card
from companion.system.computer import Finding, Level
from tests.slow.screen.driver import Driver
from tests.slow.screen.machine import finish_background
from tests.slow.screen.window import Window


@pytest.fixture
def appliance(monkeypatch):
    machine = Mock()
    for name in ("restart", "power_off", "set_date", "is_appliance"):
        monkeypatch.setattr(service, name, getattr(machine, name))
    return machine


def tap(ui, *targets):
    for target in targets:
        ui.tap(target)


def test_every_setting_is_changed_by_touch_and_stored(ui):
    ui.go("settings")
    tap(ui, "45%", "Reduced motion")
    tap(ui, "Play", "Slow", "30 s", "Memory aid", "Table flat")
    tap(ui, "Sound and light", "Mute", "Quiet", "25%", "No flashing")
    switched = ("reduced_motion", "memory_aid", "table_flat", "mute", "quiet", "no_flashing")
    assert read_settings(ui.engine.store.settings()) == Settings(
        screen_brightness=45, pace="slow", turn_clock=30, light_brightness=25, **dict.fromkeys(switched, True)
    )
    ui.tap("Quiet")
    assert not ui.app.settings.quiet


def test_the_language_changes_without_leaving_the_settings(ui):
    ui.go("settings")
    ui.tap("Português (Brasil)")
    assert (ui.where, ui.app.settings.language) == ("settings", "pt_BR")
    ui.tap("English")
    assert "Language" in ui.texts()


def test_a_screen_turned_over_still_takes_touches(ui):
    ui.go("settings")
    ui.tap("180°")
    assert Window.rotation == 180
    ui.tap("Auto")
    assert Window.rotation == 0


def test_the_dimmest_screen_is_brighter_than_one_at_rest(ui):
    ui.go("settings")
    ui.tap("30%")
    dimmest = ui.app.shell.overlay.darkness
    ui.wait(301, step=50)
    ui.wait(301, step=50)
    assert 0 < dimmest < ui.app.shell.overlay.darkness


def test_the_lights_show_their_new_brightness_for_a_moment(ui):
    ui.go("settings", group="cues")
    ui.tap("50%")
    assert all(0 < level < 255 for level in ui.panel.lights.values())
    ui.wait(2)
    assert not any(ui.panel.lights.values())


def test_about_credits_the_games_and_leads_back_to_the_same_group(ui):
    ui.go("settings")
    tap(ui, "Machine", "About")
    told = " ".join(ui.texts())
    assert all(words in told for words in (__version__, "Christopher Pioli", "For Fun Games", "unofficial"))
    ui.tap("back")
    assert ui.find("Machine").chosen


@pytest.mark.parametrize(("key", "call"), [("Restart", "restart"), ("Power off", "power_off")])
def test_restart_and_power_off_ask_first(ui, appliance, key, call):
    ui.go("settings", group="machine")
    tap(ui, key, "Not now")
    finish_background(ui)
    getattr(appliance, call).assert_not_called()
    tap(ui, key, key)
    finish_background(ui)
    getattr(appliance, call).assert_called_once_with()


def test_a_machine_that_refuses_is_quoted(ui, appliance):
    appliance.restart.side_effect = Failure("Could not restart: access denied")
    ui.go("settings", group="machine")
    tap(ui, "Restart", "Restart")
    finish_background(ui)
    assert ui.message == "Could not restart: access denied"


def test_a_laptop_is_neither_switched_off_nor_given_a_date(ui, appliance):
    appliance.is_appliance.return_value = False
    ui.go("settings", group="machine")
    for key in ("Restart", "Power off", "Date and time"):
        ui.tap(key)
        assert (ui.where, ui.app.shell.sheet, ui.message) == ("settings", None, ui.find(key).why)


@pytest.fixture
def minute(monkeypatch):
    minute = Mock(return_value=datetime(2028, 1, 31, 23, 0))
    monkeypatch.setattr("companion.clients.screen.screens.machine.this_minute", minute)
    return minute


def test_a_right_time_is_still_right_when_it_is_confirmed_later(ui, appliance, minute):
    ui.go("date")
    minute.return_value = datetime(2028, 1, 31, 23, 5)
    ui.wait(2)
    ui.tap("Set the clock")
    finish_background(ui)
    appliance.set_date.assert_called_once_with(minute())


def test_the_date_is_stepped_and_set(ui, appliance, minute):
    ui.go("settings", group="machine")
    ui.tap("Date and time")
    tap(ui, "month up", "year down", "hour up", "minute down")
    assert {"2027", "02", "28", "00", "59"} <= set(ui.texts())
    ui.tap("Set the clock")
    finish_background(ui)
    appliance.set_date.assert_called_once_with(datetime(2027, 2, 28, 0, 59))
    assert (ui.where, ui.message) == ("settings", "The date is set.")


def test_a_date_that_is_refused_can_be_tried_again(ui, appliance):
    appliance.set_date.side_effect = Failure("Could not set the date: no")
    ui.go("date")
    ui.tap("Set the clock")
    finish_background(ui)
    assert (ui.where, ui.message, ui.find("Set the clock").why) == ("date", "Could not set the date: no", "")


def test_the_doctor_shows_each_finding_with_its_fix_and_looks_again(tmp_path, monkeypatch):
    reports = [
        [Finding("Sound", Level.WARNING, "No speaker.", "Plug one in.")],
        [Finding("Sound", Level.OK, "Yes.")],
    ]
    check = Mock(side_effect=reports)
    monkeypatch.setattr(health, "check_machine", check)
    with Driver(tmp_path) as ui:
        ui.go("settings", group="machine")
        ui.tap("Doctor")
        finish_background(ui)
        assert {"Sound", "warning", "No speaker.", "Plug one in."} <= set(ui.texts())
        ui.tap("Check again")
        finish_background(ui)
        assert "fine" in ui.texts()
        assert "Plug one in." not in ui.texts()
        check.assert_called_with(tmp_path, ui.panel.status, "auto", sound_card="")


@pytest.fixture
def cards(monkeypatch):
    cards = [Card("Headphones", "bcm2835 Headphones", JACK)]
    monkeypatch.setattr("companion.clients.screen.screens.settings.cards_to_try", cards.copy)
    return cards


def test_volume_card_and_voice_are_stored_and_a_change_is_heard(ui, cards):
    ui.buttons.sound = sound = Mock(**{"voice.return_value": Voice(PIPER, "")})
    ui.go("settings", group="cues")
    for target in ("Speaker and voice", "40%", "Jack", "Every step", "Play a test sound"):
        ui.tap(target)
    chosen = Settings(volume=40, sound_card="Headphones", voice="steps")
    assert (read_settings(ui.engine.store.settings()), sound.test.call_count) == (chosen, 3)


def test_a_speaker_that_is_plugged_in_appears(ui, cards):
    ui.go("sound")
    cards.insert(0, Card("Device", "Little Speaker", USB))
    ui.wait(2.5)
    assert {"USB", "Little Speaker"} <= set(ui.texts())


def test_with_no_voice_the_setting_says_how_to_get_one(ui, cards):
    ui.go("sound")
    ui.tap("Every step", rest=False)
    assert ui.message == "No voice is installed. The manual says how to get one."
    assert ui.app.settings.voice == "highlights"
