"""Titles, comments and names that look as if they were meant to be something else."""

import re
from collections.abc import Iterator

from companion.core.language import _
from companion.core.names import BadName, folded, printable, single_spaced
from companion.records.errors import Doubt, nearest
from companion.records.header import KEYS, Header, split_players
from companion.records.pasted.header import entry_of, is_date
from companion.records.pasted.house_rules import rule_titles, spelled_rules
from companion.records.pasted.keys import iso_date
from companion.records.pasted.lines import LONGEST_LINE, undecorated, visible
from companion.records.pasted.moves import MoveReader
from companion.records.pasted.players import read_names
from companion.records.text import Line
from companion.records.values import letters

_LONGEST_FIX = 100


def in_title(title: list[Line], header: Header) -> Iterator[Doubt]:
    reader = MoveReader(header.game, header.setup)
    for number, text in title:
        line = Line(number, visible(text[:LONGEST_LINE]))
        if meant := _header_line_meant(line, header):
            why = _("This line was taken as a title. To make it count, write “{line}”.")
            yield Doubt(number, why.format(line=printable(meant[:_LONGEST_FIX])))
        elif reader.is_move(line.text):
            yield Doubt(number, _("This line was taken as a title. A move belongs below the header."))


def in_comments(comments: list[tuple[int, str]], header: Header) -> Iterator[Doubt]:
    """Only the first, since a whole list may be numbered so."""
    reader = MoveReader(header.game, header.setup)
    for number, row in comments:
        if reader.is_numbered_comment(single_spaced(visible(row))):
            yield Doubt(number, _("A line that starts with # is a comment. If this is a move, remove the #."))
            return


def in_listing(listing: Line | None) -> Iterator[Doubt]:
    if listing is None:
        return
    value = listing.text.partition(":")[2].strip()
    try:
        kept, meant = split_players(value), read_names(value)
    except BadName:
        return
    if name := next((name for name in kept if name not in meant), None):
        why = _("“{name}” was taken as one player’s name. If that is wrong, write “players: {names}”.")
        separator = "; " if any("," in name for name in meant) else ", "
        yield Doubt(listing.number, why.format(name=name, names=separator.join(meant)))


def _header_line_meant(line: Line, header: Header) -> str | None:
    game = header.game
    entry = entry_of(line, game)
    if entry is None:
        return _misspelt(undecorated(line.text), header)
    if entry.key == "rule":
        return next((f"rule: {rule}" for rule in spelled_rules(entry.value, game)), None)
    if entry.key == "date":
        return f"date: {iso_date(entry.value)}" if is_date(entry.value) else None
    return None if entry.key == "game" else f"{entry.key}: {single_spaced(entry.value) or '…'}"


def _misspelt(text: str, header: Header) -> str | None:
    """A key or a rule's name with a slip in it, or a key with no colon."""
    if labelled := re.fullmatch(r"([^:=]+)[:=]\s*(.+)", text):
        label, value = labelled.groups()
        rules = rule_titles(header.game)
        meant = nearest(letters(label), [*KEYS, *rules], close=True)
        if meant in rules:
            return f"rule: {rules[meant].name} = {value}"
        if meant and meant != "game":
            return f"{meant}: {value}"
    key, value = (*re.split(r"[ ,;.]+", text, maxsplit=1), "")[:2]
    key = folded(key)
    fits = {
        "player": bool(value),
        "players": bool(value),
        "rule": bool(value),
        "rules": "=" in value,
        "first": value.isdecimal() or folded(value) in map(folded, header.setup.players),
        "date": is_date(value),
    }
    return f"{key.replace('rules', 'rule')}: {value}" if fits.get(key) else None
