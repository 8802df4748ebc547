"""Moves as people type them, read by the forms that each game declares and the sentences of its log."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property

from companion.core.game import Game
from companion.core.language import _
from companion.core.names import excerpt, folded, name_key
from companion.core.rules import Form, Move, NumberSlot, SeatSlot, Slot, WordsSlot
from companion.core.setup import Setup
from companion.records.errors import Ambiguous, Unreadable, nearest, unknown_word
from companion.records.fitting import (
    MOST_WORDS,
    Fitting,
    Pattern,
    Vocabulary,
    split_words,
    vocabulary_of,
    whole_number,
    words_of,
)
from companion.records.text import BULLET, LIST_NUMBER, LONGEST_LINE, SENDER, STAMP, after, tidied

_ROW_NUMBER = r"(\d{1,5})(?:\s?[-–—:,;\t]\s*|( )(?=\D))"


def read_move(text: str, game: Game, setup: Setup, default_seat: int | None = None) -> Move:
    """`default_seat` makes a move that names nobody. Raises `Unreadable`; the rules are not asked."""
    return MoveReader(game, setup.players).read(tidied(text).strip(" \t"), default_seat)


def read_seat(text: str, players: tuple[str, ...]) -> int:
    """A seat's number or a player's name. Raises `Unreadable`."""
    named = [seat for seat, name in enumerate(players, 1) if name_key(name) == name_key(text)]
    if len(named) > 1 and not text.isdecimal():
        raise Ambiguous(_("“{name}” fits more than one seat. Use its number.").format(name=excerpt(text)))
    if named and not text.isdecimal():
        return named[0]
    if digits := re.fullmatch(r"(?i)(?:(?:player|seat|jogador) )?(\d+)", text):
        if 1 <= (seat := whole_number(digits[1]) or 0) <= len(players):
            return seat
        raise _no_seat(len(players))
    if text.endswith("."):
        return read_seat(text.rstrip("."), players)
    raise unknown_word(text, (), players)


def usage(form: Form) -> str:
    """A form as help shows it, without the seat that moves.

    >>> from companion.core.rules import WordSlot
    >>> usage(Form("fire", (SeatSlot(), "take", WordSlot(("general", "engineer")))))
    'fire SEAT take general|engineer'
    """
    return " ".join([form.verb, *map(_slot_usage, form.slots)])


class MoveReader:
    """A reader for the moves of one game among one set of players. It takes `tidied` lines.

    A line means what it spells with seat numbers, or else with names, or else in the screen's words.
    So what Boomtable writes means the same whatever the players are called.
    """

    def __init__(self, game: Game, players: tuple[str, ...]) -> None:
        self._game = game
        self._players = players
        self._forms = [Pattern.of(form) for form in game.rules.FORMS]
        self._names = self._named(lambda name: folded(tidied(name)).split())
        self._verbs = {form.verb.split()[0] for form in game.rules.FORMS}
        self._first_words = self._verbs | {words[0] for _seat, words in self._names}
        self._spelled = cache(self._read_spelled)
        self._marked = cache(self._read_marked)
        self._worded = cache(self._read_worded)

    def read(self, text: str, default_seat: int | None = None) -> Move:
        """`default_seat` makes a move that names nobody. Raises `Unreadable`; the rules are not asked."""
        if len(text) > LONGEST_LINE:
            raise too_long()
        if self.is_commented_move(text):
            raise Ambiguous(_("This is either a comment or a move. Put a space after the #, or use a seat."))
        moves = self.readings(text, default_seat)
        if len(moves) > 1:
            readings = "; ".join(sorted(map(str, moves)))
            raise Ambiguous(_("This can be read as: {moves}. Use seat numbers.").format(moves=readings))
        if not moves:
            raise self._fault(text, default_seat)
        return next(iter(moves))

    def readings(self, text: str, default_seat: int | None = None) -> set[Move]:
        """Every move that the line could be."""
        if moves := self._spelled(text, default_seat):
            return moves
        if not (stamp := re.match(STAMP, text)):
            return self._marked(text, default_seat)
        said = text[stamp.end() :]
        return self._marked(said, default_seat) | self._marked(after(SENDER, said), None)

    def is_commented_move(self, text: str) -> bool:
        """Whether it is a move that starts with #, as `#1 Ana funds` and those of a player called #x do."""
        if not text.startswith("#") or len(text) > LONGEST_LINE:
            return False
        if text[1:2].isdecimal() and self.readings(after(r"#\d+[.):\s]*", text), 1):
            return True
        return bool(self._spelled(text, None))

    def is_like_a_move(self, text: str) -> bool:
        """Whether it starts with a seat, or has a verb."""
        line = self._in_screen_words(text)
        return text[:1].isdecimal() or bool(line.seats_at(0)) or not self._verbs.isdisjoint(line.words)

    def _read_spelled(self, text: str, default_seat: int | None) -> set[Move]:
        first = folded(text.split(None, 1)[0]) if text.strip() else ""
        if first not in self._first_words and not self._is_seat(first):
            return set()
        by_number, by_name = (self._as_spelled(text, names) for names in ([], self._names))
        return by_number.moves(self._forms, default_seat) or by_name.moves(self._forms, default_seat)

    def _read_marked(self, text: str, default_seat: int | None) -> set[Move]:
        parts = self._parts(text, default_seat)
        return {move for part in parts for move in self._spelled(*part) or self._worded(*part)}

    def _read_worded(self, text: str, default_seat: int | None) -> set[Move]:
        return self._in_screen_words(text).moves([*self._forms, *self._vocabulary.sentences], default_seat)

    def _parts(self, text: str, default_seat: int | None) -> Iterator[tuple[str, int | None]]:
        """Each part of a line that may be the move, with the seat that it may leave out."""
        for rest in dict.fromkeys((text, after(BULLET, text))):
            listed, row = re.match(LIST_NUMBER, rest), re.match(_ROW_NUMBER, rest)
            if rest.startswith(self._players) or not (listed or row):
                yield rest, default_seat
            elif row and self._is_seat(row[1]):
                yield f"{row[1]} {rest[row.end() :]}", default_seat
            if listed:
                is_anothers_seat = self._is_seat(listed[1] or "") and int(listed[1]) != default_seat
                yield after(BULLET, rest[listed.end() :]), None if is_anothers_seat else default_seat
            elif row and not (row[2] and self._is_seat(row[1]) and self._is_seatless(rest[row.end() :])):
                yield rest[row.end() :], None

    def _is_seat(self, word: str) -> bool:
        return 1 <= (whole_number(word) or 0) <= len(self._players)

    def _is_seatless(self, text: str) -> bool:
        return any(move.seat is None for move in self._spelled(text, None))

    def _fault(self, text: str, default_seat: int | None) -> Unreadable:
        """Why nothing fitted, judged by the part of the line that came nearest."""
        if stamp := re.match(STAMP, text):
            text = after(SENDER, text[stamp.end() :])
        parts = [*self._parts(text, default_seat)]
        listed = re.match(LIST_NUMBER, after(BULLET, text))
        if listed and listed[1] and self._worded(parts[-1][0], 1):
            sentence = _("“{number}” may be a seat or a list’s number. Put the player’s name after it.")
            return Unreadable(sentence.format(number=listed[0].strip()))
        tries = []
        for bare, seat in [(text, default_seat)] * (not listed) + parts:
            for patterns in (self._forms, self._vocabulary.sentences):
                tries.append(line := self._in_screen_words(bare))
                line.moves(patterns, seat)
        best = max(tries, key=lambda line: (line.stuck_at, -len(line.words) * (not text[:1].isdecimal())))
        return _misplaced_seat(best, self._game.rules.FORMS) or _diagnose(best, self._game.rules.FORMS)

    def _as_spelled(self, text: str, names: list[tuple[int, list[str]]]) -> Fitting:
        typed = text.split(None, MOST_WORDS)
        return Fitting(typed, [folded(word) for word in typed], self._players, names)

    def _in_screen_words(self, text: str) -> Fitting:
        # A name that is all punctuation would vanish, and its move become somebody else's.
        if any(name in text and not split_words(name) for name in self._players):
            return self._as_spelled(text, self._names)
        pairs = list(self._vocabulary.read(text))
        typed, words = [typed for typed, _word in pairs], [word for _typed, word in pairs]
        return Fitting(typed, words, self._players, self._worded_names)

    def _named(self, split: Callable[[str], list[str]]) -> list[tuple[int, list[str]]]:
        players = enumerate(self._players, 1)
        return [(seat, words) for seat, name in players if not name.isdecimal() and (words := split(name))]

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return vocabulary_of(self._game, self._players)

    @cached_property
    def _worded_names(self) -> list[tuple[int, list[str]]]:
        return self._named(self._vocabulary.words)


