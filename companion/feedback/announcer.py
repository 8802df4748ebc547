"""The voice's lines: each move's calls, said in step with the screen and joined from ready-made clips.

Names are clips of their own, so a phrase is made once for everyone who will ever play.
"""

import re
import threading
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from companion.core.game import Game, Games
from companion.core.language import _
from companion.core.parts.cues import cues_of
from companion.core.parts.view import views_of
from companion.core.setup import Setup
from companion.engine.view.model import Cause, GameView, Mode, View
from companion.engine.view.names import brief_setup
from companion.feedback.clips import duration, silence
from companion.feedback.speaker import Speaker
from companion.feedback.speech_cache import SpeechCache
from companion.feedback.synthesiser import BRISK
from companion.storage.model import Seat
from hardware.timer import ROUNDING, Clock, Timer

GAP_SECONDS = 0.2
PATIENCE_SECONDS = 8.0
"""How long a line that could not be made ahead waits for its clips."""
FINISHING_SECONDS = 0.5
"""An outdated line that is this near its end is not cut."""

_NAME = re.compile(r"\{(name|other)\}")
_WORD = r"[\p{Latin}0-9](?:'?[\p{Latin}\p{Mn}0-9])*"
_LEADING_MARKS = re.compile(r"[\s,.!?:;]*")
_PAUSES = {",": 0.1, ":": 0.1, ".": 0.22, "!": 0.22}

Samples = Callable[[str], bytes | None]


def spoken_names(setup: Setup, seats: Sequence[Seat]) -> dict[int, tuple[str, ...]]:
    """Gives the text of each seat's clips: its name, and its colour, which serves until that is ready.

    A long name is as short as on the screen, except where the screen shows only a shape.
    """
    brief = brief_setup(setup, seats).names
    return {
        seat: tuple(
            filter(None, (name_clip(brief[seat]) or name_clip(name), name_clip(setup.nickname(seat))))
        )
        for seat, name in setup.names.items()
    }


@lru_cache(maxsize=64)
def name_clip(name: str) -> str:
    """A name as text that the voices can read, or an empty string if it has none.

    Only Latin letters and digits are kept, so that no engine finds markup in a name.

    >>> [name_clip(name) for name in ("Zoë", "Thảo", "Otto II", "[[Bo]] <b>", "O’Neil 🦉", "李")]
    ['Zoë.', 'Thao.', 'Otto 2.', 'Bo b.', "O'Neil.", '']
    """
    import regex
    from anyascii import anyascii

    words = regex.findall(_WORD, unicodedata.normalize("NFKC", name).replace("’", "'"))
    # The voices spell out some words that have a letter beyond those of Western Europe.
    words = [regex.sub(r"[^\x00-\xff]", lambda letter: anyascii(letter[0]), word) for word in words]
    said = " ".join([*words[:1], *map(_in_digits, words[1:])])
    return said and f"{said}."


def _in_digits(word: str) -> str:
    """A Roman numeral as a number. One letter alone is an initial, and Xi and Vi are names."""
    from roman import InvalidRomanNumeralError, fromRoman

    if len(word) > 1 and (set(word) <= set("IVX") or set(word) <= set("ivx")):
        with suppress(InvalidRomanNumeralError):
            return str(fromRoman(word.upper()))
    return word


def phrases_of(sentence: str) -> Iterator[str]:
    """Yields the stretches between a sentence's names, each of which is a clip.

    >>> list(phrases_of("{name} fires at {other}. Blocked!"))
    ['fires at', 'Blocked!']
    """
    return filter(None, (_split(text)[1] for text in _NAME.split(sentence)[::2]))


