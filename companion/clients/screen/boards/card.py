"""The instruction card: one fixed place for what to do with the real pieces, and all else that is said."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from kivy.properties import NumericProperty, ObjectProperty

from companion.clients.screen.draw.geometry import Rect, px
from companion.clients.screen.draw.pen import Pen, blend, faded, text_width
from companion.clients.screen.draw.timeline import NO_TASK
from companion.clients.screen.shell import the_shell
from companion.clients.screen.widgets import Choice, Facing
from companion.clients.screen.widgets.key import Key, Tappable
from companion.core.parts.view import Instruction
from companion.engine.view.model import GameView
from kv import theme

CARD_HEIGHT = 72
MAIN_SIZE = 28
PAGE_SECONDS = 6.0
_ROWS_AT = {MAIN_SIZE: 2, 24: 2, 22: 2, 20: 3, theme.BOARD_TEXT: 3}
"""How many rows the card holds at each size of text."""
_PADDING, _GAP, _PICTURE, _PAGE_SIGN = 12, 18, 44, 52


class Face(NamedTuple):
    """What the card says, beside its `pictures`. A lesson's `progress` runs along its foot."""

    lines: tuple[Instruction, ...] = ()
    fill: theme.Colour = theme.PANEL
    pictures: tuple[str, ...] = ()
    progress: float | None = None


def saying(text: str, fill: theme.Colour, *pictures: str) -> Face:
    return Face(tuple(map(Instruction, text.split("\n"))), fill, pictures)


def instructions(game: GameView) -> Face:
    """Gives the view's card. With nothing for hands to do, it is dark and tells what has just happened."""
    card = game.card
    lines = [*[Instruction(card.notice)] * bool(card.notice), *card.steps, *card.totals]
    if card.prompt and not prompt_on_the_key(game):
        lines.append(card.prompt)
    if not lines:
        return Face(tuple(map(Instruction, game.told[:2])))
    if card.heading:
        headed = lines.index(card.totals[0]) if card.totals else 0
        lines[headed] = lines[headed]._replace(lead=f"{card.heading}. {lines[headed].lead}".strip())
    return Face(tuple(lines), theme.PAPER)


def prompt_on_the_key(game: GameView) -> str:
    """Gives the prompt if the tray's wide key is to say it, which leaves the card to its other lines."""
    card = game.card
    has_lines = card.notice or card.steps or card.totals
    return card.prompt.text if card.prompt and game.wait and has_lines and not card.prompt.total else ""


class _Span(NamedTuple):
    """A stretch of a row, `x` from its left. `kind` is lead, text, total, art, or a rule between lines."""

    kind: str
    text: str
    x: float
    width: float


_Row = list[_Span]


def _size_of(kind: str, size: int) -> int:
    """What to do is largest. Who did what, and the total, leave it room."""
    return size if kind == "text" else max(min(size, 20), size - 6)


def _width(kind: str, text: str, size: int) -> float:
    return size if kind == "art" else text_width(text, _size_of(kind, size), bold=kind != "total")


def _parts(line: Instruction) -> Iterator[tuple[str, str]]:
    parts = ("lead", line.lead), ("text", line.text), ("total", line.total), ("art", line.art)
    return (part for part in parts if part[1])


def _wrapped(line: Instruction, size: int, width: float) -> list[_Row]:
    """Breaks a line between its parts, and a part that no row can hold between its words."""
    rows: list[_Row] = [[]]
    for kind, text in _parts(line):
        whole = _width(kind, text, size) <= width
        for word in [text] if whole else text.split(" "):
            row = rows[-1]
            if row and row[-1].kind == kind:
                joined = f"{row[-1].text} {word}"
                span, before = row[-1]._replace(text=joined, width=_width(kind, joined, size)), row[:-1]
            else:
                x = _end(row) + (_GAP if kind == "total" else size * 0.3) if row else 0
                span, before = _Span(kind, word, x, _width(kind, word, size)), row
            if span.x + span.width <= width or not row:
                rows[-1] = [*before, span]
            elif kind != "art":
                rows.append([_Span(kind, word, 0, _width(kind, word, size))])
    return rows


def _end(row: _Row) -> float:
    return row[-1].x + row[-1].width


def _set(lines: Sequence[Instruction], size: int, width: float, *, sharing: bool) -> list[_Row]:
    """Starts each line on a row of its own. With `sharing`, the last ones double up until all are seen."""
    blocks = [_wrapped(line, size, width) for line in lines]
    for index in range(len(blocks) - 1, 0, -1) if sharing else ():
        (*above, last), (first, *below) = blocks[index - 1 : index + 1]
        if sum(map(len, blocks)) <= _ROWS_AT[size]:
            break
        if last and first and not below and (start := _end(last) + _GAP) + _end(first) <= width:
            rule = _Span("rule", "", start - _GAP / 2 - 1, 2)
            moved = [span._replace(x=start + span.x) for span in first]
            blocks[index - 1 : index + 1] = [[*above, [*last, rule, *moved]]]
    return [row for block in blocks for row in block]


