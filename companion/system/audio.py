"""The sound cards, the order in which to try them, and SDL_mixer on one of them.

Run as a program, this module opens the card that it is given or fails with SDL's reason, for `doctor`.
"""

import ctypes
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from companion.system.computer import ROOT, CommandFailed, read, run_command
from companion.system.display import has_desktop
from companion.system.service import is_appliance

USB, OTHER, HDMI, JACK = range(4)

_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.+)$", re.MULTILINE)
_PLAYBACK = re.compile(r"^(\d+)-\d+: .* playback \d+", re.MULTILINE)
_OWNER = re.compile(r"^owner_pid *: (\d+)", re.MULTILINE)
_VOLUME_CONTROLS = ("Master", "PCM", "Speaker", "Headphone", "Front", "Playback")
_PI_HDMI = re.compile(r"vc4hdmi(\d?)")

RATE = 22050
"""All sound is 16-bit mono at this rate. SDL converts it to what the card takes."""
CHANNELS = 12

_BUFFER_SAMPLES = 512
_EVERY_CHANNEL = -1
_FULL_VOLUME = 128
_INIT_AUDIO = 0x10
_SIGNED_16_BITS = 0x8010
_DEVICE_PLAYING = 1
_DEVICE_IDS = range(1, 17)
_IGNORE_ALSA_MESSAGE = ctypes.CFUNCTYPE(None)(lambda: None)


class Card(NamedTuple):
    """`id` is ALSA's name for the card, which unlike its number is the same after a restart."""

    id: str
    name: str
    kind: int = OTHER


SYSTEM_OUTPUT = Card("", "")
"""Whatever a desktop, or ALSA's own configuration, plays through."""


def cards_to_try(
    picked: str = "", environ: Mapping[str, str] = os.environ, root: Path = ROOT, platform: str = sys.platform
) -> list[Card]:
    """The picked card if it is there, then USB, a sound board, HDMI with a screen on it, and the jack."""
    driver = environ.get("SDL_AUDIODRIVER", "").lower()
    through_alsa = driver == "alsa" if driver else not has_desktop(environ, platform)
    listed = _CARD.findall(read(root / "proc/asound/cards")) if through_alsa else []
    if not listed:
        return [SYSTEM_OUTPUT]
    can_play = set(map(int, _PLAYBACK.findall(read(root / "proc/asound/pcm"))))
    cards = [
        Card(card_id, name.strip(), _kind(card_id, module))
        for number, card_id, module, name in listed
        if int(number) in can_play and not _is_empty_hdmi_port(card_id, root)
    ]
    return sorted(cards, key=lambda card: (card.id != picked, card.kind))


def threads_playing(card: Card, root: Path = ROOT) -> list[str]:
    """The id of each thread that has the card open."""
    statuses = root.glob(f"proc/asound/{card.id}/pcm*p/sub*/status") if card.id else ()
    return [thread for status in statuses for thread in _OWNER.findall(read(status))]


def turn_up(card: Card) -> None:
    """Sets the card's own volume to full, which ALSA starts at −20 dB. The table has its own."""
    # Cheap USB speakers misreport their decibels, and a Pi's jack clips above 0 dB.
    level = "100%" if card.kind == USB else "0dB"
    script = "".join(f"sset {control} playback {level} unmute\n" for control in _VOLUME_CONTROLS)
    with suppress(CommandFailed):
        run_command(["amixer", "--quiet", "--card", card.id, "--stdin"], script)


def _kind(card_id: str, module: str) -> int:
    if module == "USB-Audio":
        return USB
    if "hdmi" in f"{card_id} {module}".lower():
        return HDMI
    return JACK if module.startswith("bcm2835") else OTHER


def _is_empty_hdmi_port(card_id: str, root: Path) -> bool:
    if not (port := _PI_HDMI.fullmatch(card_id)):
        return False
    statuses = root.glob(f"sys/class/drm/card*-HDMI-A-{int(port[1] or 0) + 1}/status")
    return "connected" not in map(read, statuses)


class CannotOpen(Exception):
    """Carries SDL's reason."""


