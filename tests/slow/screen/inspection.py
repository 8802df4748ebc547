"""Finds what a designer would object to on the screen in view."""

from itertools import combinations

from companion.clients.screen.boards.board import Board
from companion.clients.screen.boards.card import CardFace
from companion.clients.screen.boards.tray import SecondQuestion
from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.screens.play.table import Prompt
from companion.clients.screen.widgets.key import Tappable
from kv.theme import BOARD_TEXT, SMALLEST_TEXT, TARGET
from tests.slow.screen.window import Window

SLACK = 1.0
ROUNDING = 0.4
"""Text is a whole number of pixels high, so on a larger window it is a shade under its design size."""


def faults(ui):
    window = Rect(0, 0, units(Window.width), units(Window.height))
    written = [(writing, widget) for widget in ui.widgets() for writing in widget.writings]
    on_board = _on_a_board(ui)
    found = []
    for writing, widget in written:
        if writing.cut or (widget in on_board and ("…" in writing.text.rstrip("…") or writing.elided)):
            found.append(f"cut: {writing.text!r}")
        if writing.size < (BOARD_TEXT - ROUNDING if widget in on_board else SMALLEST_TEXT - 0.01):
            found.append(f"small text: {writing.text!r}")
        if not _within(_glyphs(writing, widget), _place(widget)):
            found.append(f"spills from its widget: {writing.text!r}")
    cards = list(ui.widgets(CardFace))
    seen = [
        (writing.text, _glyphs(writing, widget))
        for writing, widget in written
        if not any(card is not widget and _overlap(_place(card), _place(widget)) for card in cards)
    ]
    for first, second in combinations(seen, 2):
        if _overlap(first[1], second[1]):
            found.append(f"overlap: {first[0]!r} and {second[0]!r}")
    found += [
        f"off screen: {_name(widget)}" for widget in ui.widgets() if not _within(_place(widget), window)
    ]
    targets = list(ui.widgets(Tappable))
    found += [f"small target: {_name(key)}" for key in targets if units(min(key.size)) < TARGET - 0.5]
    for first, second in combinations([key for key in targets if not _has_grown(key)], 2):
        nested = first in second.walk(restrict=True) or second in first.walk(restrict=True)
        if not nested and _overlap(_place(first), _place(second)):
            found.append(f"targets overlap: {_name(first)} and {_name(second)}")
    return found


def _on_a_board(ui):
    """The widgets of a board and of its second question, and the headline."""
    roots = [*ui.widgets(Board), *ui.widgets(SecondQuestion), *ui.widgets(Prompt)]
    return {widget for root in roots for widget in root.walk(restrict=True)}


def _has_grown(key):
    """A card with many steps lies over the panels, by design."""
    return isinstance(key, CardFace) and key.height > key.parent.parent.height + 1


def _place(widget, box=None):
    """On the window, in design units, y going up."""
    box = box or Rect(0, 0, units(widget.width), units(widget.height))
    x, y = widget.to_window(widget.x + px(box.centre[0]), widget.top - px(box.centre[1]))
    return Rect(units(x) - box.w / 2, units(y) - box.h / 2, box.w, box.h)


def _glyphs(writing, widget):
    """A line of text has some air above and below its letters."""
    return _place(widget, writing.box.inset(0, 0.15 * writing.size))


def _within(inner, outer):
    return (
        inner.x >= outer.x - SLACK
        and inner.y >= outer.y - SLACK
        and inner.x + inner.w <= outer.x + outer.w + SLACK
        and inner.y + inner.h <= outer.y + outer.h + SLACK
    )


def _overlap(first, second):
    across = min(first.x + first.w, second.x + second.w) - max(first.x, second.x)
    down = min(first.y + first.h, second.y + second.h) - max(first.y, second.y)
    return across > SLACK and down > SLACK


def _name(widget):
    label = [writing.text for writing in widget.writings] or getattr(widget, "art", "")
    return f"{type(widget).__name__} {label} {units(widget.width):.0f}×{units(widget.height):.0f}"
