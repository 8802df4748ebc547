"""Plays effects and speech on the best sound card that opens, several at once and without clipping."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from companion.feedback.clips import Clip, duration, effect_file, read_wav
from companion.system.audio import CHANNELS, CannotOpen, Card, Mixer, cards_to_try, open_card
from hardware.timer import Clock, report

IDLE_SECONDS = 8.0
"""An open card costs processor time, so outside a game it is closed after this long without a sound."""
RETRY_SECONDS = 2.0
"""The least time between two looks at the cards."""
LATE_SECONDS = 1.0
STALLED_SECONDS = 2.0
"""A card that is still playing a sound this long after its end has stopped taking samples."""
QUIET_GAIN = 0.4

_HEADROOM = 0.98
_LAG_SECONDS = 0.15  # how far the card may be behind the clock
_VOICE, *_EFFECTS = range(CHANNELS)


class _Sounding(NamedTuple):
    clip: Clip
    start: float


class Speaker:
    """Safe on any thread, and no call waits for the card. With no card it is silent."""

    def __init__(
        self,
        find_cards: Callable[[str], list[Card]] = cards_to_try,
        open_mixer: Callable[[Card], Mixer] = open_card,
        clock: Clock = time.monotonic,
    ) -> None:
        self._find_cards = find_cards
        self._open_mixer = open_mixer
        self._clock = clock
        self._gain, self._picked = 1.0, ""
        self._kept_open = False
        self._mixer: Mixer | None = None
        self._card: Card | None = None
        self._cards: list[Card] = []
        self._next_look = 0.0
        self._sounding: dict[int, _Sounding] = {}
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="speaker", daemon=True)
        self._thread.start()

    @property
    def is_open(self) -> bool:
        """Says whether a card is open, as it is during a game and just after a sound."""
        return self._mixer is not None

    def configure(self, volume: float, card: str, *, quiet: bool = False) -> None:
        """Sets the volume and the card.

        `volume` is from 0 to 1, as the ear judges it. An empty `card` means the best one.
        """
        gain = max(0.0, min(1.0, volume)) ** 2 * (QUIET_GAIN if quiet else 1.0)
        self._jobs.put(partial(self._configure, gain, card))

    def keep_open(self, wanted: bool) -> None:
        """Opens the card now and holds it, or lets it close. HDMI loses its first second after opening."""
        was_kept, self._kept_open = self._kept_open, wanted
        if wanted and not was_kept:
            self._jobs.put(self._tend_card)

    def play(self, effect: str) -> None:
        asked = self._clock()
        self._jobs.put(lambda: self._start(_effect(effect), _EFFECTS, asked))

    def stop(self) -> None:
        """Ends every effect."""
        self._jobs.put(partial(self._halt, _EFFECTS))

    def say(self, samples: bytes) -> None:
        """Plays a spoken line, and ends what was being said."""
        asked = self._clock()
        self._jobs.put(lambda: self._start(Clip(samples), [_VOICE], asked))

    def hush(self) -> None:
        self._jobs.put(partial(self._halt, [_VOICE]))

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(1.0)

    def _serve(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=IDLE_SECONDS if self._mixer else None)
            except Empty:
                job = self._tend_card
            if job is None:
                self._close_mixer()
                return
            try:
                job()
            except Exception as error:
                report(error)

    def _configure(self, gain: float, card: str) -> None:
        if card != self._picked:
            self._close_mixer()
            self._next_look = 0.0
        self._gain, self._picked = gain, card
        if self._kept_open and gain:
            self._choose_card()
        self._balance()

    def _start(self, clip: Clip, channels: list[int], asked: float) -> None:
        if not self._gain:
            return
        self._forget_finished()
        self._choose_card()
        now = self._clock()
        if self._mixer is None or now - asked > LATE_SECONDS:
            return
        channel = min(channels, key=lambda each: self._sounding[each].start if each in self._sounding else -1)
        self._halt([channel])
        self._sounding[channel] = _Sounding(clip, now)
        self._balance()
        self._mixer.play(channel, clip.samples)

    def _balance(self) -> None:
        """Gives every channel the highest gain at which their peaks together cannot clip."""
        heard_until = self._clock() - _LAG_SECONDS
        loudest = sum(clip.peak_after(heard_until - start) for clip, start in self._sounding.values())
        if self._mixer:
            self._mixer.set_gain(min(self._gain, _HEADROOM / max(loudest, _HEADROOM)))

    def _halt(self, channels: list[int]) -> None:
        for channel in channels:
            if self._sounding.pop(channel, None) and self._mixer:
                self._mixer.halt(channel)

    def _forget_finished(self) -> None:
        if mixer := self._mixer:
            self._halt([channel for channel in self._sounding if not mixer.is_playing(channel)])

    def _choose_card(self) -> None:
        if self._mixer and (self._mixer.is_lost or self._has_stalled()):
            self._close_mixer()
            self._next_look = 0.0
        if self._clock() < self._next_look:
            return
        self._next_look = self._clock() + RETRY_SECONDS
        cards, before = self._find_cards(self._picked), self._cards
        self._cards = cards
        # Trying a busy card again means closing the one that serves meanwhile, so it waits for a line's end.
        if self._mixer and (cards[:1] == [self._card] or (cards == before and _VOICE in self._sounding)):
            return
        self._close_mixer()
        for card in cards:
            with suppress(CannotOpen):
                self._mixer, self._card = self._open_mixer(card), card
                return

    def _tend_card(self) -> None:
        self._forget_finished()
        if self._kept_open and self._gain:
            self._choose_card()
        elif not self._sounding or self._has_stalled():
            self._close_mixer()

    def _has_stalled(self) -> bool:
        ends = (start + duration(clip.samples) for clip, start in self._sounding.values())
        return any(self._clock() > end + STALLED_SECONDS for end in ends)

    def _close_mixer(self) -> None:
        if self._mixer:
            self._mixer.close()
        self._mixer, self._card, self._sounding = None, None, {}


@cache
def _effect(name: str) -> Clip:
    return Clip(read_wav(effect_file(name)))
