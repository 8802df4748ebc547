"""The instruction card, as it lies on a board."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kivy.properties import BooleanProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.clients.screen.boards.aim_banner import AimBanner
from companion.clients.screen.boards.card_rows import (
    ART,
    CARD_HEIGHT,
    GAP,
    MAIN_SIZE,
    Row,
    height_of,
    paginate,
    telling,
)
from companion.clients.screen.draw.pen import Pen, blend, text_width
from companion.clients.screen.draw.rect import Rect
from companion.clients.screen.draw.scale import px, units
from companion.clients.screen.widgets.facing import Facing
from companion.clients.screen.widgets.key import Tappable
from companion.core.language import _
from companion.engine.view.model import AimView, Instruction, InstructionCard
from kv import theme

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
