"""Why text could not be read. A move that is readable but illegal is `Refused` by the rules instead."""

from collections.abc import Iterable

from companion.core.language import _
from companion.core.names import excerpt, folded

_LIKENESS = 0.5


class Unreadable(Exception):
    """Its text is a translated sentence."""


class Ambiguous(Unreadable):
    """The text has more than one reading."""


class BadLine(Exception):
    """A fault found before there is any position to show."""

    def __init__(self, line: int, why: str) -> None:
        super().__init__(line, why)
        self.line = line
        self.why = why


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant.

    >>> nearest("FUDNS", ["fire", "funds"])
    'funds'
    """
    from difflib import get_close_matches

    spellings = {folded(option): option for option in known}
    matches = get_close_matches(folded(excerpt(word)), spellings, 1, _LIKENESS)
    return spellings[matches[0]] if matches else None


def unknown_word(word: str, known: Iterable[str]) -> Unreadable:
    options = list(dict.fromkeys(known))
    if meant := nearest(word, options):
        sentence = _("“{word}” is not known here. Did you mean “{meant}”?")
        return Unreadable(sentence.format(word=excerpt(word), meant=meant))
    sentence = _("“{word}” is not known here. Use one of: {options}.")
    return Unreadable(sentence.format(word=excerpt(word), options=", ".join(options)))
