"""Moves as people type them, read by the forms that each game declares."""

from collections.abc import Iterator
from itertools import takewhile

from companion.core.forms import Form, NumberSlot, SeatSlot, Slot, WordSlot, WordsSlot
from companion.core.game import Game
from companion.core.language import _
from companion.core.move import Move
from companion.core.names import excerpt, folded, single_spaced
from companion.core.setup import Setup
from companion.records.errors import Ambiguous, Unreadable, nearest, unknown_word
from companion.records.values import whole_number

Args = tuple[int | str, ...]

_SEAT = SeatSlot()
MOST_WORDS = 100


def read_move(text: str, game: Game, setup: Setup, default_seat: int | None = None) -> Move:
    """`default_seat` makes a move that names nobody. Raises `Unreadable`; the rules are not asked."""
    forms = game.rules.FORMS
    # Names are tried second, so that the written form means the same whatever the players are called.
    for players in ((), setup.players):
        line = _split(text, len(setup.players), players)
        if move := only_reading({move for form in forms for move in line.readings(form, default_seat)}):
            return move
    raise diagnose(line, forms)


def only_reading(moves: set[Move]) -> Move | None:
    """Raises `Ambiguous`."""
    if len(moves) > 1:
        readings = "; ".join(sorted(map(str, moves)))
        raise Ambiguous(_("This can be read as: {moves}. Use seat numbers.").format(moves=readings))
    return next(iter(moves), None)


def read_seat(text: str, players: tuple[str, ...]) -> int:
    """A seat's number or a player's name. Raises `Unreadable`."""
    line = _split(text, len(players), players)
    seats = [args[0] for args in line.fit((_SEAT,), 0)]
    if len(seats) > 1:
        raise Ambiguous(_("“{name}” fits more than one seat. Use its number.").format(name=excerpt(text)))
    if not seats:
        raise _no_seat(len(players)) if text.isdecimal() else unknown_word(text, (), players)
    return int(seats[0])


def usage(form: Form) -> str:
    """A form as help shows it, without the seat that moves.

    >>> usage(Form("fire", (SeatSlot(), "take", WordSlot(("general", "engineer")))))
    'fire SEAT take general|engineer'
    """
    return " ".join([form.verb, *map(_slot_usage, form.slots)])


def _slot_usage(slot: Slot) -> str:
    if isinstance(slot, SeatSlot):
        return _("SEAT")
    if isinstance(slot, NumberSlot):
        return _("NUMBER")
    return "|".join(_words_of(slot)) + ("…" if isinstance(slot, WordsSlot) else "")


def _words_of(slot: Slot | None) -> tuple[str, ...]:
    if isinstance(slot, WordSlot | WordsSlot):
        return slot.words
    return (slot,) if isinstance(slot, str) else ()


def _split(text: str, seats: int, players: tuple[str, ...]) -> "Fitting":
    typed = single_spaced(text).split(" ", MOST_WORDS)
    names = [(seat, folded(name).split(" ")) for seat, name in enumerate(players, 1) if not name.isdecimal()]
    return Fitting(typed, [folded(word) for word in typed], seats, players, names)