class Mixer:
    """An open sound card, used from one thread. An empty `card` is the system's own output.

    Kivy's sound classes never close their device, and a mixer fed from Python would stall with it.
    """

    def __init__(self, card: str) -> None:
        try:
            self._sdl, self._mix = _libraries()
        except (OSError, AttributeError) as error:
            raise CannotOpen(str(error)) from error
        # SDL plays from our memory, so each channel's samples are kept until it has been halted.
        self._loaded: dict[int, tuple[ctypes.c_void_p, bytes]] = {}
        _prepare_alsa(card)
        if self._sdl.SDL_InitSubSystem(_INIT_AUDIO):
            raise CannotOpen(self._error())
        if self._mix.Mix_OpenAudioDevice(RATE, _SIGNED_16_BITS, 1, _BUFFER_SAMPLES, None, 0):
            reason = self._error()
            self._sdl.SDL_QuitSubSystem(_INIT_AUDIO)
            raise CannotOpen(reason)
        self._mix.Mix_AllocateChannels(CHANNELS)

    @property
    def is_lost(self) -> bool:
        """Says whether the card has gone. The mixer hides its device's id, but it has the only one."""
        return _DEVICE_PLAYING not in map(self._sdl.SDL_GetAudioDeviceStatus, _DEVICE_IDS)

    def play(self, channel: int, samples: bytes) -> None:
        self.halt(channel)
        chunk = ctypes.c_void_p(self._mix.Mix_QuickLoad_RAW(samples, len(samples)))
        self._loaded[channel] = chunk, samples
        self._mix.Mix_PlayChannelTimed(channel, chunk, 0, -1)

    def is_playing(self, channel: int) -> bool:
        return bool(self._mix.Mix_Playing(channel))

    def set_gain(self, gain: float) -> None:
        self._mix.Mix_Volume(_EVERY_CHANNEL, int(gain * _FULL_VOLUME))

    def halt(self, channel: int) -> None:
        if channel in self._loaded:
            self._mix.Mix_HaltChannel(channel)
            self._mix.Mix_FreeChunk(self._loaded.pop(channel)[0])

    def close(self) -> None:
        """Ends SDL's audio threads too, which would otherwise keep waking."""
        for channel in list(self._loaded):
            self.halt(channel)
        self._mix.Mix_CloseAudio()
        self._sdl.SDL_QuitSubSystem(_INIT_AUDIO)

    def _error(self) -> str:
        return str(self._sdl.SDL_GetError().decode(errors="replace"))


@cache
def _libraries() -> tuple[ctypes.CDLL, ctypes.CDLL]:
    """SDL and its mixer, loaded without importing Kivy."""
    if sys.platform == "win32":
        folder = Path(sys.prefix, "share", "sdl2", "bin")
        sdl, mix = ctypes.CDLL(str(folder / "SDL2.dll")), ctypes.CDLL(str(folder / "SDL2_mixer.dll"))
    else:
        kivy = find_spec("kivy")
        folders = (kivy and kivy.submodule_search_locations) or []
        found = [path for folder in folders for path in Path(folder).glob("core/audio/audio_sdl2*.so")]
        if not found:
            raise OSError("Kivy has no SDL_mixer")
        # A library's handle also finds the symbols of those that it links to.
        sdl = mix = ctypes.CDLL(str(found[0]))
    sdl.SDL_GetError.restype = ctypes.c_char_p
    mix.Mix_QuickLoad_RAW.restype = ctypes.c_void_p
    return sdl, mix


def _prepare_alsa(card: str) -> None:
    """A Pi's HDMI opens only as ALSA's default device, never by SDL's name for it."""
    if card:
        os.environ["ALSA_CARD"] = card
    with suppress(OSError):
        alsa = ctypes.CDLL("libasound.so.2")
        alsa.snd_lib_error_set_handler(_IGNORE_ALSA_MESSAGE)
        # ALSA loads the set-up of each kind of card once, and would miss a card that came later.
        alsa.snd_config_update_free_global()


def open_card(card: Card) -> Mixer:
    """Opens the card to play on. Only the appliance owns its cards, and so their volume."""
    if card.id and is_appliance():
        turn_up(card)
    return Mixer(card.id)


if __name__ == "__main__":
    try:
        Mixer(sys.argv[1]).close()
    except CannotOpen as refusal:
        sys.exit(str(refusal))
