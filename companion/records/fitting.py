"""Fitting a line's words to a game's forms, and to the sentences of its log."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from itertools import count, takewhile
from typing import NamedTuple, TypeVar

from companion.core.game import Game
from companion.core.language import LANGUAGES, _, speaking
from companion.core.names import name_key
from companion.core.rules import Form, Move, NumberSlot, SeatSlot, Slot, WordSlot, WordsSlot

Args = tuple[int | str, ...]
Said = TypeVar("Said")

_SEAT = SeatSlot()
_MOST_DIGITS = 9
MOST_WORDS = 100
_USES = frozenset({"use", "used", "uses"})
_FILLERS = _USES | {"against", "and", "at", "e", "the", "to", "&"}
_PUNCTUATION = r"""[,;:|"“”*`()→!=\u200c\u200d]|->|__|\.+(?!\S)|(?<!\S)[-–—](?!\S)(?!\s\d)"""
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
# What a game is asked to word, to see where the parts of a move go in its sentence.
_MARKED_NAMES = {1: "\ue001", 2: "\ue002", 3: "\ue003"}
_MARKED_NUMBER = 987_654


def whole_number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) <= _MOST_DIGITS else None


def in_every_language(say: Callable[[], Said]) -> list[Said]:
    said = []
    for language in LANGUAGES:
        with speaking(language):
            said.append(say())
    return said


def split_words(text: str) -> list[str]:
    """A sentence's words, without its punctuation.

    >>> split_words("Ana: takes Bo’s burn-2.")
    ['Ana', 'takes', 'Bo', "'s", 'burn', '2']
    """
    text = re.sub(r"(?<=[^\W\d])-(?=\d\b)", " ", text.translate(_FULL_WIDTH))
    text = re.sub(r"(?<=\S)['’‘\u02bc\xb4][sS]\b", " 's", text)
    return re.sub(_PUNCTUATION, " ", text).split(None, MOST_WORDS)


class Vocabulary:
    """A translator from the screen's words, in any language, to a record's own.

    Names go through it as moves do, so whatever it does to a word, a name still finds its seat.
    """

    def __init__(self, game: Game, fillers: frozenset[str]) -> None:
        self._game = game
        self._phrases = _phrases(game)
        self._longest = max(map(len, self._phrases), default=1)
        self._fillers = fillers
        self._seat_words = {"seat", *in_every_language(lambda: _phrase(_("Player {seat}"))[0])}

    @cached_property
    def sentences(self) -> list["Pattern"]:
        """The log's, in every language. One that leaves out a part of its move is no way to spell it."""
        word = partial(Pattern.of_the_log, self._game, self)
        said = (in_every_language(partial(word, form)) for form in self._game.rules.FORMS)
        return [sentence for sentences in said for sentence in sentences if sentence]

    def words(self, text: str) -> list[str]:
        return [word for _typed, word in self.read(text)]

    def read(self, text: str) -> Iterator[tuple[str, str]]:
        """Each word that counts, as it was typed and as a record spells it."""
        typed, words = split_words(text), _phrase(text)
        start = 0
        while start < len(words):
            ends = range(min(start + self._longest, len(words)), start, -1)
            end = next((end for end in ends if words[start:end] in self._phrases), start + 1)
            word = self._phrases.get(words[start:end], words[start])
            before_number = end < len(words) and words[end].isdecimal()
            is_filler = word in self._fillers and (start > 0 or word in _USES)
            if not is_filler and not (before_number and word in self._seat_words):
                yield " ".join(typed[start:end]), word
            start = end


_shared_vocabulary = cache(Vocabulary)


def vocabulary_of(game: Game, players: tuple[str, ...] = ()) -> Vocabulary:
    """A word in a player's name is never a filler. Most tables have none such, and share one."""
    return _shared_vocabulary(game, _FILLERS - {word for name in players for word in _phrase(name)})


def _phrases(game: Game) -> dict[tuple[str, ...], str]:
    slots = [slot for form in game.rules.FORMS for slot in Pattern.of(form).slots]
    phrases: dict[tuple[str, ...], str] = {(f"{slot}s",): slot for slot in slots if isinstance(slot, str)}
    for verb in (form.verb.split()[0] for form in game.rules.FORMS):
        phrases |= {(each,): verb for each in (f"{verb}es", f"{verb}ed", f"{verb}d", verb.removesuffix("s"))}
    for titles in in_every_language(game.words.titles):
        phrases |= {_phrase(title): word for word, title in titles.items()}
    return phrases | {(word,): word for slot in slots for word in words_of(slot)}


def _phrase(text: str) -> tuple[str, ...]:
    return tuple(map(name_key, split_words(text)))


