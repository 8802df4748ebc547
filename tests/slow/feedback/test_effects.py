"""The effects, as they come out of SDL's mixer."""

from functools import partial
from itertools import combinations, pairwise

import numpy as np
import pytest

from companion.core.parts.cues import Beat, every_cue
from companion.feedback.clips import FULL_SCALE, effect_file, effect_names, effect_of, read_wav
from companion.games import GAMES
from companion.system.audio import RATE
from tests.feedback.listening import fingerprint, loudest_pitch, power, share_between
from tests.tools.effects import rendered


def played(recording, effect):
    return recording.next_sound(partial(recording.speaker.play, effect))


def test_the_files_are_what_the_script_makes():
    made = rendered()
    assert set(made) == effect_names()
    for name, samples in made.items():
        assert np.abs(np.frombuffer(read_wav(effect_file(name)), "<i2") - samples).max() <= 1, name


def test_every_cue_has_an_effect():
    assert [cue.name for cue in every_cue(GAMES.values()) if not effect_of(Beat(None, 1, cue))] == []


def test_the_explosion_is_broad_noise_with_a_low_end_that_a_small_speaker_can_play(recording):
    boom = played(recording, "explosion")
    assert len(boom) > 1.5 * RATE
    octaves = [share_between(boom, low, 2 * low) for low in (100, 200, 400, 800, 1600, 3200)]
    assert min(octaves) > 0.01
    assert share_between(boom, 150, 800) > 0.3
    # A tone, even a sweeping one, has most of a moment's energy at a few frequencies.
    for start in range(0, RATE, RATE // 10):
        assert np.sort(power(boom[start : start + RATE // 10])[1])[-3:].sum() < 0.5


def test_no_two_effects_sound_alike_and_notes_and_ticks_rise(recording):
    heard = {name: played(recording, name) for name in sorted(effect_names())}
    prints = {name: fingerprint(samples) for name, samples in heard.items() if not name[-1].isdigit()}
    assert [pair for pair in combinations(prints, 2) if prints[pair[0]] @ prints[pair[1]] > 0.9] == []
    for names in ([f"note-{place}" for place in range(7)], [f"tick-{left}" for left in range(7, -1, -1)]):
        assert all(low < high for low, high in pairwise(loudest_pitch(heard[name]) for name in names))
    assert max(np.abs(samples).max() for samples in heard.values()) < FULL_SCALE


def test_the_loudest_effects_and_a_voice_sound_at_once_without_clipping(recording):
    whistle = (0.8 * FULL_SCALE * np.sin(np.arange(RATE) * 2 * np.pi * 9000 / RATE)).astype("<i2").tobytes()

    def everything():
        recording.speaker.say(whistle * 3)
        for effect in ("explosion", "cannon", "win", "breach") * 4:
            recording.speaker.play(effect)

    din = recording.next_sound(everything)
    assert FULL_SCALE / 10 < np.abs(din).max() < FULL_SCALE
    assert share_between(din, 8990, 9010) > 0.001
    assert share_between(din, 100, 800) > 0.01


@pytest.mark.parametrize(("volume", "quiet", "share"), [(0.5, False, 0.25), (1, True, 0.4)])
def test_volume_and_quiet_lower_it(recording, volume, quiet, share):
    full = np.abs(played(recording, "gold")).max()
    recording.speaker.configure(volume, "", quiet=quiet)
    assert np.abs(played(recording, "gold")).max() / full == pytest.approx(share, abs=0.01)
