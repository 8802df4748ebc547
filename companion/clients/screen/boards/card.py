"""The instruction card."""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from kivy.properties import BooleanProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, faded, ink_on, lines_needed, text_width
from companion.clients.screen.widgets.key import Tappable
from companion.clients.screen.widgets.layouts import Facing
from companion.core.language import _
from companion.engine.view.model import AimView, Instruction, InstructionCard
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


SIZES = (32, 28, 24, 20)
DETAIL_SIZE = 26


class AimBanner(Painted):
    """The held button's stop, in the aimer's `colour`, over a dash for each stop."""

    aim = ObjectProperty(None, allownone=True)
    colour = ObjectProperty(theme.PAPER)

    def paint(self, pen: Pen) -> None:
        aim: AimView | None = self.aim
        if aim is None:
            return
        fill = self.colour if aim.move else theme.KEY
        ink = ink_on(fill)
        pen.plate(pen.box, fill)
        dashes, box = pen.box.inset(16, 0).cut_bottom(9)
        picture, box = box.moved(0, 2).cut_left(42, 12)
        pen.art(aim.art, picture.middle(42), ink)
        detail = aim.offer.detail if aim.offer and aim.offer.detail not in aim.text else ""
        aside = text_width(detail, DETAIL_SIZE) + 16
        if detail and text_width(aim.text, SIZES[1], bold=True) + aside <= box.w:
            forecast, box = box.cut_right(aside)
            pen.text(detail, forecast, DETAIL_SIZE, ink, align="right")
        size = next((size for size in SIZES if text_width(aim.text, size, bold=True) <= box.w), SIZES[-1])
        pen.text(aim.text, box, size, ink, bold=True)
        share = dashes.w / max(1, aim.stops)
        for stop in range(aim.stops):
            dash = Rect(dashes.x + stop * share, dashes.y, share - 4, 4)
            pen.plate(dash, ink if stop == aim.at else faded(ink, 0.2), 2)


PADDING = 14
MARK = 38
HEADING = 40
SMALL_HEADING = 23
MOST_HEIGHT = 276
WIDEST_OUTCOME = 190


class CardPage(NamedTuple):
    """What the card shows at once. An outcome that is too long to stand beside the rows is a `heading`."""

    rows: tuple[Row, ...] = ()
    outcome: str = ""
    heading: str = ""
    mark: str = ""
    sign: str = ""
    fill: theme.Colour = theme.PANEL

    @property
    def height(self) -> float:
        return max(CARD_HEIGHT, height_of(self.rows) + self.heading_height)

    @property
    def heading_height(self) -> float:
        """Over one row it is small, so that the card need not grow."""
        return (HEADING if len(self.rows) > 1 else SMALL_HEADING) * bool(self.heading)

    @property
    def outcome_width(self) -> float:
        return text_width(self.outcome, MAIN_SIZE, bold=True) + 10 * bool(self.outcome)

    @property
    def sign_width(self) -> float:
        return text_width(self.sign, 20, bold=True) + 24 * bool(self.sign)

    def row_width(self, width: float) -> float:
        return width - 2 * PADDING - self.outcome_width - MARK * bool(self.mark) - self.sign_width


class CardFace(Tappable):
    """Paints one page."""

    page = ObjectProperty(CardPage())

    def paint(self, pen: Pen) -> None:
        page: CardPage = self.page
        bright = page.fill != theme.PANEL
        ink, accent = (theme.NIGHT, theme.EMBER) if bright else (theme.PAPER, theme.FIRE)
        if pen.box.h > CARD_HEIGHT + 1:
            pen.plate(pen.box.inset(0, -4), theme.NIGHT)
        pen.plate(pen.box, blend(page.fill, ink, 0.12) if self.down else page.fill)
        box = pen.box.inset(PADDING, 0)
        if page.heading:
            box = box.middle(box.w, page.height)
            heading, box = box.cut_top(page.heading_height)
            size = MAIN_SIZE if page.heading_height == HEADING else 20
            pen.text(page.heading, heading.moved(0, 4), size, accent, bold=True)
        if page.sign:
            sign, box = box.cut_right(page.sign_width)
            sign = sign.middle(sign.w - 2, 48).moved(7, 0)
            pen.plate(sign, theme.NIGHT)
            pen.text(page.sign, sign.inset(3, 0), 20, theme.GOLD, bold=True, align="center")
        outcome, box = box.cut_left(page.outcome_width)
        pen.text(page.outcome, outcome, MAIN_SIZE, accent, bold=True)
        marks, box = box.cut_left(MARK * bool(page.mark))
        box = box.middle(box.w, sum(row.height for row in page.rows))
        for row in page.rows:
            line, box = box.cut_top(row.height)
            self._paint_row(pen, row, line, ink)
            if page.mark:
                side = 18 if row.step.done else min(30, line.h - 4)
                mark = Rect(marks.x, line.y, MARK - 8, line.h).middle(side)
                pen.art("check" if row.step.done else page.mark, mark, ink)

    def _paint_row(self, pen: Pen, row: Row, line: Rect, ink: theme.Colour) -> None:
        step = row.step
        if step.done:
            ink = blend(ink, self.page.fill, 0.3)
        total, words = line.cut_right(row.total_width)
        pen.text(step.text, words, row.size, ink, bold=not step.done, lines=row.lines)
        if step.art:
            art, total = total.cut_right(ART - 8, 8)
            pen.art(step.art, art.middle(min(art.w, art.h - 2)), ink)
        pen.text(step.total, total.cut_left(GAP)[1], row.total_size, ink, align="right")


