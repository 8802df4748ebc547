"""A whole table, as it comes out of the speaker."""

from contextlib import closing

import numpy as np
import pytest

from companion.engine.commands import ChangeSettings
from companion.engine.view.model import TOUCHSCREEN
from companion.engine.view.projection import view
from companion.feedback.sound import Sound
from companion.games import GAMES
from tests.cli.terminal import boomtable
from tests.harness import Evening


@pytest.fixture
def evening(recording, tmp_path):
    with (
        Evening() as evening,
        closing(Sound(recording.speaker, GAMES, tmp_path, clock=evening.clock)) as sound,
    ):
        evening.send(ChangeSettings({"voice": "off"}))
        evening.buttons.sound, evening.buttons.player.speaker = sound, sound.speaker
        evening.engine.subscribe(lambda state: sound.follow(view(state, TOUCHSCREEN)))
        yield evening


def test_mute_is_silent_and_the_speaker_otherwise_plays_with_the_buzzer(evening, recording):
    evening.start("race", 2)
    gold = recording.next_sound(lambda: evening.play("1 funds"))

    def a_muted_shot_and_then_gold():
        evening.send(ChangeSettings({"mute": True}))
        evening.play("1 fire 2")
        evening.buttons.sound.test()
        evening.wait(2)
        evening.send(ChangeSettings({"mute": False}))
        evening.play("2 funds")

    assert np.array_equal(recording.next_sound(a_muted_shot_and_then_gold), gold)
    assert evening.tones() == []
    shot = recording.next_sound(lambda: (evening.play("2 fire 1"), evening.wait(0.6)))
    assert np.abs(shot).max() > np.abs(gold).max()
    assert evening.tones()


def test_the_fuse_quickens_on_the_buzzer_and_is_still_after_a_minute(evening):
    evening.start("gobomb", 3, ["set timer 1"])
    ticks = []
    for seconds in (10, 40, 10, 10):
        evening.seen.clear()
        evening.wait(seconds)
        ticks.append(len(evening.tones()))
    assert 0 < ticks[0] < ticks[2]
    assert ticks[3] == 0


def test_the_voice_follows_the_setting_and_the_language(evening, monkeypatch):
    monkeypatch.setattr("companion.feedback.speech_cache.SpeechCache.prepare", lambda *_: None)
    sound, models = evening.buttons.sound, []
    for change in ({"voice": "steps"}, {"language": "pt_BR"}, {"voice": "off"}):
        evening.send(ChangeSettings(change))
        models.append(sound.announcer and sound.announcer.cache.voice.model)
    assert models == ["en-us", "pt-br", None]


def test_with_no_engine_the_flag_says_so_and_the_demo_plays_on(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("companion.cli.table.has_display", lambda: False)
    ran = boomtable("demo", "gobomb", "--voice", "steps", "--data", tmp_path / "data")
    assert (ran.status, "no speech engine" in ran.out + ran.err, "win" in ran.out) == (0, True, True)
    assert list(tmp_path.iterdir()) == []
