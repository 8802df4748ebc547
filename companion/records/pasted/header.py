"""A pasted header, spelled again as the format has it, for the one reader of headers."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from companion.core.game import Game, Games
from companion.core.language import _
from companion.core.names import clean_name, excerpt, folded
from companion.records.errors import BadLine, Unreadable, nearest, unknown_word
from companion.records.header import KEYS, MOST_LINES_SEARCHED, Header, blaming, key_of, read_header
from companion.records.pasted.house_rules import is_rule, spelled_rules
from companion.records.pasted.keys import Entry, iso_date, read_entry
from companion.records.pasted.lines import CELL, LONGEST_LINE, cell_separator, tidy_lines, undecorated
from companion.records.pasted.moves import MoveReader
from companion.records.pasted.players import as_listed, read_names
from companion.records.pasted.vocabulary import Vocabulary, split_words
from companion.records.text import DecodedText, Line
from companion.records.values import read_date, read_game

Reading = Callable[[], tuple[Header, Iterator[Line]]]
"""Gives a header and the lines that follow it. Raises `BadLine`."""

_MOVE_HEADINGS = frozenset({"move", "moves", "action", "actions", "log", "jogada", "jogadas"})
_HEADINGS = _MOVE_HEADINGS | {
    "#",
    "no",
    "turn",
    "seat",
    "player",
    "name",
    "who",
    "the",
    "game",
    "target",
    "card",
}
_RULED_LINE = re.compile(r"[-–—=_*~ ]{3,}")


def readings(text: DecodedText, games: Games) -> Iterator[Reading]:
    """The ways to read a header that differ, likeliest first. There are none if it names no game."""
    top = list(islice((line for line in tidy_lines(text) if not line.is_comment), MOST_LINES_SEARCHED))
    named = [(line, entry.value) for line in top if (entry := read_entry(line.text)) and entry.key == "game"]
    found = next(((line, game) for line, value in named if (game := _game(value, games))), None)
    if found is None:
        yield from (partial(_refuse_game, line, value, games) for line, value in named[:1] if value)
        return
    line, game = found
    start = min([line.number, *(line.number for line in top if key_of(line))])
    seen = []
    for titles_count, and_parts in ((True, True), (True, False), (False, True), (False, False)):
        respelling = _Respelling(game, start, titles_count=titles_count, and_parts=and_parts)
        try:
            respelling.take_all(top)
        except BadLine as fault:
            yield partial(_raise, fault)
        else:
            if respelling.lines not in seen:
                seen.append(respelling.lines)
                yield partial(respelling.finish, text, games)


def sheet_players(text: DecodedText, games: Games) -> tuple[str, ...]:
    """The names in the cells, if this was saved from a spreadsheet."""
    if cell_separator(text):
        for reading in list(readings(text, games))[-1:]:
            with suppress(BadLine):
                return reading()[0].setup.players
    return ()


def entry_of(line: Line, game: Game) -> Entry | None:
    return read_entry(line.text) or (
        Entry("rule", undecorated(line.text)) if is_rule(line.text, game) else None
    )


def is_date(text: str) -> bool:
    try:
        read_date(iso_date(text))
    except Unreadable:
        return False
    return True


class _Respelling:
    """Above `start` is what the format calls a title. If `titles_count`, header lines there are used."""

    def __init__(self, game: Game, start: int, *, titles_count: bool, and_parts: bool) -> None:
        self.lines: list[Line] = []
        self._game = game
        self._start = start
        self._titles_count = titles_count
        self._and_parts = and_parts
        self._title: list[Line] = []
        self._names: list[str] = []
        self._listed = False
        self._open_list: int | None = None
        self._end = 0

    def take_all(self, top: list[Line]) -> None:
        """Up to the first move. Raises `BadLine`."""
        for line in top:
            with blaming(line):
                if line.number < self._start:
                    if not (self._titles_count and self._take(line)):
                        self._title.append(line)
                elif not (self._take(line) or _is_heading(line)):
                    self._pass_on_if_no_move(line)
                    return
            self._end = line.number

    def finish(self, text: DecodedText, games: Games) -> tuple[Header, Iterator[Line]]:
        if len(self._names) < self._game.players[0]:
            _refuse_misspelt_players(self._title)
        header, _unread = read_header(iter(self.lines), games)
        below = (line for line in tidy_lines(text) if line.number > self._end)
        return header._replace(title=self._title, listing=None if self._and_parts else header.listing), below

    def _take(self, line: Line) -> bool:
        """Whether it is a header line."""
        entry = None if _is_heading(line) else entry_of(line, self._game)
        if entry is None:
            return self._take_listed_name(line)
        if not key_of(line) and not self._is_meant(entry, line):
            return False
        self._open_list = None
        if entry.key == "player":
            self._take_player(line, entry)
        elif entry.key == "players":
            self._take_players(line, entry.value)
        elif entry.key == "rule":
            self.lines += [
                Line(line.number, f"rule: {rule}") for rule in spelled_rules(entry.value, self._game)
            ]
        else:
            respell = iso_date if entry.key == "date" else self._seat if entry.key == "first" else str
            self.lines.append(Line(line.number, f"{entry.key}: {respell(entry.value.replace(CELL, ' '))}"))
        return True

    def _is_meant(self, entry: Entry, line: Line) -> bool:
        """A line in other words than the format's may be a title, or a move."""
        if entry.seat is not None:
            return not self._listed and entry.seat > len(self._names)
        if entry.key == "game":
            return _game(entry.value, {self._game.key: self._game}) is not None
        if entry.key == "date":
            return line.number > self._start or is_date(entry.value)
        label = folded(re.split(r"[:\t]", undecorated(line.text))[0].strip())
        return label not in map(folded, self._names)

    def _seat(self, value: str, /) -> str:
        if value in self._names:
            return value
        return re.sub(r"(?i)^(?:player|seat) (?=\d+$)", "", value.removesuffix("."))

    def _take_player(self, line: Line, entry: Entry) -> None:
        if entry.seat not in (None, len(self._names) + 1):
            sentence = _("Player {seat} must come next. List the players in the order of their seats.")
            raise Unreadable(sentence.format(seat=len(self._names) + 1))
        self._add(line, [clean_name(_one_cell(entry.value))])
        self.lines.append(Line(line.number, f"player: {self._names[-1]}"))

    def _take_players(self, line: Line, value: str) -> None:
        if not value:
            self._open_list = line.number
            return
        names = read_names(value) if self._and_parts else as_listed(value)
        self._add(line, names)
        self._listed = True
        if any(";" in name for name in names) and len(names) > 1:
            self.lines += [Line(line.number, f"player: {name}") for name in names]
        else:
            self.lines.append(Line(line.number, f"players: {'; '.join(names)}"))

    def _take_listed_name(self, line: Line) -> bool:
        """Under a bare “Players:”, each line is a name, down to a gap or to anything like a move."""
        if self._open_list is None or (self._names and line.number > self._open_list + 1):
            return False
        name = re.sub(r"^\d[\t:] ?", "", undecorated(line.text))
        if _is_heading(line) or re.match(r"$|.*[:\t]", name) or self._is_like_a_move(name):
            return False
        self._open_list = line.number
        for each in read_names(name) if "," in name else [name]:
            self._take_player(line, Entry("player", each))
        return True

    def _is_like_a_move(self, text: str) -> bool:
        """Whether it starts with a seat, or has a verb."""
        vocabulary = Vocabulary(self._game)
        words = vocabulary.words(text)
        seats = map(vocabulary.words, self._names)
        return (
            text[:1].isdecimal()
            or any(words[: len(seat)] == seat for seat in seats if seat)
            or any(form.verb.split()[0] in words for form in self._game.rules.FORMS)
        )

    def _add(self, line: Line, names: list[str]) -> None:
        above = self.lines and self.lines[0].number < self._start <= line.number
        if above and set(names) & set(self._names):
            raise Unreadable(_("The players are already given above."))
        self._names += names

    def _pass_on_if_no_move(self, line: Line) -> None:
        """The reader of headers says what is wrong with a key that is unknown or has no colon."""
        text = undecorated(line.text).replace(CELL, ": ", 1)
        if MoveReader(self._game, self._game.setup(tuple(self._names))).is_move(line.text):
            return
        label, colon, _value = text.partition(":")
        is_key = len(self._names) < 2 or nearest(label, KEYS, close=True) or not self._is_like_a_move(text)
        if (colon and is_key) or re.match(rf"(?i)(?:{'|'.join(KEYS)}) \D", text):
            self.lines.append(Line(line.number, text))