class Fitting:
    """Fits words to slots in every way possible, and remembers the furthest word where one way failed.

    `typed` has each word as it is quoted in a fault, and `names` the runs of words that stand for seats.
    """

    def __init__(
        self,
        typed: list[str],
        words: list[str],
        seats: int,
        players: tuple[str, ...],
        names: list[tuple[int, list[str]]],
    ) -> None:
        self.typed = typed
        self.words = words
        self.seats = seats
        self.players = players
        self.names = names
        self.stuck_at = 0
        self.wanted: list[Slot | None] = []

    def afresh(self) -> "Fitting":
        return Fitting(self.typed, self.words, self.seats, self.players, self.names)

    def readings(self, form: Form, default_seat: int | None) -> Iterator[Move]:
        verb = form.verb.split()
        pattern = (*verb, *form.slots)
        if form.seated:
            for args in self.fit((_SEAT, *pattern), 0):
                yield Move(int(args[0]), form.verb, args[1 + len(verb) :])
        if not form.seated or default_seat is not None:
            for args in self.fit(pattern, 0):
                yield Move(default_seat if form.seated else None, form.verb, args[len(verb) :])

    def fit(self, slots: tuple[Slot, ...], start: int) -> Iterator[Args]:
        """Each way in which the slots take all the words from `start` on."""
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
            for rest in self.fit(slots[1:], end):
                yield args + rest

    def _fillings(self, slot: Slot, start: int) -> list[tuple[Args, int]]:
        word = self.words[start]
        if isinstance(slot, SeatSlot):
            return self._seats(start)
        if isinstance(slot, NumberSlot):
            number = whole_number(word)
            return [] if number is None else [((number,), start + 1)]
        if word not in _words_of(slot):
            return []
        if not isinstance(slot, WordsSlot):
            return [((word,), start + 1)]
        run = tuple(takewhile(slot.words.__contains__, self.words[start:]))
        if (end := start + len(run)) < len(self.words):
            self._stuck(end, slot)
        return [(run, end)]

    def _seats(self, start: int) -> list[tuple[Args, int]]:
        found: list[tuple[Args, int]] = [
            ((seat,), start + len(name))
            for seat, name in self.names
            if self.words[start : start + len(name)] == name
        ]
        number = whole_number(self.words[start])
        if number is not None and 1 <= number <= self.seats:
            found.append(((number,), start + 1))
        return found

    def _stuck(self, at: int, slot: Slot | None) -> None:
        if at > self.stuck_at:
            self.stuck_at, self.wanted = at, []
        if at == self.stuck_at:
            self.wanted.append(slot)


def diagnose(line: Fitting, forms: tuple[Form, ...]) -> Unreadable:
    """Why nothing fitted."""
    if misplaced := _misplaced_seat(line, forms):
        return misplaced
    if line.stuck_at == len(line.words):
        options = ", ".join(dict.fromkeys(_slot_usage(slot) for slot in line.wanted if slot is not None))
        return Unreadable(_("The move is not complete. Add: {options}.").format(options=options))
    typed = line.typed[line.stuck_at]
    known = [word for slot in line.wanted for word in _words_of(slot)]
    kinds = set(map(type, line.wanted))
    if SeatSlot in kinds:
        return _no_seat(line.seats) if typed.isdecimal() else unknown_word(typed, known, line.players)
    if verbs := _verbs_that_take(line.words[line.stuck_at], forms, known):
        sentence = _("Say what is done with “{word}”: {verbs}.")
        return Unreadable(sentence.format(word=excerpt(typed), verbs=", ".join(verbs)))
    if NumberSlot in kinds and not nearest(typed, known):
        sentence = _("“{word}” is not a whole number that fits here.")
        return Unreadable(sentence.format(word=excerpt(typed)))
    if type(None) in kinds and not nearest(typed, known):
        return Unreadable(_("The move should end before “{word}”.").format(word=excerpt(typed)))
    return unknown_word(typed, known)


def _verbs_that_take(word: str, forms: tuple[Form, ...], wanted: list[str]) -> list[str]:
    return [form.verb for form in forms if form.verb in wanted and word in _words_of((*form.slots, None)[0])]


def _misplaced_seat(line: Fitting, forms: tuple[Form, ...]) -> Unreadable | None:
    """Whether the move would do with a seat in front, or without the one it has."""
    probe = line.afresh()
    for form in forms:
        if any(probe.readings(form._replace(seated=not form.seated), None)):
            if form.seated:
                return Unreadable(_("Say who moves: start with a seat’s number or a player’s name."))
            return Unreadable(_("“{verb}” takes no seat in front of it.").format(verb=form.verb))
    return None


def _no_seat(seats: int) -> Unreadable:
    return Unreadable(_("There is no such seat. They go from 1 to {last}.").format(last=seats))
