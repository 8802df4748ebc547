"""Lays an instruction card out in rows that are all whole and large enough to read."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from companion.clients.screen.draw.pen import lines_needed, text_width
from companion.engine.view.model import Instruction
from kv import theme

MAIN_SIZE = 28
CARD_HEIGHT = 64
MARGIN = 2.5
ART = 34
GAP = 16
_SIZES = ((MAIN_SIZE, MAIN_SIZE), (MAIN_SIZE, 20), (24, 24), (22, 22), (20, 20))
"""The largest text of the last row and of the others, in the order tried. A longer list is set evenly."""


class Row(NamedTuple):
    """A step, with its text at `size` on so many `lines`. A total that is too long to stand beside it
    has joined the text."""

    step: Instruction
    size: int
    lines: int = 1

    @property
    def total_size(self) -> int:
        return max(theme.BOARD_TEXT, min(22, self.size - 2))

    @property
    def total_width(self) -> float:
        words = text_width(self.step.total, self.total_size)
        return words + ART * bool(self.step.art) + GAP * bool(words)

    @property
    def height(self) -> float:
        return self.lines * (self.size * 1.18 + 1)


def height_of(rows: Sequence[Row]) -> float:
    return sum(row.height for row in rows) + 2 * MARGIN


def fit_row(step: Instruction, width: float, largest: int) -> Row:
    """Sets a step on one line, as large as fits, or else wraps it."""
    sizes = [size for size in (MAIN_SIZE, 24, 22, 20, theme.BOARD_TEXT) if size <= largest]
    for size in sizes:
        row = Row(step, size)
        if text_width(step.text, size, bold=not step.done) + row.total_width <= width:
            return row
    if row.total_width > width / 2:
        row = row._replace(step=step._replace(text=f"{step.text} ({step.total})", total=""))
    text, room = row.step.text, width - row.total_width
    if (
        largest == MAIN_SIZE
        and lines_needed(text, 22, width - row._replace(size=22).total_width, bold=True) == 2
    ):
        return row._replace(size=22, lines=2)
    return row._replace(lines=lines_needed(text, row.size, room, bold=True))


def paginate(steps: Sequence[Instruction], width: float, heights: Sequence[float]) -> list[list[Row]]:
    """Fills the lowest of the card's `heights` that holds the steps. Past the last one, it makes pages."""
    fresh = [step for step in steps if not step.done] or steps[-1:]
    for height in heights:
        for shown, (main, other) in product((steps, fresh), _SIZES):
            if main != other and len(shown) > 2:
                continue
            rows = [fit_row(step, width, theme.BOARD_TEXT if step.done else other) for step in shown[:-1]]
            rows.append(fit_row(shown[-1], width, theme.BOARD_TEXT if shown[-1].done else main))
            if height_of(rows) <= height:
                return [rows]
    pages: list[list[Row]] = [[]]
    for row in rows:
        if pages[-1] and height_of([*pages[-1], row]) > heights[-1]:
            pages.append([])
        pages[-1].append(row)
    return pages


def telling(sentences: Sequence[str], aside: str, width: float) -> Row:
    """Gives as many of the sentences as the card holds without growing, and the aside if there is room."""
    for count in range(len(sentences), 0, -1):
        for total in (aside, ""):
            row = fit_row(Instruction(" ".join(sentences[:count]), total), width, MAIN_SIZE)
            if row.step.total == total and height_of([row]) <= CARD_HEIGHT:
                return row
    return row