def _refuse_misspelt_players(title: list[Line]) -> None:
    for line in title:
        label, colon, _value = undecorated(line.text).partition(":")
        if colon and nearest(label, KEYS, close=True) in ("player", "players") and not read_entry(line.text):
            raise BadLine(line.number, str(unknown_word(label, KEYS)))


def _is_heading(line: Line) -> bool:
    """Such as “Moves:”, a sheet's column titles, or a ruled line."""
    words = set(map(folded, split_words(undecorated(line.text[:LONGEST_LINE]))))
    is_titles = words <= _HEADINGS and not words.isdisjoint(_MOVE_HEADINGS)
    return not key_of(line) and (is_titles or bool(_RULED_LINE.fullmatch(line.text)))


def _game(text: str, games: Games) -> Game | None:
    try:
        return read_game(text, games)
    except Unreadable:
        return None


def _refuse_game(line: Line, value: str, games: Games) -> tuple[Header, Iterator[Line]]:
    with blaming(line):
        return read_header(iter([Line(line.number, f"game: {_one_cell(value)}")]), games)


def _one_cell(value: str) -> str:
    if surplus := value.partition(CELL)[2]:
        raise Unreadable(_("“{cell}” is one cell too many.").format(cell=excerpt(surplus.split(CELL)[0])))
    return value


def _raise(fault: BadLine) -> tuple[Header, Iterator[Line]]:
    raise fault
