"""Makes the speaker's effects from sine waves and seeded noise: `make effects`."""

import numpy as np

from companion.feedback.clips import (
    CLOCK_EFFECTS,
    EFFECTS_FOLDER,
    FULL_SCALE,
    LOWEST_TICK,
    effect_file,
    write_wav,
)
from companion.feedback.cue_player import TICK_PITCHES
from companion.games.gobomb.cues import RISE
from companion.system.audio import RATE

IMPACT = 0.3
"""When a shot lands, as on the screen and the buzzer."""

BELL = ((1, 1), (2, 0.3), (3, 0.12), (4.2, 0.05))
BRASS = tuple((partial, 1 / partial) for partial in range(1, 8))
METAL = ((1, 1), (1.51, 0.6), (2.13, 0.45), (2.71, 0.3))
WOOD = ((1, 1), (2.57, 0.45), (4.3, 0.2))


def times(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def struck(wave, decay, attack=0.002):
    """`decay` is the time in which it falls to a third."""
    t = np.arange(len(wave)) / RATE
    return wave * np.minimum(1, t / attack) * np.exp(-t / decay) * np.minimum(1, (t[-1] - t) / 0.02)


def held(wave, attack=0.02, release=0.05):
    t = np.arange(len(wave)) / RATE
    return wave * np.minimum(1, np.minimum(t / attack, (t[-1] - t) / release))


def tone(seconds, hertz, partials=((1, 1),), to=None):
    t = times(seconds)
    pitch = hertz * ((to or hertz) / hertz) ** (t / seconds)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return sum(level * np.sin(ratio * phase) * (ratio * pitch < RATE / 2) for ratio, level in partials)


def noise(seconds, low, high, seed=0):
    white = np.random.RandomState(seed).standard_normal(len(times(seconds)))
    hertz = np.fft.rfftfreq(len(white), 1 / RATE) + 1e-9
    damping = np.hypot(1, (low / hertz) ** 2) * np.hypot(1, (hertz / high) ** 2)
    band = np.fft.irfft(np.fft.rfft(white) / damping)
    return band / band.std() / 3


def mix(*parts):
    """Each part is when it starts, its level, and its wave."""
    out = np.zeros(max(round(start * RATE) + len(wave) for start, _level, wave in parts))
    for start, level, wave in parts:
        out[round(start * RATE) :][: len(wave)] += level * wave
    return out


def ring(hertz, decay, partials=BELL):
    return struck(tone(4 * decay, hertz, partials), decay)


def burst(decay, low, high, seed=0):
    return struck(noise(5 * decay, low, high, seed), decay, attack=0.0005)


def thump(decay, hertz, to):
    """Overdriven, since a small speaker plays only a low note's overtones."""
    return np.tanh(3 * struck(tone(5 * decay, hertz, to=to), decay))


def knock(hertz, seed=0):
    return mix((0, 1, ring(hertz, 0.025, WOOD)), (0, 0.8, burst(0.006, 600, 4000, seed)))


def scatter(count, seconds, make, seed):
    """Pieces that land at random, ever more softly. `make` takes a number from 0 to 1."""
    dice = np.random.RandomState(seed)
    starts = np.sort(dice.rand(count) ** 1.4) * seconds
    return mix(*((start - starts[0], 1 - 0.75 * start / seconds, make(dice.rand())) for start in starts))


def run(gap, pitches, make):
    return mix(*((index * gap, 1, make(hertz)) for index, hertz in enumerate(pitches)))


def coin(hertz):
    return ring(hertz, 0.055, METAL)


def horn(seconds, *pitches):
    return held(sum(tone(seconds, hertz * tune, BRASS) for hertz in pitches for tune in (0.997, 1.003)))


def rubble(seconds, seed):
    def stone(chance):
        return mix((0, 0.5, knock(170 + 400 * chance)), (0, 1, burst(0.02, 200, 2500, int(chance * 999))))

    return mix((0, 0.9, burst(seconds / 4, 90, 700, seed)), (0, 0.7, scatter(16, seconds, stone, seed)))


def shot():
    crack, smoke = burst(0.035, 300, 6000, 1), burst(0.1, 80, 900, 2)
    return mix((0, 1.3, crack), (0, 1, smoke), (0, 0.7, thump(0.07, 190, 55)))


def explosion():
    crackle = scatter(40, 1.5, lambda chance: burst(0.006, 900, 7000, int(chance * 999)), 8)
    blast = mix(
        (0, 2.0, burst(0.07, 500, 9000, 3)),
        (0, 2.2, burst(0.28, 200, 2600, 4)),
        (0, 3.0, burst(0.46, 70, 420, 5)),
        (0, 0.5, thump(0.2, 130, 38)),
        (0.25, 0.45, crackle),
    )
    return np.tanh(1.3 * blast)


def fanfare():
    lead_in = run(0.12, (262, 330, 392), lambda hertz: horn(0.12, hertz))
    return mix(
        (0, 1, lead_in),
        (0.36, 0.8, horn(0.3, 523, 392)),
        (0.72, 1, horn(0.14, 392)),
        (0.9, 1, horn(0.16, 523)),
        (1.06, 0.7, held(horn(0.9, 659, 523, 392, 262), release=0.5)),
        (1.06, 1.5, burst(0.18, 4000, 10000, 6)),
    )


def siren():
    pitch = 760 - 190 * np.cos(2 * np.pi * times(0.9) / 0.45)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return held(np.sin(phase) + np.sin(3 * phase) / 4, 0.06, 0.15)


def fuse():
    sparks = scatter(14, 0.8, lambda chance: burst(0.002, 2500, 9000, int(chance * 999)), 9)
    hiss = held(noise(1.1, 3500, 8000, 7), 0.05, 0.7)
    return mix((0, 1, knock(1250)), (0, 0.22, hiss), (0.05, 0.3, sparks))


def stop(tune):
    return mix((0, 0.5, burst(0.004, 1500, 6000)), (0.03, 1, tune))


def effects():
    """Each effect's name, its peak from 0 to 1, and its wave."""
    yield "click", 0.35, knock(1900)
    yield "refusal", 0.4, run(0.09, (220, 165), lambda hertz: held(tone(0.08, hertz, BRASS), 0.005, 0.02))
    yield "turn", 0.3, run(0.09, (784, 1175), lambda hertz: ring(hertz, 0.1))
    yield "win", 0.8, fanfare()

    yield "stop-plain", 0.45, stop(ring(880, 0.04))
    yield "stop-left", 0.5, stop(run(0.07, (1319, 988), lambda hertz: ring(hertz, 0.04)))
    yield "stop-right", 0.5, stop(run(0.07, (1568, 2093), lambda hertz: ring(hertz, 0.04)))
    yield "stop-defend-left", 0.5, stop(run(0.08, (494, 370), lambda hertz: horn(0.08, hertz)))
    yield "stop-defend-right", 0.5, stop(run(0.08, (587, 784), lambda hertz: horn(0.08, hertz)))
    yield "stop-defend-far", 0.5, stop(run(0.11, (440, 440), lambda hertz: horn(0.07, hertz)))
    yield "stop-hire", 0.5, stop(run(0.04, (1047, 1319, 1047, 1319), coin))
    yield "stop-undo", 0.4, stop(struck(tone(0.25, 300, BELL, to=200), 0.1))

    yield "gold", 0.45, scatter(6, 0.24, lambda chance: coin(2500 + 1300 * chance), 1)
    yield "blocks", 0.6, run(0.11, (330, 415, 370), knock)
    yield "compass", 0.4, mix((0, 0.6, run(0.035, (1500, 1650, 1800), knock)), (0.12, 0.6, ring(1400, 0.05)))
    yield "cannon", 0.9, mix((0, 1, shot()), (IMPACT, 0.8, thump(0.08, 150, 60)), (IMPACT, 0.8, knock(240)))
    ricochet = struck(tone(0.45, 3400, ((1, 1), (1.02, 0.6)), to=1100), 0.16)
    yield "stopped", 0.85, mix((0, 1, shot()), (IMPACT, 0.5, coin(1900)), (IMPACT, 0.45, ricochet))
    yield "breach", 0.8, rubble(0.7, 2)
    yield "plunder", 0.55, run(0.075, (3500, 3100, 2750, 2350, 2050, 1750), coin)
    lament = run(0.17, (392, 370, 349), lambda hertz: horn(0.16, hertz))
    yield "capture", 0.65, mix((0, 2, ring(520, 0.07, METAL)), (0.05, 1, lament), (0.56, 1, horn(0.35, 262)))
    yield "hire", 0.6, run(0.1, (523, 659, 784, 1047), lambda hertz: ring(hertz, 0.12))
    yield "warning", 0.4, run(0.13, (1245, 880, 1245, 880), lambda hertz: ring(hertz, 0.06))
    yield "siren", 0.45, siren()

    yield "card", 0.55, mix((0, 0.35, burst(0.012, 900, 4000, 1)), (0.035, 1, burst(0.009, 1500, 9000, 2)))
    yield "hop", 0.35, struck(tone(0.16, 240, BELL, to=620), 0.06, attack=0.008)
    yield "fuse", 0.4, fuse()
    yield "breath", 0.3, held(noise(0.35, 700, 2400, 3), attack=0.3, release=0.03)
    groan = held(tone(0.4, 233, BRASS, to=155))
    yield "late", 0.7, mix((0, 1, horn(0.14, 233, 220)), (0.18, 3, groan))
    flight = held(tone(0.4, 220, BELL, to=1300), 0.01)
    yield "leap", 0.6, mix((0, 1, flight), (0.42, 1.2, thump(0.05, 170, 70)))
    yield "deal", 0.5, mix((0, 0.3, held(noise(0.12, 1500, 5000, 5), 0.08, 0.02)), (0.12, 1, knock(620)))
    flare = held(noise(0.7, 1200, 3500, 8), 0.25, 0.3)
    yield "fuse-lit", 0.45, mix((0, 1, burst(0.03, 1200, 5000, 6)), (0.06, 0.5, flare))
    for name, hertz in zip(CLOCK_EFFECTS, (1400, 1660, 1980, 2350), strict=True):
        yield name, 0.6, mix((0, 1, ring(hertz, 0.014, METAL)), (0, 0.5, burst(0.005, 2000, 8000)))
    yield "explosion", 0.95, explosion()
    for place, semitones in enumerate(RISE):
        yield f"note-{place}", 0.4, ring(392 * 2 ** (semitones / 12), 0.085)
    for left in range(LOWEST_TICK + 1):
        flame = burst(0.05, 3000, 8000, left)
        yield f"tick-{left}", 0.5, mix((0, 1, knock(TICK_PITCHES[left])), (0, 0.3, flame))


def rendered():
    return {
        name: np.round(wave * peak * FULL_SCALE / np.abs(wave).max()).astype("<i2")
        for name, peak, wave in effects()
    }


if __name__ == "__main__":
    for old in EFFECTS_FOLDER.glob("*.wav"):
        old.unlink()
    for name, samples in rendered().items():
        with effect_file(name).open("wb") as file:
            write_wav(file, samples.tobytes())