def assemble(sentence: str, players: Sequence[tuple[str, ...]], samples: Samples) -> bytes | None:
    """Joins clips into a line.

    `players` are the clips of `spoken_names` for {name}, then for {other}. None if a phrase is not ready.
    """
    clips: list[bytes | None] = []
    for index, part in enumerate(_NAME.split(sentence)):
        if index % 2:
            clips.append(next(filter(None, map(samples, players[part == "other"])), None))
            continue
        marks, phrase = _split(part)
        if phrase or not sentence.endswith("}" + part):
            clips.append(silence(max((_PAUSES.get(mark, 0.0) for mark in marks), default=0.0)))
        if phrase:
            clips.append(samples(phrase))
    return None if None in clips else b"".join(filter(None, clips))


def _split(text: str) -> tuple[str, str]:
    phrase = _LEADING_MARKS.sub("", text, count=1)
    return text.removesuffix(phrase), phrase.rstrip()


class _Line(NamedTuple):
    due: float
    sentence: str
    players: Sequence[tuple[str, ...]] = ()
    waits_until: float = 0.0


def _briskly(word: str) -> str:
    return f"{BRISK}{word}."


def _with_fields(
    text: str, players: Mapping[str, tuple[str, ...]]
) -> tuple[str, list[tuple[str, ...]]] | None:
    """Takes the names out of a text, so that they are said by their own clips. None if there are over two.

    >>> _with_fields("Al should point at Al B.", {"Al": ("Al",), "Al B": ("Bee",)})
    ('{name} should point at {other}.', [('Al',), ('Bee',)])
    """
    names = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({names})(?!\w)", text)
    named = [players[name] for name in parts[1::2]]
    if len(named) > 2:
        return None
    parts[1::2] = ("{name}", "{other}")[: len(named)]
    return "".join(parts), named


class Announcer:
    """The queue of what the voice has to say, which drops lines that the game has left behind.

    It is safe on any thread. Either `start()` it, or call `tick()` at each deadline.
    """

    def __init__(
        self, speaker: Speaker, cache: SpeechCache, games: Games, clock: Clock = time.monotonic
    ) -> None:
        self.cache = cache
        self._speaker = speaker
        self._games = games
        self._clock = clock
        self._lock = threading.RLock()
        self._timer = Timer("voice", self.tick, clock)
        self._waiting: list[_Line] = []
        self._speaking_until = -GAP_SECONDS
        self._turn_goes_on = False
        self._in_game = False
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
        self._in_game = game is not None
        if game is None or view.settings.mute:
            return
        # A game that is found paused is still waiting for the window to open.
        if game.cause is Cause.MOVED or (game.cause is Cause.OPENED and view.mode is Mode.PLAYING):
            self._announce(game)
        elif game.cause is Cause.JUMPED:
            self._read_totals(game)
        elif game.cause is Cause.STEPPED and game.highlights:
            self.prepare_sentences([word := _briskly(game.highlights[0].word)])
            self.say_instead(word)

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
                self._speaker.hush()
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
                    self._speaker.say(samples)
                    self._speaking_until = self._clock() + duration(samples)
                elif self._clock() < line.waits_until:
                    self._waiting.insert(0, line._replace(due=self._clock() + GAP_SECONDS))
            return None

    def _prepare_game(self, game: Game) -> None:
        if calls := cues_of(game):
            self.prepare_sentences(calls.sentences())
        if views := views_of(game):
            self.prepare_sentences(map(_briskly, (*views.stop_words(), _("Undo"), _("Rematch"))))
        self.prepare_sentences([f"{_('Undone')}."])

    def _read_totals(self, game: GameView) -> None:
        """Reads out the card after an undo. Its amounts are too many to make ahead, so each line may wait."""
        names, now = spoken_names(game.setup, game.seats), self._clock()
        texts = [game.card.heading, *(part for total in game.card.totals for part in total.text.split(" · "))]
        by_name = {game.names[seat]: names[seat] for seat in game.setup.seats}
        lines = [line for text in texts if text and (line := _with_fields(f"{text}.", by_name))]
        self.prepare_sentences(sentence for sentence, _players in lines)
        with self._lock:
            self._waiting = [_Line(now, *line, now + PATIENCE_SECONDS) for line in lines]
            self._turn_goes_on = False
        self._timer.wake()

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
