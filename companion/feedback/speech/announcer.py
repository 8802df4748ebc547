"""Says each move's calls in step with the screen, and drops those that the game has left behind."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from companion.core.game import Game
from companion.core.position import AnyPosition
from companion.core.setup import Names
from companion.feedback.clips import duration
from companion.feedback.speech.cache import SpeechCache
from companion.feedback.speech.lines import assemble, phrases_of, seat_name, spoken_name
from companion.parts.calls import Call, Kind, calls_of
from companion.parts.cues import Beat
from hardware.timer import ROUNDING, Clock, Timer

SHOWN_SHARE = 0.7
"""How far into a beat the screen has shown its outcome, and its effect is past its loudest."""
GAP_SECONDS = 0.2
FINISHING_SECONDS = 0.5
"""An outdated line that is this near its end is not cut."""


class Mouth(Protocol):
    def say(self, samples: bytes) -> None: ...

    def hush(self) -> None: ...


class _Line(NamedTuple):
    due: float
    sentence: str
    players: Sequence[tuple[str, int]] = ()


class Announcer:
    """Safe on any thread. Either `start()` it, or call `tick()` at each deadline."""

    def __init__(self, mouth: Mouth, cache: SpeechCache, clock: Clock = time.monotonic) -> None:
        self.every_step = False
        self.screen_counts = False
        self.cache = cache
        self._mouth = mouth
        self._clock = clock
        self._lock = threading.RLock()
        self._timer = Timer("voice", self.tick, clock)
        self._waiting: list[_Line] = []
        self._speaking_until = -GAP_SECONDS
        self._turn_goes_on = False

    def start(self) -> None:
        self._timer.start()

    def close(self) -> None:
        self._timer.close()
        self.hush()
        self.cache.close()

    def prepare_game(self, game: Game) -> None:
        if calls := calls_of(game):
            self.prepare_sentences([*calls.sentences(), *map(seat_name, range(1, game.players.stop))])

    def prepare_sentences(self, sentences: Iterable[str]) -> None:
        self.cache.prepare(phrase for sentence in sentences for phrase in phrases_of(sentence))

    def prepare_names(self, names: Names) -> None:
        self.cache.prepare(spoken_name(name, seat) for seat, name in names.items())

    def announce(
        self, game: Game, position: AnyPosition, names: Names, beats: Sequence[Beat], since: float
    ) -> None:
        """Call the move that led to `position`, whose `beats` began at `since`."""
        part = calls_of(game)
        calls = part.calls(position, self.screen_counts) if part else []
        lines = [
            _Line(since + delay, call.sentence, [(names[seat], seat) for seat in call.seats])
            for call, delay in zip(calls, _delays(calls, position, beats), strict=True)
            if self.every_step or call.kind is not Kind.STEP
        ]
        with self._lock:
            if not self._turn_goes_on or position.move is None or position.move.is_correction:
                self._waiting = []
                if self._speaking_until > self._clock() + FINISHING_SECONDS:
                    self.hush()
            self._turn_goes_on = all(call.kind is not Kind.TURN for call in calls)
            self._waiting += lines
        self._timer.wake()

    def say_now(self, sentence: str) -> None:
        """In place of all that is being said or waits."""
        with self._lock:
            self.hush()
            self._waiting = [_Line(self._clock(), sentence)]
        self._timer.wake()

    def hush(self) -> None:
        with self._lock:
            self._waiting = []
            if self._speaking_until > self._clock():
                self._mouth.hush()
            self._speaking_until = -GAP_SECONDS

    def tick(self) -> float | None:
        """Say what is due, and return when something next will be."""
        with self._lock:
            while self._waiting:
                due = max(self._waiting[0].due, self._speaking_until + GAP_SECONDS)
                if due > self._clock() + ROUNDING:
                    return due
                line = self._waiting.pop(0)
                if samples := assemble(line.sentence, line.players, self.cache.samples):
                    self._mouth.say(samples)
                    self._speaking_until = self._clock() + duration(samples)
            return None


def _delays(calls: list[Call], position: AnyPosition, beats: Sequence[Beat]) -> Iterator[float]:
    """How long after the move each call may be said. An event with no beat is shown with the one before."""
    # By identity, since events of different kinds can be equal as tuples.
    shown, start = {}, 0.0
    for beat in beats:
        shown[id(beat.event)] = start + SHOWN_SHARE * beat.seconds
        start += beat.seconds
    latest = 0.0
    for event in position.events:
        latest = shown.setdefault(id(event), latest)
    return (start if call.event is None else shown[id(call.event)] for call in calls)
