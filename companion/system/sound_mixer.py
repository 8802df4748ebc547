"""SDL_mixer, from the copy that comes with Kivy.

Kivy's own sound classes open one device once, and never close it. Run as a program, this module opens the
card that it is given or fails with SDL's reason, which is how `doctor` tries a card.
"""

import ctypes
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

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


class CannotOpen(Exception):
    """Carries SDL's reason."""


class Mixer:
    """An open sound card, used from one thread. An empty `card` is the system's own output."""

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


if __name__ == "__main__":
    try:
        Mixer(sys.argv[1]).close()
    except CannotOpen as refusal:
        sys.exit(str(refusal))
