"""Records what SDL really plays, and measures it."""

import numpy as np

from companion.feedback.speaker import Speaker
from companion.system.audio import RATE
from tests.hardware.support import FakeClock, eventually


class Effects(list):
    """A speaker that is the list of the effects that it was asked for."""

    def __init__(self, clock):
        self.clock, self.timed = clock, []

    def __bool__(self):
        return True

    def play(self, effect):
        self.append(effect)
        self.timed.append((self.clock(), effect))

    def stop(self):
        self.timed.append((self.clock(), "(cut)"))


class Recording:
    """A speaker whose card is a file, which fills several times faster than real time."""

    def __init__(self, folder, monkeypatch):
        self.file = folder / "played.raw"
        monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
        monkeypatch.setenv("SDL_DISKAUDIOFILE", str(self.file))
        monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")
        self.speaker = Speaker(clock=FakeClock())

    def samples(self):
        data = self.file.read_bytes() if self.file.exists() else b""
        return np.frombuffer(data[: len(data) // 2 * 2], "<i2").astype(float)

    def next_sound(self, start):
        """What `start` makes the speaker play, up to the next half second of silence."""
        before = len(self.samples())
        start()
        eventually(lambda: (new := self.samples()[before:]).any() and not new[-RATE // 2 :].any(), 30)
        return np.trim_zeros(self.samples()[before:])


def power(samples):
    """Each frequency, and its share of the energy."""
    energy = np.abs(np.fft.rfft(samples)) ** 2
    return np.fft.rfftfreq(len(samples), 1 / RATE), energy / energy.sum()


def share_between(samples, low, high):
    hertz, shares = power(samples)
    return shares[(low <= hertz) & (hertz < high)].sum()


def loudest_pitch(samples):
    hertz, shares = power(samples)
    return hertz[shares.argmax()]


def fingerprint(samples):
    """Loudness by tenth of a second and third of an octave, as a unit vector."""
    frames = np.pad(samples, (0, 3 * RATE - len(samples))).reshape(30, -1)
    edges = np.unique((10 * 2 ** (np.arange(20) / 3)).astype(int))
    bands = np.sqrt(np.add.reduceat(np.abs(np.fft.rfft(frames)) ** 2, edges, axis=1)).ravel()
    return bands / np.linalg.norm(bands)
