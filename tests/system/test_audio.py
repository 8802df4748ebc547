import subprocess

import pytest

from companion.system import audio
from companion.system.audio import JACK, SYSTEM_OUTPUT, USB, Card, cards_to_try
from companion.system.computer import CommandFailed, Level, python_command
from companion.system.health import Machine, check_sound
from tests.system.fake_pi import FakeTools

# ALSA's default device, as on a Pi, is the card that ALSA_CARD names. Only one of them exists.
ALSA_WITH_ONE_CARD = """
pcm.UACDemoV10 { type null }
pcm.default {
    @func refer
    name { @func concat strings [ "pcm." { @func getenv vars [ ALSA_CARD ] default none } ] }
}
"""


def order(pi, picked="", **environ):
    return [card.id for card in cards_to_try(picked, environ, pi.root, "linux")]


@pytest.fixture
def alsa(pi, monkeypatch):
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(pi.write("alsa.conf", ALSA_WITH_ONE_CARD)))
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    return Machine(pi.root)


def test_usb_comes_first_then_a_sound_board_then_hdmi_with_a_screen_then_the_jack(pi):
    pi.sound_cards("jack", "hdmi0", "hdmi1", "webcam", "board", "usb")
    pi.output("card1-HDMI-A-1", status="disconnected")
    pi.output("card1-HDMI-A-2")
    assert order(pi) == order(pi, "Unplugged") == ["UACDemoV10", "sndrpihifiberry", "vc4hdmi1", "Headphones"]
    assert order(pi, "Headphones")[:2] == ["Headphones", "UACDemoV10"]


def test_a_pi_5_with_only_its_empty_hdmi_ports_has_no_card(pi):
    pi.sound_cards("hdmi0", "hdmi1")
    assert order(pi) == []
    assert check_sound(Machine(pi.root, {})).level is Level.NOTE


def test_a_desktop_keeps_its_own_output(pi):
    pi.sound_cards("jack", "usb")
    assert order(pi, DISPLAY=":0") == [SYSTEM_OUTPUT.id]


def test_doctor_names_the_card_that_really_opens(pi, alsa):
    pi.sound_cards("jack", "usb")
    assert check_sound(alsa)[1:] == (Level.OK, "UACDemoV1.0 - Stereo.", "")


@pytest.mark.parametrize(("cards", "ending"), [(["jack"], ")."), (["jack", "usb"], "Stereo plays instead.")])
def test_doctor_warns_of_a_card_that_does_not_open(pi, alsa, cards, ending):
    pi.sound_cards(*cards)
    found = check_sound(alsa, "Headphones")
    assert found.level is Level.WARNING
    assert found.seen.startswith("bcm2835 Headphones does not open (ALSA: ")
    assert found.seen.endswith(ending)


def test_alsa_prints_nothing_of_its_own_when_there_is_no_card(alsa):
    tried = subprocess.run(python_command("companion.system.audio", ""), capture_output=True, text=True)
    assert (tried.returncode, tried.stdout, len(tried.stderr.splitlines())) == (1, "", 1)


@pytest.mark.parametrize(
    ("holder", "level", "seen"),
    [
        ("self", Level.OK, "vc4-hdmi-0."),
        ("700", Level.OK, "vc4-hdmi-0."),
        ("900", Level.WARNING, "Another program is using vc4-hdmi-0."),
    ],
)
def test_a_card_that_the_table_itself_holds_is_fine(pi, holder, level, seen):
    pi.sound_cards("hdmi0")
    pi.output("card1-HDMI-A-1")
    pi.write("proc/asound/vc4hdmi0/pcm0p/sub0/status", "state: RUNNING\nowner_pid   : 912")
    pi.write(f"proc/{holder}/task/912/status")
    machine = Machine(pi.root, {}, "linux", FakeTools({"": CommandFailed("Device or resource busy")}))
    assert check_sound(machine, service_process="700")[1:3] == (level, seen)


@pytest.mark.parametrize(
    ("appliance", "kind", "level"), [("1", USB, "100%"), ("1", JACK, "0dB"), ("", USB, None)]
)
def test_only_the_appliance_turns_its_card_up(monkeypatch, appliance, kind, level):
    scripts = []
    monkeypatch.setenv("BOOMTABLE_APPLIANCE", appliance)
    monkeypatch.setattr(audio, "Mixer", str)
    monkeypatch.setattr(audio, "run_command", lambda _command, script: scripts.append(script))
    audio.open_card(Card("card", "A card", kind))
    assert [f"sset PCM playback {level} unmute" in script for script in scripts] == ([True] if level else [])
