"""A move with a list's or a chat's marks around it, or worded as the screen and the game log word it."""

import re
from collections.abc import Iterator
from functools import cached_property

from companion.core.forms import SeatSlot
from companion.core.game import Game
from companion.core.language import _
from companion.core.move import Move
from companion.core.setup import Setup
from companion.records.errors import Ambiguous, Unreadable
from companion.records.notation import Fitting, diagnose, only_reading, read_move
from companion.records.pasted.lines import BULLET, LIST_NUMBER, LONGEST_LINE, SENDER, STAMP, after
from companion.records.pasted.sentences import Sentence, log_sentences
from companion.records.pasted.vocabulary import Vocabulary, split_words

_ROW_NUMBER = re.compile(r"\d{1,5}(?:[.)]\s|\s?[-–—:,;\t]\s*|\s(?=\D))")
"""Perhaps a seat, so it is a row's number only if the rest says who moves."""
_SEAT_AND_DASH = re.compile(r"(\d+) ?[-–—] ?(?=[^\W\d])")
_HASH_NUMBER = re.compile(r"#\d+\b|# \d+[.)]")


class MoveReader:
    """Reads the moves of one game among one set of players."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self._game = game
        self._setup = setup
        self._forms = game.rules.FORMS
        self._known: dict[tuple[str, int | None], set[Move]] = {}

    def read(self, text: str, default_seat: int | None = None) -> Move:
        """`default_seat` makes a move that names nobody. Raises `Unreadable`; the rules are not asked."""
        try:
            return read_move(text, self._game, self._setup, default_seat)
        except Unreadable as fault:
            if isinstance(fault, Ambiguous) or not self._may_be_tidied(text):
                raise
        if self.is_numbered_comment(text):
            raise Ambiguous(_("A line that starts with # is a comment. If this is a move, remove the #."))
        if move := only_reading(self._readings(text, default_seat)):
            return move
        raise self._diagnose(text, default_seat)

    def is_move(self, text: str) -> bool:
        return self._may_be_tidied(text) and bool(self._readings(text, None))

    def is_numbered_comment(self, text: str) -> bool:
        """Whether it is a move under a number, such as `#1 Ana funds`."""
        number = _HASH_NUMBER.match(text)
        if number is None or not self._may_be_tidied(text) or self.is_move(text):
            return False
        return bool(self._readings(text[number.end() :].lstrip(".): \t"), 1))

    def _may_be_tidied(self, text: str) -> bool:
        """A name that is all punctuation would vanish."""
        return len(text) <= LONGEST_LINE and not any(name in text for name in self._wordless_names)

    def _readings(self, text: str, default_seat: int | None) -> set[Move]:
        moves: set[Move] = set()
        for bare in self._without_marks(text, default_seat):
            if bare not in self._known:
                self._known[bare] = set(self._fit(self._fitting(bare[0]), bare[1]))
            moves |= self._known[bare]
        return moves

    def _without_marks(self, text: str, default_seat: int | None) -> Iterator[tuple[str, int | None]]:
        """Each part that may be the move, likeliest last, with the seat that it may leave out."""
        if stamp := STAMP.match(text):
            text = text[stamp.end() :]
            if sender := SENDER.match(text):
                yield from self._without_marks(text[sender.end() :], None)
        for rest in dict.fromkeys((text, after(BULLET, text))):
            number = LIST_NUMBER.match(rest)
            if rest.startswith(self._setup.players) or not number:
                yield _SEAT_AND_DASH.sub(r"\1 ", rest, 1), default_seat
            if number:
                could_be_seat = int(number[1] or 0) in set(self._setup.seats) - {default_seat}
                yield after(BULLET, rest[number.end() :]), None if could_be_seat else default_seat
            elif (row := _ROW_NUMBER.match(rest)) and self._starts_with_a_seat(rest[row.end() :]):
                yield rest[row.end() :], None

    def _starts_with_a_seat(self, text: str) -> bool:
        line = self._fitting(text)
        return any(line.fit((SeatSlot(),), 0)) or line.stuck_at > 0

    def _fitting(self, text: str) -> Fitting:
        pairs = list(self._vocabulary.read(text))
        typed, words = [typed for typed, _word in pairs], [word for _typed, word in pairs]
        return Fitting(typed, words, len(self._setup.players), self._setup.players, self._names)

    def _fit(self, line: Fitting, default_seat: int | None) -> Iterator[Move]:
        for form in self._forms:
            yield from line.readings(form, default_seat)
        for sentence in self._sentences:
            yield from sentence.readings(line, default_seat)

    def _diagnose(self, text: str, default_seat: int | None) -> Unreadable:
        *_others, (bare, seat) = self._without_marks(text, default_seat)
        line = self._fitting(bare)
        number = LIST_NUMBER.match(after(BULLET, text))
        if number and number[1] and any(move.seat for move in self._fit(line.afresh(), 1)):
            sentence = _("“{number}” may be a seat or a list’s number. Put the player’s name after it.")
            return Unreadable(sentence.format(number=number[0].strip()))
        for form in self._forms:
            any(line.readings(form, seat))
        logged = line.afresh()
        for each in self._sentences:
            any(each.readings(logged, seat))
        return diagnose(logged if logged.stuck_at > line.stuck_at else line, self._forms)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._game, self._setup.players)

    @cached_property
    def _wordless_names(self) -> list[str]:
        return [name for name in self._setup.players if not split_words(name)]

    @cached_property
    def _names(self) -> list[tuple[int, list[str]]]:
        players = enumerate(self._setup.players, 1)
        spelled = ((seat, self._vocabulary.words(name)) for seat, name in players if not name.isdecimal())
        return [(seat, words) for seat, words in spelled if words]

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return log_sentences(self._game, self._vocabulary)
