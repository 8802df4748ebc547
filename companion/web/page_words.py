"""The page's own sentences. Whatever is about a game comes worded in its view."""

from companion.core.language import _


def page_words() -> dict[str, str]:
    return {"undo": _("Undo")}