class InstructionBar(Widget):
    """A board gives it the id `card` and a place after its panels, and the table screen fills it in.

    It takes 64 units of the layout. With many steps it grows upward over the panels, and with more it has
    pages. A tap turns the page, and on the last one fires `on_done`. `turned` faces it to the far side.
    """

    __events__ = ("on_done",)

    turned = BooleanProperty(False)
    panel_edges = ObjectProperty(())
    """The heights at which a grown card ends level with the panels, so that it cuts none in half."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**{"size_hint_y": None, "height": px(CARD_HEIGHT), **properties})
        self.face = CardFace(help=_("What to do with the real pieces. Tap it when that is done."))
        self._facing = Facing()
        self._facing.add_widget(self.face)
        self.add_widget(self._facing)
        self.banner = AimBanner()
        self._banner_facing = Facing()
        self._banner_facing.add_widget(self.banner)
        self._shown: tuple[InstructionCard, tuple[str, ...], str] = (InstructionCard(), (), "")
        self._hint = ""
        self._pages = [CardPage()]
        self._number = 0
        self.face.bind(on_tap=self._tapped)
        for name in ("pos", "size", "turned", "panel_edges"):
            self.fbind(name, self._arrange)

    def show(self, card: InstructionCard, told: tuple[str, ...] = (), aside: str = "") -> None:
        """Shows a card. With no step and no prompt, it shows what was `told`, and the aside."""
        if (card, told, aside) != self._shown:
            self._shown, self._number = (card, told, aside), 0
            self._arrange()

    def show_hint(self, hint: str) -> None:
        """Shows a hint in place of the card, until a tap or an empty one puts it away."""
        if hint != self._hint:
            self._hint, self._number = hint, 0
            self._arrange()

    def give_way_to(self, widget: Widget) -> None:
        """Shows another widget in place of the card, for good."""
        self._facing.clear_widgets()
        self._facing.add_widget(widget)

    def show_aim(self, aim: AimView | None, colour: theme.Colour) -> None:
        """Shows a held button's stop in place of the card, for as long as there is one."""
        if (aim is None) != (self.banner.aim is None):
            self.clear_widgets()
            self.add_widget(self._banner_facing if aim else self._facing)
        self.banner.aim, self.banner.colour = aim, colour

    def on_done(self) -> None:
        """Fires when a tap says that the steps are done."""

    def _tapped(self, _face: CardFace) -> None:
        card = self._shown[0]
        if self._hint:
            self.show_hint("")
        elif self._number + 1 < len(self._pages):
            self._number += 1
            self._arrange()
        elif card.steps or card.waits:
            self.dispatch("on_done")

    def _arrange(self, *_change: object) -> None:
        width = units(self.width)
        self._pages = self._paginate(width) if width > 300 and self.face.parent else [CardPage()]
        self._number = min(self._number, len(self._pages) - 1)
        page = self.face.page = self._pages[self._number]
        for facing in (self._facing, self._banner_facing):
            facing.pos, facing.turned = self.pos, self.turned
        self._banner_facing.size = self.size
        height = min(
            (edge for edge in (CARD_HEIGHT, *self.panel_edges) if edge >= page.height), default=page.height
        )
        self._facing.size = self.width, round(px(height)) if self.height >= 1 else 0

    def _paginate(self, width: float) -> list[CardPage]:
        card, told, aside = self._shown
        if self._hint:
            page = CardPage(mark="hint", fill=theme.MINT)
            return [page._replace(rows=(telling([self._hint], "", page.row_width(width)),))]
        page = CardPage(outcome=card.outcome, sign=_("Done") * card.waits)
        if page.outcome_width > WIDEST_OUTCOME:
            page = page._replace(outcome="", heading=card.outcome)
        steps = [*card.steps, *filter(None, [card.prompt])]
        if steps:
            return self._filled(page._replace(mark="hand", fill=theme.PAPER), steps, width)
        page = page._replace(heading="")
        if told:
            return [page._replace(rows=(telling([*map(_sentence, told)], aside, page.row_width(width)),))]
        if aside:
            return self._filled(page._replace(mark="arcade"), [Instruction(aside)], width)
        return [page]

    def _stops(self) -> Sequence[float]:
        return self.panel_edges or range(CARD_HEIGHT + 36, MOST_HEIGHT + 1, 22)

    def _filled(self, page: CardPage, steps: list[Instruction], width: float) -> list[CardPage]:
        heading = HEADING * bool(page.heading)
        heights = [CARD_HEIGHT - SMALL_HEADING * bool(heading), *(stop - heading for stop in self._stops())]
        pages = paginate(steps, page.row_width(width), heights)
        if len(pages) == 1:
            return [page._replace(rows=tuple(pages[0]))]
        pages = paginate(steps, page._replace(sign="00/00").row_width(width), heights)
        return [
            page._replace(rows=tuple(rows), sign=f"{number}/{len(pages)}")
            for number, rows in enumerate(pages, 1)
        ]


def _sentence(words: str) -> str:
    return words if words.endswith((".", "!", "?")) else f"{words}."
