"""Making clips, with the real engines."""

import os
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from companion.feedback import speech_cache as cache_module
from companion.feedback.announcer import assemble, name_clip, phrases_of
from companion.feedback.clips import FULL_SCALE, duration
from companion.feedback.speech_cache import SpeechCache
from companion.feedback.synthesiser import BRISK, BRISK_SECONDS
from companion.feedback.voices import ESPEAK, PIPER, Voice, installed_voices, piper_model
from tests.feedback.listening import share_between

FETCHED = Path(sys.prefix)
"""Where `make test` puts the English voice."""
ROBOT = Voice(ESPEAK, "en-us")


@pytest.fixture(autouse=True)
def usual_priority(monkeypatch):
    """At the lowest priority, a clip could take minutes on a loaded machine."""
    monkeypatch.setattr(cache_module, "NICENESS", 0)


def made(folder, texts, voices=(ROBOT,)):
    cache = SpeechCache(folder, voices)
    cache.prepare(texts)
    cache.wait()
    return cache


@pytest.mark.skipif(not piper_model(FETCHED, "en").exists(), reason="Piper's voice could not be fetched")
def test_piper_speaks_a_call_through_the_speaker(tmp_path, recording):
    sentence = "{name} fires at {other}."
    cache = made(
        tmp_path / "clips",
        ["Ana.", "Bo.", "Pass.", f"{BRISK}Strategist.", *phrases_of(sentence)],
        installed_voices(FETCHED, "en"),
    )
    assert cache.voice.engine == PIPER
    # Left to itself, it draws breath a second after "Pass".
    assert duration(cache.samples("Pass.")) < 1
    assert 0.3 < duration(cache.samples(f"{BRISK}Strategist.")) <= BRISK_SECONDS
    line = assemble(sentence, [("Ana.",), ("Bo.",)], cache.samples)
    heard = recording.next_sound(lambda: recording.speaker.say(line))
    assert 0.9 < duration(line) < 3
    assert np.array_equal(heard, np.trim_zeros(np.frombuffer(line, "<i2")))
    assert share_between(heard, 80, 4000) > 0.7
    assert FULL_SCALE / 2 < np.abs(heard).max() < FULL_SCALE


def test_a_clip_is_made_once_and_again_only_if_it_is_damaged(tmp_path):
    first = made(tmp_path, ["Boom!"]).samples("Boom!")
    (file,) = tmp_path.iterdir()
    inode = file.stat().st_ino
    assert (made(tmp_path, ["Boom!"]).samples("Boom!"), file.stat().st_ino) == (first, inode)
    file.write_bytes(file.read_bytes()[:1001])
    assert SpeechCache(tmp_path, [ROBOT]).samples("Boom!") is None
    assert made(tmp_path, ["Boom!"]).samples("Boom!") == first


def test_espeak_takes_over_from_a_damaged_voice(tmp_path):
    model = piper_model(tmp_path, "en")
    model.parent.mkdir()
    model.write_text("not a model")
    cache = made(tmp_path / "clips", ["one", "two"], installed_voices(tmp_path, "en"))
    assert cache.voice == ROBOT
    assert all(map(cache.samples, ["one", "two"]))


def test_what_was_made_is_still_said_once_nothing_more_can_be(tmp_path, monkeypatch):
    first = made(tmp_path / "clips", ["one"]).samples("one")
    monkeypatch.setenv("PATH", str(tmp_path))
    cache = made(tmp_path / "clips", ["Zoë.", "one"])
    assert (cache.voice, cache.samples("Zoë."), cache.samples("one")) == (None, None, first)


def test_a_better_voice_replaces_a_lesser_one_which_serves_until_then(tmp_path):
    voices = [Voice(ESPEAK, "pt-br"), ROBOT]
    lesser = made(tmp_path, ["one"]).samples("one")
    assert SpeechCache(tmp_path, voices).samples("one") == lesser
    assert made(tmp_path, ["one"], voices).samples("one") not in (None, lesser)


def test_clips_are_made_at_a_lower_priority_by_a_process_that_then_exits(tmp_path, monkeypatch):
    engine = tmp_path / ESPEAK
    engine.write_text(f'#!/bin/sh\necho $PPID "$(nice)" > "{tmp_path}/seen"\n')
    engine.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(cache_module, "NICENESS", 1)
    made(tmp_path / "clips", ["one"])
    maker, niceness = map(int, (tmp_path / "seen").read_text().split())
    assert (Path(f"/proc/{maker}").exists(), niceness) == (False, min(19, os.nice(0) + 1))


def test_a_folder_that_cannot_be_written_means_silence(tmp_path, capfd):
    (tmp_path / "file").touch()
    cache = made(tmp_path / "file" / "clips", ["one"])
    assert (cache.voice, cache.samples("one"), *capfd.readouterr()) == (None, None, "", "")


def test_the_cache_drops_what_was_wanted_longest_ago(tmp_path, monkeypatch):
    made(tmp_path, ["one", "two", "three"])
    for file in tmp_path.iterdir():
        os.utime(file, (1, 1))
    monkeypatch.setattr(
        cache_module, "MOST_BYTES", sum(file.stat().st_size for file in tmp_path.iterdir()) // 2
    )
    made(tmp_path, ["two"])
    cache = SpeechCache(tmp_path, [ROBOT])
    assert [text for text in ("one", "two", "three") if cache.samples(text)] == ["two"]


def test_a_name_is_only_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [
        "-w out.wav",
        "../../x",
        "[[b'u:m]]",
        '<audio src="x"/>',
        "$(touch y)",
        "{other}",
        "👩‍👩‍👧",
        "\x01 9S",
    ]
    texts = list(filter(None, map(name_clip, names)))
    assert all(letter.isalnum() or letter in " '." for letter in "".join(texts))
    cache = made(tmp_path / "clips", texts)
    assert all(0.1 < duration(cache.samples(text)) < 3 for text in texts)
    assert {(path.parent.name, len(path.name)) for path in tmp_path.rglob("*.*")} == {("clips", 36)}


def test_portuguese_has_a_voice_of_its_own(tmp_path):
    text = "Jogador 2."
    with closing(made(tmp_path, [text], installed_voices(tmp_path, "pt_BR"))) as cache:
        assert cache.voice.model == "pt-br"
        assert cache.samples(text) not in (None, made(tmp_path, [text]).samples(text))
