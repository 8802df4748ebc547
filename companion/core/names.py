"""Players' names, and other text that comes from people."""

import unicodedata
from functools import lru_cache

from companion.core.language import _

LONGEST_NAME = 24

SPACES = dict.fromkeys([0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
"""A table for `str.translate` that makes every kind of space a plain one."""
# These reorder whatever follows them on the line, and not just the name.
_DIRECTION_CONTROLS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
_UNSEEN = r"[\p{Cf}\p{Default_Ignorable_Code_Point}]|(?<=\p{Soft_Dotted})\u0307"
_MARKS = r"[\p{Dash}\p{Quotation_Mark}\xb4\u02b9-\u02bc\u2032]"
_LONGEST_QUOTE = 40


class BadName(ValueError):
    """The error for a name that cannot be used. Its text is a translated sentence."""


def clean_name(text: str) -> str:
    """Returns the name as a record gives it back. Only its spaces change. Raises `BadName`.

    >>> clean_name("  Ana   Maria ")
    'Ana Maria'
    """
    name = single_spaced(text)
    if _is_too_long(name):
        raise BadName(_("A name has at most {longest} characters.").format(longest=LONGEST_NAME))
    if any(map(_is_control, name)):
        raise BadName(_("A name cannot contain control characters or line breaks."))
    if all(unicodedata.category(letter) in ("Zs", "Cf") for letter in name):
        raise BadName(_("A name cannot be empty."))
    return name


def single_spaced(text: str) -> str:
    """Turns tabs, non-breaking spaces and runs of them into one space, with none at either end."""
    return " ".join(filter(None, text.translate(SPACES).replace("\t", " ").split(" ")))


def folded(text: str) -> str:
    """Returns a form for comparing, the same in any letter case and however accents are encoded."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text.casefold())


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    r"""A key that is the same for two names that are one person's.

    Case, Turkish dots, the kind of apostrophe or hyphen, and invisible marks do not count. Accents do.

    >>> name_key("İpek O’Neil") == name_key("ipek o'ne\u200bil"), name_key("Zoë") == name_key("Zoe")
    (True, False)
    """
    key = name.upper().casefold()
    if not name.isascii():
        import regex
        from anyascii import anyascii

        key = regex.sub(_UNSEEN, "", unicodedata.normalize("NFD", key))
        key = unicodedata.normalize("NFC", regex.sub(_MARKS, lambda mark: anyascii(mark[0]), key))
    return single_spaced(key.replace("`", "'")) or name


def printable(text: str) -> str:
    r"""One line that cannot steer a terminal.

    >>> print(printable("Bo\x1b[2J"))
    Bo\x1b[2J
    """
    if text.isprintable():
        return text
    return "".join(ascii(letter)[1:-1] if _is_control(letter) else letter for letter in text)


def excerpt(text: str) -> str:
    """What somebody typed, fit to be quoted in a sentence."""
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def _is_too_long(name: str) -> bool:
    # macOS may store an accent apart from its letter, and that must not make a name longer.
    if len(name) > 4 * LONGEST_NAME:
        return True
    return min(len(name), len(unicodedata.normalize("NFC", name))) > LONGEST_NAME


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _DIRECTION_CONTROLS
