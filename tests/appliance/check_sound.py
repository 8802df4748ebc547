import base64
import re

import numpy as np

from companion.feedback.clips import effect_file, read_wav
from companion.feedback.speech_cache import clip_file_name
from companion.feedback.voices import ESPEAK, ESPEAK_VOICES, PIPER, PIPER_VOICES, Voice
from companion.system.audio import RATE
from tests.appliance.virtual_pi import DATA, SERVICE

LAST_TIME_CARD = "game: gobomb\nplayers: Ana, Bo, Cy\nrule: entry = count\nset timer 1\n"
BOOM_LINE = ("Boom!", "Ana.", "takes an explosion.", "Bo.", "Cy.", "takes shrapnel.")
WAV_HEADER = 44


def samples(data):
    return np.frombuffer(data[: len(data) // 2 * 2], "<i2").astype(float)


def recorded(pi, card):
    return samples((pi.folder / f"{card}.wav").read_bytes()[WAV_HEADER:])


def is_playing(pi, card):
    return "RUNNING" in pi.shell(f"cat /proc/asound/card{card}/pcm0p/sub0/status")


def made_clip(pi, voice, text, tries=60):
    path = f"{DATA}/cache/speech/{clip_file_name(voice, text)}"
    pi.until(lambda: pi.do("shell", f"test -e {path}")[0] == 0, f"the clip of {text!r}", tries, 2)
    return samples(base64.b64decode(pi.shell(f"base64 {path}"))[WAV_HEADER:])


def likeness(sound, recording):
    """The best correlation of the sound's first half second with any stretch of the recording."""
    sound = sound[: RATE // 2]
    energy = np.cumsum(np.concatenate([[0], recording**2]))
    loudness = np.sqrt(energy[len(sound) :] - energy[: -len(sound)]) + RATE
    return (np.correlate(recording, sound) / loudness).max() / np.linalg.norm(sound)


def test_a_usb_speaker_that_comes_late_plays_the_explosion_and_the_voice(pi):
    pi.shell(f"systemctl stop {SERVICE}; amixer --card 0 -- sset Master -20dB")
    pi.lay_table(LAST_TIME_CARD, wiring="")
    clips = {text: made_clip(pi, Voice(ESPEAK, ESPEAK_VOICES["en"]), text) for text in BOOM_LINE}
    assert is_playing(pi, 0)
    assert "[0.00dB]" in pi.shell("amixer --card 0 sget Master")
    silent = len(recorded(pi, "jack"))
    pi.press(1)
    pi.until(lambda: recorded(pi, "jack")[silent:].any(), "a sound from card 0")

    pi.monitor("device_add", driver="usb-audio", audiodev="usb", id="speaker")
    pi.until(lambda: re.search(r"1 \[.*USB-Audio", pi.shell("cat /proc/asound/cards")), "card 1")
    pi.until(lambda: is_playing(pi, 1), "card 1 to open before any sound")
    pi.press(1, 1)
    pi.wait(10)
    assert pi.moves()[-1] == "1 holds 0"
    heard = recorded(pi, "usb")
    threads = f"/proc/{pi.service('MainPID')}/task/*/stat"
    assert heard.any(), pi.shell(f"cut -d' ' -f2,3,14,15 {threads}; head /proc/asound/card*/pcm*/sub0/status")
    sounds = {
        "explosion": samples(read_wav(effect_file("explosion"))),
        "voice": clips["takes shrapnel."],
        "a fanfare, never played": samples(read_wav(effect_file("win"))),
    }
    explosion, voice, fanfare = found = [likeness(sound, heard) for sound in sounds.values()]
    print("Likeness:", {name: round(float(value), 2) for name, value in zip(sounds, found, strict=True)})
    assert min(explosion, voice) > 0.7 > fanfare
    pi.wait(10)
    assert is_playing(pi, 1)
    # Outside the group audio the card cannot be tried, as a busy HDMI port cannot.
    report = pi.shell("setpriv --reuid=owner --regid=owner --groups=boomtable --reset-env boomtable doctor")
    assert re.search(r"Sound +fine +QEMU USB Audio", report)

    pi.monitor("device_del", id="speaker")
    pi.wait(3)
    silent = len(recorded(pi, "jack"))
    pi.press(1)
    pi.until(lambda: recorded(pi, "jack")[silent:].any(), "card 0 to take over again")


def test_piper_makes_a_name_under_the_service(pi):
    pi.shell(f"mv /var/lib/rig-voices {DATA}/voices")
    try:
        pi.lay_table(LAST_TIME_CARD)
        name = made_clip(pi, Voice(PIPER, f"{PIPER_VOICES['en']}.onnx"), "Ana.")
    finally:
        pi.shell(f"systemctl stop boomtable; mv {DATA}/voices /var/lib/rig-voices")
    assert 0.2 < len(name) / RATE < 2
