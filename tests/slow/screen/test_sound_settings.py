from unittest.mock import Mock

import pytest

from companion.feedback.speech.voices import PIPER, Voice
from companion.storage.settings import Settings, read_settings
from companion.system.audio import JACK, USB, Card


@pytest.fixture
def cards(monkeypatch):
    cards = [Card("Headphones", "bcm2835 Headphones", JACK)]
    monkeypatch.setattr("companion.clients.screen.screens.settings.settings.cards_to_try", cards.copy)
    return cards


def test_volume_card_and_voice_are_stored_and_a_change_is_heard(ui, cards):
    ui.arcade.sound = sound = Mock(**{"voice.return_value": Voice(PIPER, "")})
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
    assert ui.message.split()[-2:] == ["make", "voice"]
    assert ui.app.settings.voice == "highlights"