def too_long() -> Unreadable:
    return Unreadable(_("A line has at most 1,000 characters."))


def _slot_usage(slot: Slot) -> str:
    if isinstance(slot, SeatSlot):
        return _("SEAT")
    if isinstance(slot, NumberSlot):
        return _("NUMBER")
    return "|".join(words_of(slot)) + ("…" if isinstance(slot, WordsSlot) else "")


def _diagnose(line: Fitting, forms: tuple[Form, ...]) -> Unreadable:
    if line.stuck_at == len(line.words):
        options = ", ".join(dict.fromkeys(_slot_usage(slot) for slot in line.wanted if slot is not None))
        return Unreadable(_("The move is not complete. Add: {options}.").format(options=options))
    typed, word = line.typed[line.stuck_at], line.words[line.stuck_at]
    known = [each for slot in line.wanted for each in words_of(slot)]
    kinds = set(map(type, line.wanted))
    if SeatSlot in kinds:
        return _no_seat(len(line.players)) if typed.isdecimal() else unknown_word(typed, known, line.players)
    if verbs := [
        form.verb for form in forms if form.verb in known and word in words_of((*form.slots, None)[0])
    ]:
        sentence = _("Say what is done with “{word}”: {verbs}.")
        return Unreadable(sentence.format(word=excerpt(typed), verbs=", ".join(verbs)))
    if NumberSlot in kinds and not nearest(typed, known):
        return Unreadable(_("“{word}” is not a whole number that fits here.").format(word=excerpt(typed)))
    if type(None) in kinds and not nearest(typed, known):
        return Unreadable(_("The move should end before “{word}”.").format(word=excerpt(typed)))
    return unknown_word(typed, known)


def _misplaced_seat(line: Fitting, forms: tuple[Form, ...]) -> Unreadable | None:
    """The fault, if the move would do with a seat in front, or without the one it has."""
    probe = Fitting(line.typed, line.words, line.players, line.names)
    for form in forms:
        if probe.moves([Pattern.of(form._replace(seated=not form.seated))], None):
            if form.seated:
                return Unreadable(_("Say who moves: start with a seat’s number or a player’s name."))
            return Unreadable(_("“{verb}” takes no seat in front of it.").format(verb=form.verb))
    return None


def _no_seat(seats: int) -> Unreadable:
    return Unreadable(_("There is no such seat. They go from 1 to {last}.").format(last=seats))
