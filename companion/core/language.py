"""The language that every sentence is put into. It can change while the program runs."""

import gettext
import os

DOMAIN = "boomtable"
LANGUAGES = {"en": "English", "pt_BR": "Português (Brasil)"}

_catalogue = gettext.NullTranslations()


def speak(language: str) -> None:
    """Switch to one of `LANGUAGES`; any other means English."""
    global _catalogue
    # Not pathlib: importing it would cost `replay` a tenth of its time.
    folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")  # noqa: PTH118, PTH120
    _catalogue = gettext.translation(DOMAIN, folder, [language], fallback=True)


def _(text: str) -> str:
    return _catalogue.gettext(text) if text else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, text: str) -> str:
    return _catalogue.pgettext(context, text)


def N_(text: str) -> str:  # noqa: N802
    """Mark a sentence for the catalogue, to be translated where it is used."""
    return text


def listed(items: list[str]) -> str:
    """Join as people do.

    >>> listed(["Ana", "Bo", "Cy"])
    'Ana, Bo and Cy'
    """
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])
