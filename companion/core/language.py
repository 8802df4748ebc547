"""The language that sentences are put into. Each thread and task has its own, English at first."""

import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

DOMAIN = "boomtable"
LANGUAGES = {"en": "English", "pt_BR": "Português (Brasil)"}

_ENGLISH = gettext.NullTranslations()
_catalogue = ContextVar("catalogue", default=_ENGLISH)


def speak(language: str) -> None:
    """Switches this thread to one of `LANGUAGES`. Any other means English."""
    _catalogue.set(_load(language))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Switches this thread's language for the length of a block.

    >>> with speaking("pt_BR"):
    ...     _("Undo")
    'Desfazer'
    """
    before = _catalogue.set(_load(language))
    try:
        yield
    finally:
        _catalogue.reset(before)


@lru_cache(maxsize=8)
def _load(language: str) -> gettext.NullTranslations:
    if language == "en" or language not in LANGUAGES:
        return _ENGLISH
    # Not pathlib: importing it would cost `replay` a tenth of its time.
    folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")  # noqa: PTH118, PTH120
    return gettext.translation(DOMAIN, folder, [language], fallback=True)


def _(text: str) -> str:
    return _catalogue.get().gettext(text) if text else ""


def current_catalogue() -> object:
    """Stands for this thread's language in the key of a cache of sentences."""
    return _catalogue.get()


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.get().ngettext(one, many, count)


def pgettext(context: str, text: str) -> str:
    return _catalogue.get().pgettext(context, text)


def N_(text: str) -> str:  # noqa: N802
    """Marks a sentence for the catalogue, to be translated where it is used."""
    return text


def listed(items: list[str]) -> str:
    """Joins items as people do.

    >>> listed(["Ana", "Bo", "Cy"])
    'Ana, Bo and Cy'
    """
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])
