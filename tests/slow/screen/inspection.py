"""Finds what a designer would object to on the screen in view."""

import re
from itertools import combinations

from companion.clients.screen.boards import Board
from companion.clients.screen.boards.card import CARD_HEIGHT, InstructionCard
from companion.clients.screen.boards.headline import Headline
from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.widgets.key import Tappable
from kv.theme import BOARD_TEXT, SMALLEST_TEXT, TARGET
from tests.slow.screen.window import Window

SLACK = 1.0
ROUNDING = 0.4
"""Text is a whole number of pixels high, so on a larger window it is a shade under its design size."""
WHOLE_NAME = 10


def faults(ui):
    widgets, toast = list(ui.widgets()), ui.app.shell.toast
    on_board = {
        widget for root in widgets if isinstance(root, Headline) for widget in ui.widgets(within=root)
    }
    on_board |= {widget for board in ui.widgets(Board) for widget in ui.widgets(within=board)}
    places = {widget: _place(widget) for widget in (*widgets, toast)}
    targets = [widget for widget in widgets if isinstance(widget, Tappable)]
    found = [*_text_faults(ui, widgets, on_board), *(_text_faults(ui, [toast], ()) if toast.text else ())]
    window = Rect(0, 0, units(Window.width), units(Window.height))
    found += [f"off screen: {_name(widget)}" for widget in widgets if not _within(places[widget], window)]
    found += [f"small target: {_name(key)}" for key in targets if units(min(key.size)) < TARGET - 0.5]
    found += [
        f"card of another height: {units(card.height):.0f}"
        for card in ui.widgets(InstructionCard)
        if abs(units(card.height) - CARD_HEIGHT) > SLACK
    ]
    # On a still board, whatever has words or takes a touch is a key, a panel or the card.
    solid = {*targets, *(widget for widget in on_board if widget.writings), *[toast] * bool(toast.text)}
    for first, second in combinations(solid, 2):
        if _overlap(places[first], places[second]) and not (_holds(first, second) or _holds(second, first)):
            found.append("covers: " + " and ".join(sorted((_name(first), _name(second)))))
    return found


def _text_faults(ui, widgets, on_board):
    written = [
        (writing, widget, _glyphs(writing, widget)) for widget in widgets for writing in widget.writings
    ]
    names = [name for name in ui.names if len(name) <= WHOLE_NAME]
    for writing, widget, glyphs in written:
        if writing.cut or (widget in on_board and ("…" in writing.text.rstrip("…") or writing.elided)):
            yield f"cut: {writing.text!r}"
        elif any(_count(name, writing.text) > _count(name, " ".join(writing.lines)) for name in names):
            yield f"name cut: {writing.text!r}"
        if writing.size < (BOARD_TEXT - ROUNDING if widget in on_board else SMALLEST_TEXT - 0.01):
            yield f"small text: {writing.text!r}"
        if not _within(glyphs, _place(widget)):
            yield f"spills from its widget: {writing.text!r}"
    for first, second in combinations(written, 2):
        if _overlap(first[2], second[2]):
            yield f"overlap: {first[0].text!r} and {second[0].text!r}"


def _count(name, text):
    """Eve is not in "Everyone"."""
    return len(re.findall(rf"(?<!\w){re.escape(name)}(?!\w)", text)) if name in text else 0


def _holds(outer, inner):
    while inner is not None and inner is not Window and inner is not outer:
        inner = inner.parent
    return inner is outer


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
