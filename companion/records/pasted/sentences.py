"""The game log's sentences, turned back into moves."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

from companion.core.forms import Form, SeatSlot, Slot, WordSlot, WordsSlot
from companion.core.game import Game
from companion.core.move import Move
from companion.records.notation import Args, Fitting
from companion.records.pasted.vocabulary import Vocabulary, in_every_language

_MARKED_NAMES = {1: "\ue001", 2: "\ue002", 3: "\ue003"}
_MARKED_NUMBER = 987_654


class Sentence(NamedTuple):
    """How the log words a form. `order` says which of the form's slots each of its open slots fills."""

    form: Form
    slots: tuple[Slot, ...]
    order: tuple[int, ...]

    def readings(self, line: Fitting, default_seat: int | None) -> Iterator[Move]:
        yield from map(self._move, line.fit(self.slots, 0))
        if default_seat and self.form.seated and self.order[0] == 0 and isinstance(self.slots[0], SeatSlot):
            yield from (self._move((default_seat, *args)) for args in line.fit(self.slots[1:], 0))

    def _move(self, args: Args) -> Move:
        """`args` has a value for each slot, and several for one that takes a run of words."""
        filled: list[Args] = [(slot,) if isinstance(slot, str) else () for slot in _all_slots(self.form)]
        order, start = iter(self.order), 0
        for slot in self.slots:
            end = start + 1 + (len(args) - len(self.slots) if isinstance(slot, WordsSlot) else 0)
            if not isinstance(slot, str):
                filled[next(order)] = args[start:end]
            start = end
        return _move_of(self.form, tuple(value for run in filled for value in run))


def log_sentences(game: Game, vocabulary: Vocabulary) -> list[Sentence]:
    """In every language. One that leaves out a part of its move is no way to spell it."""
    said = (in_every_language(partial(_sentence, game, vocabulary, form)) for form in game.rules.FORMS)
    return [sentence for sentences in said for sentence in sentences if sentence]


def _sentence(game: Game, vocabulary: Vocabulary, form: Form) -> Sentence | None:
    """Has the game word a move made of marks, and puts the form's slots where the marks came out."""
    seats, slots = count(1), _all_slots(form)
    values = tuple(next(seats) if isinstance(slot, SeatSlot) else _mark(slot) for slot in slots)
    marks = {
        _MARKED_NAMES[int(value)] if isinstance(slot, SeatSlot) else str(value): index
        for index, (slot, value) in enumerate(zip(slots, values, strict=True))
        if not isinstance(slot, str)
    }
    words = vocabulary.words(game.words.move(_move_of(form, values), _MARKED_NAMES))
    order = tuple(marks[word] for word in words if word in marks)
    if sorted(order) != sorted(marks.values()):
        return None
    return Sentence(form, tuple(slots[marks[word]] if word in marks else word for word in words), order)


def _all_slots(form: Form) -> tuple[Slot, ...]:
    return (SeatSlot(), *form.slots) if form.seated else form.slots


def _move_of(form: Form, values: Args) -> Move:
    return Move(int(values[0]), form.verb, values[1:]) if form.seated else Move(None, form.verb, values)


def _mark(slot: Slot) -> int | str:
    if isinstance(slot, WordSlot | WordsSlot):
        return slot.words[0]
    return slot if isinstance(slot, str) else _MARKED_NUMBER
