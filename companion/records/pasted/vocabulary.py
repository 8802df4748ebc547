"""The words of a move as the screen has them, in any language, brought back to a record's own."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeVar

from companion.core.forms import Form, WordSlot, WordsSlot
from companion.core.game import Game
from companion.core.language import LANGUAGES, speaking
from companion.core.names import folded
from companion.core.setup import Setup, nameless
from companion.records.notation import MOST_WORDS

Said = TypeVar("Said")

_USES = frozenset({"use", "used", "uses"})
_FILLERS = _USES | {"against", "and", "at", "e", "the", "to", "&"}
_PUNCTUATION = re.compile(r"""[,;:|"“”*`()→!=\u200c\u200d]|->|__|\.+(?!\S)|(?<!\S)[-–—](?!\S)(?!\s\d)""")
_POSSESSIVE = re.compile(r"(?<=\S)'s\b", re.I)
_CARD_NUMBER = re.compile(r"(?<=[^\W\d])-(?=\d\b)")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_PLAIN_FORMS = _FULL_WIDTH | str.maketrans("’‘\u02bc\xb4", "''''")


def in_every_language(say: Callable[[], Said]) -> list[Said]:
    said = []
    for language in LANGUAGES:
        with speaking(language):
            said.append(say())
    return said


def split_words(text: str) -> list[str]:
    """
    >>> split_words("Ana: takes Bo’s General.")
    ['Ana', 'takes', 'Bo', "'s", 'General']
    """
    text = _POSSESSIVE.sub(r" \g<0>", _CARD_NUMBER.sub(" ", text.translate(_PLAIN_FORMS)))
    return _PUNCTUATION.sub(" ", text).split(None, MOST_WORDS)


class Vocabulary:
    """Names go through it as moves do, so whatever it does to a word, a name still finds its seat."""

    def __init__(self, game: Game, players: tuple[str, ...] = ()) -> None:
        self._phrases = _phrases(game)
        self._longest = max(map(len, self._phrases), default=1)
        self._fillers = _FILLERS - {word for name in players for word in _phrase(name)}
        unnamed = Setup(game.key, (nameless(1),), {})
        self._seat_words = {"seat", *in_every_language(lambda: _phrase(unnamed.names[1])[0])}

    def words(self, text: str) -> list[str]:
        return [word for _typed, word in self.read(text)]

    def read(self, text: str) -> Iterator[tuple[str, str]]:
        """Each word that counts, as it was typed and as a record spells it."""
        typed = split_words(text)
        words = tuple(map(folded, typed))
        start = 0
        while start < len(words):
            ends = range(min(start + self._longest, len(words)), start, -1)
            end = next((end for end in ends if words[start:end] in self._phrases), start + 1)
            word = self._phrases.get(words[start:end], words[start])
            before_number = end < len(words) and words[end].isdecimal()
            is_filler = word in self._fillers and (start > 0 or word in _USES)
            if not is_filler and not (before_number and word in self._seat_words):
                yield " ".join(typed[start:end]), word
            start = end


@lru_cache(maxsize=8)
def _phrases(game: Game) -> dict[tuple[str, ...], str]:
    phrases: dict[tuple[str, ...], str] = {}
    for verb in (form.verb.split()[0] for form in game.rules.FORMS):
        endings = (f"{verb}s", f"{verb}es", f"{verb}ed", f"{verb}d")
        phrases |= {(spelling,): verb for spelling in (*endings, verb.removesuffix("s"))}
    phrases |= {
        (f"{slot}s",): slot for form in game.rules.FORMS for slot in form.slots if isinstance(slot, str)
    }
    for titles in in_every_language(game.words.titles):
        phrases |= {_phrase(title): word for word, title in titles.items()}
    return phrases | {(word,): word for form in game.rules.FORMS for word in _own_words(form)}


def _own_words(form: Form) -> Iterator[str]:
    yield from form.verb.split()
    for slot in form.slots:
        if isinstance(slot, WordSlot | WordsSlot):
            yield from slot.words


def _phrase(text: str) -> tuple[str, ...]:
    return tuple(map(folded, split_words(text)))
