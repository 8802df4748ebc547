"""From a record to the position that it ends in: a title, then the header, then the moves."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice, takewhile
from typing import IO, NamedTuple

from companion.core import Failure
from companion.core.game import Game, Games
from companion.core.language import _
from companion.core.names import BadName, clean_name, excerpt, folded, printable, single_spaced
from companion.core.rules import AnyPosition, Refused
from companion.core.setup import Setup, Value
from companion.records.errors import Unreadable, nearest, unknown_word
from companion.records.fitting import whole_number
from companion.records.header import (
    FORMAT,
    WORDINGS,
    Entry,
    check_player_count,
    find_game,
    is_date,
    is_heading,
    key_of,
    letters,
    read_date,
    read_entry,
    read_game,
    read_names,
    read_rules,
    rule_titles,
)
from companion.records.notation import MoveReader, read_seat, too_long
from companion.records.text import (
    CELL,
    CONTROLS,
    LONGEST_LINE,
    MOST_BYTES,
    MOST_LINES_SEARCHED,
    Line,
    Text,
    decoded,
    refuse_document,
    undecorated,
)

MOST_MOVES = 20_000
STANDARD_INPUT = "-"

_STAND_IN = r'(?aim)^[ \t"]*#[ \t]*stand-in:[ \t]*([1-9])[ \t]+(easy|strong)[ \t",;]*$'


class Record(NamedTuple):
    """A game as it was read. `stand_ins` has the level of each seat that a comment gives to one."""

    game: Game
    setup: Setup
    position: AnyPosition
    stand_ins: Mapping[int, str] = {}


class RecordError(Failure):
    """A refused record, whose text is `FILE:LINE: why`. A file that cannot be opened has line 0.

    `so_far` is the game up to the refused move, if it came to one.
    """

    def __init__(self, line: int, why: str, so_far: Record | None = None) -> None:
        super().__init__(line, why)
        self.line = line
        self.why = why
        self.so_far = so_far
        self.file = STANDARD_INPUT

    def __str__(self) -> str:
        return printable(f"{self.file}:{self.line}: {self.why}")


def read_file(path: str | os.PathLike[str], games: Games) -> Record:
    """`-` is standard input. Raises `RecordError`."""
    try:
        if path == STANDARD_INPUT and sys.stdin:
            return read_record(sys.stdin.buffer, games)
        with open(path, "rb") as source:  # noqa: PTH123 (pathlib is slow to import)
            return read_record(source, games)
    except OSError as fault:
        error = RecordError(0, _("The file cannot be read: {cause}.").format(cause=fault.strerror or fault))
    except RecordError as fault:
        error = fault
    error.file = os.fspath(path)
    raise error


def read_record(source: IO[bytes], games: Games) -> Record:
    """Both limits are checked before any move is played. Raises `RecordError`."""
    text = _read_text(source)
    game, setup, last = _read_header(text, games)
    reader = MoveReader(game, setup.players)
    position = game.opening(setup)
    for line in _move_lines(text, last, reader):
        try:
            position = position.after(game.rules, reader.read(line.text))
        except Unreadable as fault:
            key = key_of(line.text)
            why = _("“{key}:” belongs above the first move.").format(key=key) if key else str(fault)
            raise RecordError(line.number, why, Record(game, setup, position)) from None
        except Refused as refusal:
            why = game.words.refusal(refusal.reason, setup.names)
            raise RecordError(line.number, why, Record(game, setup, position)) from None
    stand_ins = {int(seat): level.lower() for seat, level in re.findall(_STAND_IN, text.saved)}
    return Record(game, setup, position, stand_ins)


def _read_text(source: IO[bytes]) -> Text:
    """Reads no further than just past the limit."""
    data = source.read(MOST_BYTES + 1)
    with _blaming(Line(1, "")):
        refuse_document(data)
        if len(data) > MOST_BYTES:
            raise RecordError(data.count(b"\n", 0, MOST_BYTES) + 1, _("A record is at most 1 MiB."))
        return Text(decoded(data))


def _move_lines(text: Text, last_of_header: int, reader: MoveReader) -> list[Line]:
    """The lines below the header. A comment that may be a move is among them, to be refused."""
    if surplus := next(islice(text.lines(last_of_header), MOST_MOVES, None), None):
        raise RecordError(surplus.number, _("A record has at most 20,000 moves."))
    lines = text.lines(last_of_header, comments=True)
    return [line for line in lines if not line.text.startswith("#") or reader.is_commented_move(line.text)]


def _read_header(text: Text, games: Games) -> tuple[Game, Setup, int]:
    """The game, its set-up, and the number of the header's last line. Raises `RecordError`.

    Above the first key that is spelled as in the format, a line that is no header line is a title.
    """
    named, game = _find_game(text, games)
    header = _Header(game, text)
    above = takewhile(lambda line: line < named, text.lines_with([*WORDINGS, "jogo"]))
    first_key = next((line for line in above if key_of(line.text)), named)
    title = sorted(islice(text.lines_above(first_key), MOST_LINES_SEARCHED))
    unread = []
    for line in title:
        with _blaming(line, in_title=True):
            if not header.take(line, in_title=True):
                unread.append(line)
    last = named
    for line in islice(text.lines(title[-1].number if title else 0), MOST_LINES_SEARCHED):
        with _blaming(line):
            if not header.take(line):
                header.refuse_unless_move(line, above_game=line < named)
                break
        last = line
    for line in unread:
        with _blaming(line, in_title=True):
            header.refuse_unless_title(line)
    return game, header.setup(last), last.number


def _find_game(text: Text, games: Games) -> tuple[Line, Game]:
    """The first `game:` line, or else the first in other words that names a game."""
    named = []
    for line in islice(text.lines_with(["game", "jogo"]), MOST_LINES_SEARCHED):
        if (entry := read_entry(line.text)) and entry.key == "game":
            if key_of(line.text):
                named = [(line, entry.value)]
                break
            named.append((line, entry.value))
    if not named:
        raise _no_game(list(islice(text.lines(), MOST_LINES_SEARCHED)))
    line, value = max(named, key=lambda each: find_game(each[1], games) is not None)
    with _blaming(line):
        if len(line.text) > LONGEST_LINE:
            raise too_long()
        return line, find_game(value, games) or read_game(_one_cell(_given("game", value)), games)


def _no_game(top: list[Line]) -> RecordError:
    for line in top:
        label, colon, _rest = line.text.partition(":")
        if colon and nearest(label, WORDINGS) == "game":
            return RecordError(line.number, str(unknown_word(label, WORDINGS)))
    number = next((line.number for line in top if key_of(line.text)), 1)
    return RecordError(number, _("A record needs a “game:” line above its moves."))


class _Header:
    """A header as it is read. Keys come in any order, so those that name a seat wait for `setup`."""

    def __init__(self, game: Game, text: Text) -> None:
        self._game = game
        self._text = text
        self._given: dict[str, Line] = {}
        self._names: tuple[str, ...] = ()
        self._moves = MoveReader(game, ())
        self._seated: list[tuple[Line, Entry]] = []
        self._rules: dict[str, Value] = {}
        self._date: str | None = None
        self._open_list: int | None = None

    def take(self, line: Line, *, in_title: bool = False) -> bool:
        """Whether it is a header line. Raises `Unreadable` or `BadName`."""
        if not key_of(line.text):
            if len(line.text) > LONGEST_LINE or self._moves.readings(line.text):
                return False
            if is_heading(line.text):
                return True
        elif len(line.text) > LONGEST_LINE:
            raise too_long()
        entry = read_entry(line.text) or self._bare_rule(line.text)
        if entry is None:
            return self._take_listed_name(line)
        if in_title and (entry.key == "game" or (entry.key == "date" and not is_date(entry.value))):
            return False
        if entry.seat is not None and (entry.seat <= len(self._names) or "players:" in self._given):
            return False
        self._open_list = None
        self._take_entry(line, entry)
        return True

    def refuse_unless_move(self, line: Line, *, above_game: bool) -> None:
        """Says what is wrong with a line that ends the header, if it was meant as part of it."""
        if len(line.text) > LONGEST_LINE:
            raise too_long()
        if not self._moves.readings(line.text):
            text = undecorated(line.text).replace(CELL, ": ", 1)
            self._refuse_slip(text)
            label, colon, _value = text.partition(":")
            if colon and (len(self._names) < 2 or not self._moves.is_like_a_move(text)):
                raise unknown_word(label.strip(), WORDINGS)
        if above_game:
            raise Unreadable(_("A record needs a “game:” line above its moves."))

    def refuse_unless_title(self, line: Line) -> None:
        if len(line.text) <= LONGEST_LINE:
            if self._moves.readings(line.text):
                raise Unreadable(_("A move belongs below the header."))
            self._refuse_slip(undecorated(line.text))

    def setup(self, last: Line) -> Setup:
        """Raises `RecordError`."""
        with _blaming(last):
            check_player_count(self._game, len(self._names))
        setup = self._game.setup(self._names, self._rules)._replace(date=self._date)
        if why := self._game.conflict(self._rules):
            raise RecordError(max(self._given[name] for name in self._rules).number, why)
        for line, entry in sorted(self._seated, key=lambda each: each[1].key != "first"):
            with _blaming(line):
                seat = read_seat(single_spaced(entry.value), setup.players)
                setup = setup._replace(first=seat) if entry.key == "first" else _with_latecomer(setup, seat)
        return setup

    def _take_entry(self, line: Line, entry: Entry) -> None:
        key, value, _seat = entry
        if key == "player":
            if entry.seat not in (None, len(self._names) + 1):
                sentence = _("Player {seat} must come next. List the players in the order of their seats.")
                raise Unreadable(sentence.format(seat=len(self._names) + 1))
            self._add_players([self._saved_name(line) or _one_cell(value)])
        elif key == "players" and not value:
            self._open_list = line.number
        elif key == "rule":
            for name, chosen in read_rules(value, self._game):
                self._once(name, line)
                self._rules[name] = chosen
        else:
            if key != "arrives":
                self._once(f"{key}:", line)
            self._take_value(line, key, _given(key, value))

    def _take_value(self, line: Line, key: str, value: str) -> None:
        if key == "players":
            if len(names := read_names(value)) < 2 and not value.endswith((",", ";")):
                raise Unreadable(_("Put commas between the players’ names."))
            self._add_players(names)
        elif key == "date":
            self._date = read_date(value)
        elif key in ("first", "arrives"):
            self._seated.append((line, Entry(key, value)))
        elif key == "format" and whole_number(value) != FORMAT:
            sentence = _("This record has format “{found}”, and this version reads only format {known}.")
            raise Unreadable(sentence.format(found=excerpt(value), known=FORMAT))

    def _once(self, what: str, line: Line) -> None:
        if (first := self._given.setdefault(what, line)) is not line or what in self._rules:
            raise Unreadable(
                _("“{what}” is already given on line {line}.").format(what=what, line=first.number)
            )

    def _add_players(self, names: list[str]) -> None:
        self._names += tuple(map(clean_name, names))
        self._moves = MoveReader(self._game, self._names)
        if len(self._names) > self._game.players[-1]:
            check_player_count(self._game, len(self._names))

    def _saved_name(self, line: Line) -> str:
        """The name on a plain `player:` line, with every mark that it was written with."""
        row = self._text.saved.split("\n", line.number)[line.number - 1]
        if self._text.separator or not key_of(single_spaced(row)):
            return ""
        return re.sub(CONTROLS, "", row.partition(":")[2])

    def _take_listed_name(self, line: Line) -> bool:
        """Under a bare “Players:”, each line is a name, down to a gap or to anything like a move."""
        if self._open_list is None or (self._names and line.number > self._open_list + 1):
            return False
        name = re.sub(r"^\d[\t:] ?", "", undecorated(line.text))
        if re.match(r"$|.*[:\t]", name) or self._moves.is_like_a_move(name):
            return False
        self._open_list = line.number
        self._add_players(read_names(name) if "," in name else [name])
        return True

    def _bare_rule(self, text: str) -> Entry | None:
        """A line with no key that sets a rule, as “Starting gold: 10” does."""
        name, *value = re.split(r"[:=\t]| [-–—] ", text := undecorated(text), maxsplit=1)
        return Entry("rule", text) if value and letters(name) in rule_titles(self._game) else None

    def _refuse_slip(self, text: str) -> None:
        """Refuses a key or a rule's name that is misspelt, and a key with no colon."""
        if labelled := re.match(r"([^:=]+)[:=].", text):
            rules = rule_titles(self._game)
            meant = nearest(letters(labelled[1]), [*WORDINGS, *rules], close=True)
            if meant and meant != "game" and not read_entry(text):
                raise unknown_word(labelled[1].strip(), [rules[meant].name] if meant in rules else WORDINGS)
        key, value = (*re.split(r"[ ,;.]+", folded(text), maxsplit=1), "")[:2]
        if (
            (key in ("player", "players", "rule") and value)
            or (key == "rules" and "=" in value)
            or (
                key in ("first", "arrives", "format")
                and (value.isdecimal() or value in map(folded, self._names))
            )
            or (key == "date" and is_date(value))
        ) and key not in map(folded, self._names):
            raise Unreadable(_("Put a colon after “{key}”.").format(key=key))


