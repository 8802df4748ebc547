"""A game's story: the standings, the chart and the honours."""

from typing import Any

from kivy.properties import ObjectProperty
from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.draw.rect import Rect
from companion.clients.screen.widgets import chart  # noqa: F401  (the layout uses it)
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.layouts import load_layout
from companion.core.language import listed
from companion.core.parts.story import Honour
from companion.engine.view.model import GameView
from kv import theme

MOST_HONOURS = 3


class StoryPanel(BoxLayout):
    """A game with no `story` part has its standings alone."""

    def __init__(self, **properties: Any) -> None:
        load_layout("story")
        super().__init__(**properties)

    def tell(self, end: GameView) -> None:
        story = end.result.story if end.result else None
        self.ids.ranking.end = self.ids.honours.end = end
        if story is None:
            seats = sorted(end.setup.seats, key=lambda seat: seat not in end.winners)
            self.ids.ranking.standings = [(seat, "") for seat in seats]
            return
        self.ids.ranking.standings = story.standings
        self.ids.honours.honours = story.honours[:MOST_HONOURS]
        self.ids.chart.seats, self.ids.chart.chart = end.seats, story.chart


class Ranking(Painted):
    end = ObjectProperty(None, allownone=True)
    standings = ObjectProperty(())

    def paint(self, pen: Pen) -> None:
        if self.standings:
            for row, standing in zip(pen.box.rows(len(self.standings), 3), self.standings, strict=True):
                self._paint_row(pen, row, *standing)

    def _one_line_each(self, row: Rect) -> bool:
        """Says whether every ending fits beside its name, since two lines crowd a low row."""
        return row.h < 44 and all(
            text_width(self.end.setup.names[number], 17, bold=True) + text_width(ending, 14) <= row.w - 84
            for number, ending in self.standings
        )

    def _paint_row(self, pen: Pen, row: Rect, number: int, ending: str) -> None:
        seat, won, roomy = self.end.seats[number - 1], number in self.end.winners, row.h > 52
        pen.plate(row, theme.RAISED if won else theme.PANEL)
        mark, words = row.inset(10, 1).cut_left(28 if roomy else 22, 10)
        pen.art(shape_of(seat), mark, colour_of(seat))
        if won:
            pen.plate(row, colour_of(seat), outline=2 if roomy else 1)
            prize, words = words.cut_right(mark.w, 4)
            pen.art("trophy", prize, theme.GOLD)
        if self._one_line_each(row):
            detail, words = words.cut_right(text_width(ending, 14), 6)
            pen.text(ending, detail, 14, theme.MUTED)
        elif ending:
            detail, words = words.middle(words.w, min(words.h, 46)).cut_bottom(17)
            pen.text(ending, detail, 15 if roomy else 14, theme.MUTED)
        name = self.end.setup.names[number]
        pen.text(name, words, 22 if roomy else 17, colour_of(seat), bold=True, elide=True)


class Honours(Painted):
    end = ObjectProperty(None, allownone=True)
    honours = ObjectProperty(())

    def paint(self, pen: Pen) -> None:
        if not self.honours:
            return
        cards = pen.box.columns(len(self.honours), 4)
        needs = [text_width(honour.detail, 14) + 66 for honour in self.honours]
        if max(needs) > cards[0].w:
            spare, rest = (cards[0].w * len(cards) - sum(needs)) / len(cards), pen.box
            for index, need in enumerate(needs):
                cards[index], rest = rest.cut_left(need + spare, 4)
        for card, honour in zip(cards, self.honours, strict=True):
            self._paint_card(pen, card, honour)

    def _paint_card(self, pen: Pen, card: Rect, honour: Honour) -> None:
        pen.plate(card, theme.PANEL)
        medal, words = card.inset(7, 3).cut_left(44, 7)
        pen.plate(medal.middle(44), theme.KEY, 22)
        pen.plate(medal.middle(44), theme.GOLD, 22, outline=2)
        pen.art(honour.art, medal.middle(28), theme.GOLD)
        title, who, detail = words.rows(3)
        pen.text(honour.title, title, 15, theme.GOLD, bold=True)
        for number in honour.seats:
            mark, who = who.cut_left(13, 5)
            seat = self.end.seats[number - 1]
            pen.art(shape_of(seat), mark, colour_of(seat))
        names = self.end.names
        pen.text(listed([names[seat] for seat in honour.seats]), who, 16, bold=True, elide=True)
        pen.text(honour.detail, detail, 14, theme.MUTED)