class Pattern(NamedTuple):
    """One wording of a form. `order` says which of the form's parts each open slot fills."""

    form: Form
    slots: tuple[Slot, ...]
    order: tuple[int, ...]

    @classmethod
    def of(cls, form: Form) -> "Pattern":
        order = tuple(index for index, part in enumerate(_parts_of(form)) if not isinstance(part, str))
        return cls(form, (*[_SEAT] * form.seated, *form.verb.split(), *form.slots), order)

    @classmethod
    def of_the_log(cls, game: Game, vocabulary: Vocabulary, form: Form) -> "Pattern | None":
        """Has the game word a move made of marks, and puts the form's slots where the marks came out."""
        seats, parts, opened = count(1), _parts_of(form), cls.of(form)
        values: dict[int, int | str] = {
            index: next(seats) if isinstance(part, SeatSlot) else _mark(part)
            for index, part in enumerate(parts)
            if index in opened.order
        }
        marks = {
            _MARKED_NAMES[int(value)] if isinstance(parts[index], SeatSlot) else str(value): index
            for index, value in values.items()
        }
        move = opened.move(tuple((value,) for value in values.values()))
        words = vocabulary.words(game.words.move(move, _MARKED_NAMES))
        order = tuple(marks[word] for word in words if word in marks)
        slots = tuple(parts[marks[word]] if word in marks else word for word in words)
        return cls(form, slots, order) if tuple(sorted(order)) == opened.order else None

    def move(self, fillings: tuple[Args, ...]) -> Move:
        filled = dict(zip(self.order, fillings, strict=True))
        runs = (
            (part,) if isinstance(part, str) else filled[i] for i, part in enumerate(_parts_of(self.form))
        )
        args = tuple(value for run in runs for value in run)
        return (
            Move(int(args[0]), self.form.verb, args[1:])
            if self.form.seated
            else Move(None, self.form.verb, args)
        )


class Fitting:
    """A line's words, fitted to slots in every way possible. It keeps the furthest word where a way failed.

    `typed` has each word as it is quoted in a fault, and `names` the runs of words that stand for seats.
    """

    def __init__(
        self, typed: list[str], words: list[str], players: tuple[str, ...], names: list[tuple[int, list[str]]]
    ) -> None:
        self.typed = typed
        self.words = words
        self.players = players
        self.names = names
        self.stuck_at = 0
        self.wanted: list[Slot | None] = []

    def moves(self, patterns: list[Pattern], default_seat: int | None) -> set[Move]:
        found = set()
        for pattern in patterns:
            found |= {pattern.move(fillings) for fillings in self._fit(pattern.slots, 0)}
            if (
                default_seat
                and pattern.form.seated
                and pattern.order[0] == 0
                and isinstance(pattern.slots[0], SeatSlot)
            ):
                found |= {pattern.move(((default_seat,), *rest)) for rest in self._fit(pattern.slots[1:], 0)}
        return found

    def seats_at(self, start: int) -> list[tuple[Args, int]]:
        found: list[tuple[Args, int]] = [
            ((seat,), start + len(name))
            for seat, name in self.names
            if self.words[start : start + len(name)] == name
        ]
        number = whole_number("".join(self.words[start : start + 1]))
        return [*found, ((number,), start + 1)] if number and number <= len(self.players) else found

    def _fit(self, slots: tuple[Slot, ...], start: int) -> Iterator[tuple[Args, ...]]:
        """Each way in which the slots take all the words from `start` on: the open slots' fillings."""
        if not slots:
            if start == len(self.words):
                yield ()
            else:
                self._stuck(start, None)
            return
        fillings = self._fillings(slots[0], start) if start < len(self.words) else []
        if not fillings:
            self._stuck(start, slots[0])
        for args, end in fillings:
            for rest in self._fit(slots[1:], end):
                yield rest if isinstance(slots[0], str) else (args, *rest)

    def _fillings(self, slot: Slot, start: int) -> list[tuple[Args, int]]:
        word = self.words[start]
        if isinstance(slot, SeatSlot):
            return self.seats_at(start)
        if isinstance(slot, NumberSlot):
            number = whole_number(word)
            return [] if number is None else [((number,), start + 1)]
        if word not in words_of(slot):
            return []
        if not isinstance(slot, WordsSlot):
            return [((word,), start + 1)]
        run = tuple(takewhile(slot.words.__contains__, self.words[start:]))
        if (end := start + len(run)) < len(self.words):
            self._stuck(end, slot)
        return [(run, end)]

    def _stuck(self, at: int, slot: Slot | None) -> None:
        if at > self.stuck_at:
            self.stuck_at, self.wanted = at, []
        if at == self.stuck_at:
            self.wanted.append(slot)


def _mark(slot: Slot) -> int | str:
    return words_of(slot)[0] if words_of(slot) else _MARKED_NUMBER


def _parts_of(form: Form) -> tuple[Slot, ...]:
    return (_SEAT, *form.slots) if form.seated else form.slots


def words_of(slot: Slot | None) -> tuple[str, ...]:
    if isinstance(slot, WordSlot | WordsSlot):
        return slot.words
    return (slot,) if isinstance(slot, str) else ()
