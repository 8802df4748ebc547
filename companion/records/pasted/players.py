"""A list of players as people write one."""

import re

from companion.core.language import _
from companion.core.names import BadName, clean_name
from companion.records.header import split_players
from companion.records.pasted.lines import BULLET, CELL, after
from companion.records.values import whole_number

_AND = re.compile(r"(?:^|\s)(?:and|e|&|\+)\s", re.I)
_PLACE = re.compile(r"(?:^|(?<=[\s,;]))(?:(?:player|seat) ?(\d) ?[-:]|\(?(\d)[.):])\s*(?=[^\s\d,;])", re.I)
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_FULL_STOP = re.compile(r"([^\W\d]{2,})\.")
_COUNT = re.compile(r"(\d+)(?: (?:players?|people|jogadores))?\.?", re.I)


def read_count(text: str) -> int | None:
    """
    >>> read_count("3 players"), read_count("3 Musketeers")
    (3, None)
    """
    found = _COUNT.fullmatch(text)
    return whole_number(found[1]) if found else None


def read_names(text: str, *, spaces_part: bool = False) -> list[str]:
    """With `spaces_part`, spaces part the names of a list that has nothing else to. Raises `BadName`.

    >>> read_names("1. Ana Maria 2. Bo"), read_names("Ana, Bo & Cy.")
    (['Ana Maria', 'Bo'], ['Ana', 'Bo', 'Cy'])
    """
    if "\ufffd" in text:
        raise BadName(_("This is not text that can be read. Save it as UTF-8."))
    *others, last = _items(_unquoted(text))
    names = [*others, *filter(None, _AND.split(last))] if _AND.search(last) else [*others, last]
    if spaces_part and len(names) == 1:
        names = names[0].split()
    names = [_unquoted(after(BULLET, name.strip(" ")) or name) for name in names]
    if names and (stopped := _FULL_STOP.fullmatch(names[-1])):
        names[-1] = stopped[1]
    return [clean_name(name) for name in names]


def as_listed(text: str) -> list[str]:
    """Split only at cells, or as the format says. Raises `BadName`."""
    return [*map(clean_name, text.split(CELL))] if _has_cells(text) else split_players(text)


def _items(text: str) -> list[str]:
    places = [int(place[1] or place[2]) for place in _PLACE.finditer(text)]
    if len(places) > 1 and places == list(range(1, len(places) + 1)) and _PLACE.match(text):
        items = (item.strip(" ,;\t") for item in _PLACE.split(text)[3::3])
        return [re.sub(r"(?i),? (?:and|&)$", "", item) for item in items]
    separator = CELL if _has_cells(text) else ";" if ";" in text.rstrip(";") else ","
    return text.rstrip(",; ").split(separator)


def _has_cells(text: str) -> bool:
    return CELL in text and not re.search(r"[,;]\t|\t[,;]", text)


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return quoted[1] if quoted else text
