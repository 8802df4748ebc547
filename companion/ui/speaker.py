"""The buzzer's tunes on the computer's speaker, for a table that has no buzzer.

It queues samples with the SDL that Kivy has loaded. Kivy's own sounds would need files, and its thread.
"""

import ctypes
import queue
import sys
import threading
from functools import lru_cache

from hardware.patterns import Notes

RATE = 44100
SWING = 14
SILENCE = 128
IDLE_SECONDS = 8.0
"""An open device costs processor time, so it is closed after this long without a sound."""

_SDL_INIT_AUDIO = 0x10
_AUDIO_U8 = 0x0008


class _Spec(ctypes.Structure):
    _fields_ = (
        ("freq", ctypes.c_int),
        ("format", ctypes.c_uint16),
        ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8),
        ("samples", ctypes.c_uint16),
        ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32),
        ("callback", ctypes.c_void_p),
        ("userdata", ctypes.c_void_p),
    )


@lru_cache(maxsize=32)
def samples(notes: Notes) -> bytes:
    """A square wave, as a buzzer makes."""
    parts = []
    for hertz, seconds in notes:
        count = round(RATE * seconds)
        period = round(RATE / hertz) if hertz else 0
        high = period // 2
        cycle = bytes([SILENCE + SWING] * high + [SILENCE - SWING] * (period - high) if period else [SILENCE])
        parts.append((cycle * (count // len(cycle) + 1))[:count])
    return b"".join(parts)


class SdlSpeaker:
    """No call waits for the device. With no device, it stays silent."""

    def __init__(self) -> None:
        self._tunes: queue.SimpleQueue[Notes | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="speaker", daemon=True)
        self._thread.start()

    def play(self, notes: Notes) -> None:
        if self._thread.is_alive():
            self._tunes.put(notes)

    def stop(self) -> None:
        self.play(())

    def close(self) -> None:
        self._tunes.put(None)
        self._thread.join(1.0)

    def _serve(self) -> None:
        while (notes := self._tunes.get()) is not None:
            if notes and not self._play_until_idle(notes):
                return

    def _play_until_idle(self, notes: Notes | None) -> bool:
        """Says whether more may follow."""
        try:
            sdl = _load_sdl()
            ready = sdl.SDL_WasInit(_SDL_INIT_AUDIO) or sdl.SDL_InitSubSystem(_SDL_INIT_AUDIO) == 0
        except (OSError, AttributeError):
            return False
        spec = _Spec(freq=RATE, format=_AUDIO_U8, channels=1, samples=512)
        device = ready and sdl.SDL_OpenAudioDevice(None, 0, ctypes.byref(spec), None, 0)
        if not device:
            return False
        try:
            sdl.SDL_PauseAudioDevice(device, 0)
            while notes is not None:
                sdl.SDL_ClearQueuedAudio(device)
                sdl.SDL_QueueAudio(device, samples(notes), len(samples(notes)))
                notes = self._tunes.get(timeout=IDLE_SECONDS)
        except queue.Empty:
            return True
        finally:
            sdl.SDL_CloseAudioDevice(device)
        return False


def _load_sdl() -> ctypes.CDLL:
    from kivy.core.window import _window_sdl2

    # Elsewhere a library's handle also finds the symbols of those that it links to.
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else _window_sdl2.__file__)
