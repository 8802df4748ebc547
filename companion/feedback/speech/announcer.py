"""Says each move's calls in step with the screen, and drops those that the game has left behind."""

import threading
import time
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from companion.core.game import Game, Games
from companion.core.parts.buttons import buttons_of, no_stop
from companion.core.parts.calls import calls_of
from companion.engine.view.model import Cause, GameView, Mode, View
from companion.feedback.clips import duration
from companion.feedback.speech.cache import SpeechCache
from companion.feedback.speech.lines import BRISK, assemble, phrases_of
from companion.feedback.speech.names import spoken_names
from hardware.timer import ROUNDING, Clock, Timer

GAP_SECONDS = 0.2
FINISHING_SECONDS = 0.5
"""An outdated line that is this near its end is not cut."""


class Mouth(Protocol):
    def say(self, samples: bytes) -> None: ...

    def hush(self) -> None: ...


class _Line(NamedTuple):
    due: float
    sentence: str
    players: Sequence[tuple[str, ...]] = ()


class Announcer:
    """Safe on any thread. Either `start()` it, or call `tick()` at each deadline."""

    def __init__(self, mouth: Mouth, cache: SpeechCache, games: Games, clock: Clock = time.monotonic) -> None:
        self.cache = cache
        self._mouth = mouth
        self._games = games
        self._clock = clock
        self._lock = threading.RLock()
        self._timer = Timer("voice", self.tick, clock)
        self._waiting: list[_Line] = []
        self._speaking_until = -GAP_SECONDS
        self._turn_goes_on = False
        self._in_game = False
        self._stop = 0
        self._prepared: object = None
        for game in games.values():
            self._prepare_game(game)

    def start(self) -> None:
        self._timer.start()

    def close(self) -> None:
        self._timer.close()
        self.hush()
        self.cache.close()

    def follow(self, view: View) -> None:
        """Queues a view's lines, and has its game's phrases and its players' names made first."""
        if (table := view.lobby or view.game) and self._prepared != (table.setup, table.seats):
            self._prepared = (table.setup, table.seats)
            self._prepare_game(self._games[table.key])
            self.cache.prepare(chain.from_iterable(spoken_names(table.setup, table.seats).values()))
        game = view.game
        if view.settings.mute or (game.cause in (Cause.OPENED, Cause.JUMPED) if game else self._in_game):
            self.hush()
        # A game that is found paused is still waiting for the window to open.
        causes = (Cause.OPENED, Cause.MOVED) if view.mode is Mode.PLAYING else (Cause.MOVED,)
        if game and game.cause in causes and not view.settings.mute:
            self._announce(game)
        if game and game.aim and game.aim.number != self._stop and not view.settings.mute:
            self._stop = game.aim.number
            self.say_instead(f"{BRISK}{game.aim.word}.")
        self._in_game = game is not None

    def prepare_sentences(self, sentences: Iterable[str]) -> None:
        self.cache.prepare(phrase for sentence in sentences for phrase in phrases_of(sentence))

    def say_instead(self, sentence: str, delay: float = 0.0) -> None:
        """Says this in place of all that is being said or waits."""
        with self._lock:
            self.hush()
            self._waiting = [_Line(self._clock() + delay, sentence)]
        self._timer.wake()

    def seconds_left(self) -> float:
        """Gives a time before which it will not have finished, which is 0 once it has."""
        with self._lock:
            left = max(0.0, self._speaking_until - self._clock())
            return left + GAP_SECONDS if self._waiting else left

    def hush(self) -> None:
        with self._lock:
            self._waiting = []
            if self._speaking_until > self._clock():
                self._mouth.hush()
            self._speaking_until = -GAP_SECONDS

    def tick(self) -> float | None:
        """Says what is due, and returns when something next will be."""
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

    def _prepare_game(self, game: Game) -> None:
        if calls := calls_of(game):
            self.prepare_sentences(calls.sentences())
        if buttons := buttons_of(game):
            self.prepare_sentences(f"{BRISK}{word}." for word in (*buttons.stop_words(), no_stop().word))

    def _announce(self, game: GameView) -> None:
        names = spoken_names(game.setup, game.seats)
        with self._lock:
            if not self._turn_goes_on or game.last_move is None or game.last_move.is_correction:
                self._waiting = []
                if self._speaking_until > self._clock() + FINISHING_SECONDS:
                    self.hush()
            self._turn_goes_on = not any(line.ends_turn for line in game.spoken)
            self._waiting += [
                _Line(game.since + delay, sentence, [names[seat] for seat in seats])
                for delay, sentence, seats, _ends_turn in game.spoken
            ]
        self._timer.wake()
