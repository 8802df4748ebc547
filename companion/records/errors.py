"""Why text could not be read. A move that is readable but illegal is `Refused` by the rules instead."""

from collections.abc import Iterable, Sequence

from companion.core.language import _
from companion.core.names import excerpt, folded

_LIKENESS = 0.5
_CLOSE_LIKENESS = 0.75


class Unreadable(Exception):
    """Text that means nothing here. The message is a translated sentence."""


class Ambiguous(Unreadable):
    """Text that has more than one reading."""


def nearest(word: str, known: Iterable[str], names: Sequence[str] = (), *, close: bool = False) -> str | None:
    """The known word or player's name that was meant, if that is clear. A number is never a slip.

    >>> nearest("FUDNS", ["fire", "funds"]), nearest("burn", ["burn1", "burn2"]), nearest("Dan", [], ["Ana"])
    ('funds', None, None)
    """
    word = folded(excerpt(word))
    scores = {
        option: _likeness(word, folded(option))
        for option in (*known, *names)
        if _digits(option) in ("", _digits(word))
    }
    best = max(scores.values(), default=0)
    meant, *equals = [option for option, score in scores.items() if score == best] or [""]
    if equals or best < (_CLOSE_LIKENESS if close or meant in names else _LIKENESS):
        return None
    if meant in names and sum(_could_be(word, folded(name)) for name in names) > 1:
        return None
    return meant


def _likeness(word: str, other: str) -> float:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, other, word).ratio()


def _digits(word: str) -> str:
    return "".join(filter(str.isdecimal, word))


def _could_be(word: str, name: str) -> bool:
    return any(part.startswith(word) or _likeness(word, part) > _LIKENESS for part in (name, *name.split()))


def unknown_word(word: str, known: Iterable[str], names: Sequence[str] = ()) -> Unreadable:
    options = list(dict.fromkeys((*names, *known)))
    if meant := nearest(word, options, names):
        sentence = _("“{word}” is not known here. Did you mean “{meant}”?")
        return Unreadable(sentence.format(word=excerpt(word), meant=meant))
    sentence = _("“{word}” is not known here. Use one of: {options}.")
    return Unreadable(sentence.format(word=excerpt(word), options=", ".join(options)))
