"""The lines above a record's moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from companion.core.game import Game, Games
from companion.core.house_rules import Value
from companion.core.language import _
from companion.core.names import BadName, clean_name, excerpt, folded
from companion.core.setup import Setup
from companion.records.errors import BadLine, Unreadable, nearest, unknown_word
from companion.records.notation import read_seat
from companion.records.text import Line
from companion.records.values import read_date, read_game, read_value, whole_number

FORMAT = 1
KEYS = ("game", "player", "players", "first", "arrives", "rule", "date", "format")
MOST_LINES_SEARCHED = 200
"""For a header line that is not spelled as the format has it."""


class Header(NamedTuple):
    """`title` is what stood above it, and `listing` is its `players:` line."""

    game: Game
    setup: Setup
    title: list[Line]
    listing: Line | None


def key_of(line: Line) -> str | None:
    key, colon, _value = line.text.partition(":")
    key = key.rstrip().lower()
    return key if colon and key in KEYS else None


def read_header(lines: Iterator[Line], games: Games) -> tuple[Header, Iterator[Line]]:
    """The header, and the lines that follow it. Raises `BadLine`."""
    title: list[Line] = []
    for first in lines:
        if key_of(first):
            break
        if len(title) < MOST_LINES_SEARCHED:
            title.append(first)
    else:
        raise _no_game(title, 1)
    header, last = _Keys(), first
    below: list[Line] = []
    for line in chain([first], lines):
        below.append(line)
        if not line.is_comment:
            with blaming(line):
                if not header.take(line):
                    break
            last, below = line, []
    if "game" not in header.single:
        raise _no_game(title, first.number)
    return Header(*header.finish(games, last), title, header.single.get("players")), chain(below, lines)


def split_players(text: str) -> list[str]:
    """Raises `BadName`.

    >>> split_players("Ana, the Great; Bo")
    ['Ana, the Great', 'Bo']
    """
    separator = ";" if ";" in text else ","
    return [clean_name(name) for name in text.removesuffix(separator).split(separator)]


def check_player_count(game: Game, count: int) -> None:
    """Raises `Unreadable`."""
    if count not in game.players:
        sentence = _("{game} is for {fewest} to {most} players, not {count}.")
        fewest, most = game.players[0], game.players[-1]
        raise Unreadable(sentence.format(game=game.title, fewest=fewest, most=most, count=count))


class _Keys:
    """Keys come in any order, so those that depend on the game or the players wait for `finish`."""

    def __init__(self) -> None:
        self.single: dict[str, Line] = {}
        self.players: list[tuple[Line, str]] = []
        self.rules: list[Line] = []
        self.arrivals: list[Line] = []

    def take(self, line: Line) -> bool:
        """False for the first move."""
        key = key_of(line)
        if key is None:
            self._refuse_if_meant_as_key(line)
            return False
        if key == "rule":
            self.rules.append(line)
        elif key == "arrives":
            self.arrivals.append(line)
        elif key == "player":
            self.players.append((line, clean_name(_value(line))))
        else:
            self._take_single(key, line)
        return True

    def finish(self, games: Games, last: Line) -> tuple[Game, Setup]:
        with blaming(self.single["game"]) as text:
            game = read_game(text, games)
        surplus = self.players[game.players[-1] :]
        with blaming(surplus[0][0] if surplus else last):
            check_player_count(game, len(self.players))
        setup = game.setup(tuple(name for _line, name in self.players), self._house_rules(game))
        if "first" in self.single:
            with blaming(self.single["first"]) as text:
                setup = setup._replace(first=read_seat(text, setup.players))
        for line in self.arrivals:
            with blaming(line) as text:
                setup = _with_latecomer(setup, read_seat(text, setup.players))
        if "date" in self.single:
            with blaming(self.single["date"]) as text:
                setup = setup._replace(date=read_date(text))
        return game, setup

    def _take_single(self, key: str, line: Line) -> None:
        if key in self.single:
            raise _twice(f"{key}:", self.single[key])
        self.single[key] = line
        text = _value(line)
        if not text:
            raise Unreadable(_("Nothing follows “{key}:”.").format(key=key))
        if key == "format" and whole_number(text) != FORMAT:
            sentence = _("This record has format “{found}”, and this version reads only format {known}.")
            raise Unreadable(sentence.format(found=excerpt(text), known=FORMAT))
        if key == "players":
            if "," not in text and ";" not in text:
                raise Unreadable(_("Put commas between the players’ names."))
            self.players += [(line, name) for name in split_players(text)]

    def _refuse_if_meant_as_key(self, line: Line) -> None:
        text = folded(line.text)
        if text[0].isdecimal() or any(text.startswith(folded(name) + " ") for _line, name in self.players):
            return
        if (word := text.split(" ")[0]) in KEYS:
            raise Unreadable(_("Put a colon after “{key}”.").format(key=word))
        key, colon, _rest = line.text.partition(":")
        if colon and all(folded(key) != folded(name) for _line, name in self.players):
            raise unknown_word(key.strip(), KEYS)

    def _house_rules(self, game: Game) -> dict[str, Value]:
        known = {rule.name: rule for rule in game.rules.HOUSE_RULES}
        given: dict[str, Line] = {}
        values = {}
        for line in self.rules:
            with blaming(line) as text:
                name, _equals, value = (part.strip() for part in folded(text).partition("="))
                if not name or not value:
                    raise Unreadable(_("Write a house rule as “rule: NAME = VALUE”."))
                if name not in known:
                    raise unknown_word(name, known)
                if name in given:
                    raise _twice(name, given[name])
                given[name] = line
                values[name] = read_value(known[name], value)
        if why := game.conflict(values):
            raise BadLine(self.rules[-1].number, why)
        return values


def _with_latecomer(setup: Setup, seat: int) -> Setup:
    if seat in setup.arrives:
        raise Unreadable(_("{name} already arrives late.").format(name=setup.names[seat]))
    if seat == setup.first:
        sentence = _("{name} cannot both arrive late and start. Name another seat in “first:”.")
        raise Unreadable(sentence.format(name=setup.names[seat]))
    if len(setup.players) - len(setup.arrives) <= 2:
        raise Unreadable(_("At least two players must be there from the start."))
    return setup._replace(arrives=tuple(sorted((*setup.arrives, seat))))


@contextmanager
def blaming(line: Line) -> Iterator[str]:
    """Gives the line's value, and puts its number on any fault."""
    try:
        yield _value(line)
    except (Unreadable, BadName) as fault:
        raise BadLine(line.number, str(fault)) from None


def _value(line: Line) -> str:
    return line.text.partition(":")[2].strip(" ")


def _twice(what: str, first: Line) -> Unreadable:
    return Unreadable(_("“{what}” is already given on line {line}.").format(what=what, line=first.number))


def _no_game(title: list[Line], number: int) -> BadLine:
    # A misspelt `game:` passes for a title.
    for line in title:
        key, colon, _rest = line.text.partition(":")
        if colon and not line.is_comment and nearest(key, KEYS) == "game":
            return BadLine(line.number, str(unknown_word(key, KEYS)))
    return BadLine(number, _("A record needs a “game:” line above its moves."))
