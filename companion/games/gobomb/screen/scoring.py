"""A player's tokens being added up, and everyone's totals being revealed."""

from typing import NamedTuple

from kivy.properties import NumericProperty, ObjectProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, faded
from companion.clients.screen.widgets.badge import colour_of
from companion.core.language import _
from companion.games.gobomb.screen import faces
from kv import theme

MOST_TOKENS = 10
IN_A_LINE = 4


class Tally(NamedTuple):
    """The token values typed so far. `tens` wait for the digit that ends the next one.

    >>> Tally().digit(3).ten().digit(2), Tally((3,)).ten().total, Tally((3, 4)).erased()
    (Tally(values=(3, 12), tens=0), 13, Tally(values=(3,), tens=0))
    """

    values: tuple[int, ...] = ()
    tens: int = 0

    @property
    def total(self) -> int:
        return sum(self.values) + self.tens

    def digit(self, digit: int) -> "Tally":
        return Tally((*self.values, self.tens + digit))

    def ten(self) -> "Tally":
        return self._replace(tens=self.tens + 10)

    def erased(self) -> "Tally":
        return Tally(self.values if self.tens else self.values[:-1])


class TallyPanel(Painted):
    """A place for each of a player's `tokens`, filled as its value is typed, and the sum."""

    player = ObjectProperty(None, allownone=True)
    tokens = ObjectProperty((0, 0))
    tally = ObjectProperty(Tally())

    def paint(self, pen: Pen) -> None:
        if self.player is None:
            return
        colour = colour_of(self.player.seat)
        pen.plate(pen.box, theme.PANEL)
        name, rest = pen.box.inset(8).cut_top(36, 2)
        total, rest = rest.cut_bottom(66, 2)
        faces.paint_player(pen, name, self.player, 28, centred=True)
        self._paint_values(pen, rest, colour)
        figure = self.tally.total if self.tally != Tally() else "?"
        pen.text(f"= {figure}", total, 56, bold=True, align="center")

    def _paint_values(self, pen: Pen, box: Rect, colour: theme.Colour) -> None:
        values, tens = self.tally
        typed = [*map(str, values), *([f"{tens // 10}_"] if tens else [])]
        kinds = [kind for kind, count in zip(faces.TOKENS, self.tokens, strict=True) for _ in range(count)]
        kinds += [("plus", theme.MUTED)] * (len(typed) - len(kinds))
        across = len(kinds) if len(kinds) <= IN_A_LINE else -(-len(kinds) // 2)
        lines = box.rows(-(-len(kinds) // across), 2)
        for index, (art, tint) in enumerate(kinds):
            line = lines[index // across]
            line = line.middle(min(line.w, 68 * across), min(line.h, 112))
            picture, well = line.columns(across, 4)[index % across].rows(2, 2)
            pen.art(art, picture.inset(2), tint)
            pen.plate(well, theme.NIGHT, faces.CORNER)
            if index == len(values):
                pen.plate(well, colour, faces.CORNER, outline=2)
            if index < len(typed):
                pen.text(
                    typed[index],
                    well,
                    max(theme.BOARD_TEXT, 0.62 * min(well.w, well.h)),
                    bold=True,
                    align="center",
                )


class TotalRow(NamedTuple):
    player: faces.PlayerLook
    tokens: tuple[int, int]
    total: int
    won: bool


class TotalsPanel(Painted):
    """`standings` run from worst to best, and are drawn from the bottom up. Only `revealed` of them show."""

    standings = ObjectProperty(())
    revealed = NumericProperty(0)

    def paint(self, pen: Pen) -> None:
        if not self.standings:
            return
        title, rest = pen.box.cut_top(34, 4)
        pen.text(_("The lowest total wins"), title, 22, theme.MUTED, align="center")
        worst = max(1, self.standings[0].total)
        for index, box in enumerate(reversed(rest.rows(len(self.standings), 4))):
            if index < self.revealed:
                self._paint_standing(pen, box, self.standings[index], worst)
            else:
                pen.plate(box, theme.LINE, outline=1)
                pen.text("?", box, 36, theme.MUTED, bold=True, align="center")

    def _paint_standing(self, pen: Pen, box: Rect, standing: TotalRow, worst: int) -> None:
        pen.plate(box, theme.RAISED if standing.won else theme.PANEL)
        if standing.won:
            pen.plate(box, theme.GOLD, outline=3)
        size = int(min(44, max(28, 0.5 * box.h)))
        cup, rest = box.inset(12, 4).cut_left(48, 10)
        name, rest = rest.cut_left(230, 8)
        tokens, rest = rest.cut_left(110, 8)
        total, bar = rest.cut_right(72, 10)
        if standing.won:
            pen.art("trophy", cup, theme.GOLD)
        faces.paint_player(pen, name, standing.player, size)
        faces.paint_tokens(pen, tokens, standing.tokens)
        bar = bar.middle(bar.w, 16)
        pen.plate(bar, faded(theme.NIGHT, 0.7), 8)
        pen.plate(bar._replace(w=bar.w * standing.total / worst), colour_of(standing.player.seat), 8)
        pen.text(str(standing.total), total, size + 8, bold=True, align="right")