def _with_latecomer(setup: Setup, seat: int) -> Setup:
    if seat in setup.arrives:
        raise Unreadable(_("{name} already arrives late.").format(name=setup.names[seat]))
    if seat == setup.first:
        sentence = _("{name} cannot both arrive late and start. Name another seat in “first:”.")
        raise Unreadable(sentence.format(name=setup.names[seat]))
    if len(setup.players) - len(setup.arrives) <= 2:
        raise Unreadable(_("At least two players must be there from the start."))
    return setup._replace(arrives=tuple(sorted((*setup.arrives, seat))))


def _given(key: str, value: str) -> str:
    if not value:
        raise Unreadable(_("Nothing follows “{key}:”.").format(key=key))
    return value


def _one_cell(value: str) -> str:
    if surplus := value.partition(CELL)[2]:
        raise Unreadable(_("“{cell}” is one cell too many.").format(cell=excerpt(surplus.split(CELL)[0])))
    return value


@contextmanager
def _blaming(line: Line, *, in_title: bool = False) -> Iterator[None]:
    """Puts a line's number on any fault."""
    try:
        yield
    except (Unreadable, BadName) as fault:
        why = (
            _("{why} If this line is a title, put # before it.").format(why=fault) if in_title else str(fault)
        )
        raise RecordError(line.number, why) from None
