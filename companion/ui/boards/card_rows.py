"""Lays an instruction card out in rows that are all whole and large enough to read."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.ui.draw.pen import lines_needed, text_width
from companion.view.model import Instruction
from kv import theme

MAIN_SIZE = 28
CARD_HEIGHT = 64
MARGIN = 3
ART = 34
GAP = 16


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


def paginate(steps: Sequence[Instruction], width: float, most_height: float) -> list[list[Row]]:
    """Keeps to the card's own height if it can. Otherwise it grows, and past `most_height` has pages."""
    fresh = [step for step in steps if not step.done]
    for shown in (steps, fresh or steps[-1:]):
        for largest in (MAIN_SIZE, 22, 20):
            rows = [fit_row(step, width, theme.BOARD_TEXT if step.done else largest) for step in shown]
            if height_of(rows) <= CARD_HEIGHT:
                return [rows]
    pages: list[list[Row]] = [[]]
    for row in rows:
        if pages[-1] and height_of([*pages[-1], row]) > most_height:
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