@lru_cache(maxsize=32)
def _pages(words: tuple[tuple[str, ...], ...], width: float, _scale: float) -> tuple[int, list[list[_Row]]]:
    """Gives the largest size at which all is seen at once. Leads go before it comes to pages."""
    lines = [Instruction(text, total, art, lead=lead) for lead, text, total, art in words]
    bare = [line._replace(lead="") if line.text else line for line in lines]
    tries = [(lines, size, False) for size in _ROWS_AT]
    tries += [(lines, 20, True), (lines, theme.BOARD_TEXT, True), (bare, theme.BOARD_TEXT, True)]
    for shown, size, sharing in tries:
        if len(rows := _set(shown, size, width, sharing=sharing)) <= _ROWS_AT[size]:
            return size, [rows]
    rows, most = _set(lines, size, width - _PAGE_SIGN, sharing=True), _ROWS_AT[size]
    return size, [rows[first : first + most] for first in range(0, len(rows), most)]


class CardFace(Tappable):
    """The card's words. What is too long for it comes in pages, which turn at a tap or by themselves."""

    face = ObjectProperty(Face())
    page = NumericProperty(0)

    pages = 1
    _turning = NO_TASK

    def on_face(self, *_change: object) -> None:
        self.page = 0

    def on_tap(self) -> None:
        self.page = (self.page + 1) % self.pages

    def paint(self, pen: Pen) -> None:
        face: Face = self.face
        dark = face.fill in (theme.PANEL, theme.KEY)
        ink = theme.PAPER if dark else theme.NIGHT
        pen.plate(pen.box, blend(face.fill, ink, 0.12) if self.down and self.pages > 1 else face.fill)
        box = pen.box.inset(_PADDING, 0)
        if face.progress is not None:
            track = box.cut_bottom(3)[0]
            pen.plate(track._replace(w=track.w * face.progress), faded(ink, 0.6), 0)
        for art in face.pictures:
            picture, box = box.cut_left(_PICTURE, 8)
            pen.plate(picture.middle(_PICTURE), theme.NIGHT, 8)
            pen.art(art, picture.middle(_PICTURE - 12), theme.GOLD if dark else theme.PAPER)
        words = tuple((line.lead, line.text, line.total, line.art) for line in face.lines)
        size, pages = _pages(words, box.w, px(1))
        self.pages = len(pages)
        page = min(self.page, self.pages - 1)
        self._turning.cancel()
        if self.pages > 1 and self.get_root_window():
            self._turning = the_shell().timeline.after(PAGE_SECONDS, self.on_tap)
        if self.pages > 1:
            sign, box = box.cut_right(_PAGE_SIGN - 4, 4)
            sign = sign.middle(sign.w, 48).moved(4, 0)
            pen.plate(sign, theme.NIGHT)
            pen.text(f"{page + 1}/{self.pages}", sign, 20, theme.GOLD, bold=True, align="center")
        pitch = min(size * 1.25, (CARD_HEIGHT - 5) / max(1, len(pages[page])))
        box = box.middle(box.w, pitch * len(pages[page]))
        for row in pages[page]:
            place, box = box.cut_top(pitch)
            _paint_row(pen, row, place, size, ink)


def _paint_row(pen: Pen, row: _Row, place: Rect, size: int, ink: theme.Colour) -> None:
    """A total that ends the row stands at its right."""
    for index, span in enumerate(row):
        shift = place.w - _end(row) if all(each.kind in ("total", "art") for each in row[index:]) else 0
        box = Rect(place.x + span.x + shift, place.y, span.width, place.h)
        if span.kind == "rule":
            pen.plate(box.inset(0, 2), faded(ink, 0.35), 0)
        elif span.kind == "art":
            pen.art(span.text, box.middle(size * 0.95), ink)
        else:
            colour = theme.EMBER if span.kind == "lead" else ink
            own = _size_of(span.kind, size)
            box = box._replace(w=min(box.w, place.w)).inset(0, -3).moved(0, (size - own) * 0.33)
            pen.text(span.text, box, own, colour, bold=span.kind != "total")


class InstructionCard(Facing):
    """The card, and beside it the keys that answer it. A board places it, and the table screen fills it."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(size_hint_y=None, height=px(CARD_HEIGHT), spacing=px(4), **properties)
        self.words = CardFace()
        self.add_widget(self.words)
        self._choices: Sequence[Choice] = ()
        self._about: object = None

    def show(self, face: Face, choices: Sequence[Choice] = (), about: object = None) -> None:
        """Shows a face, and keys that are new whenever what they are `about` is."""
        self.words.face, self._choices = face, choices
        about = about, [choice.text for choice in choices]
        if about == self._about:
            return
        self._about = about
        self.clear_widgets([child for child in self.children if child is not self.words])
        for index, choice in enumerate(choices):
            key = Key(
                text=choice.text, art=choice.art, fill=choice.fill, font_size=20, stacked=bool(choice.art)
            )
            key.fixed_width = min(128, max(96, text_width(choice.text, 20, bold=True) + 24))
            key.bind(on_tap=lambda _key, index=index: self._choices[index].choose())
            self.add_widget(key)
