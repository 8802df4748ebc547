"""A finished game's story: the winners' banner, the standings, the chart and the honours."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from random import Random
from typing import Any

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect, around
from companion.clients.screen.draw.painted import Column, Painted
from companion.clients.screen.draw.pen import Pen, Point, blend, faded, text_width
from companion.clients.screen.widgets import load_layout
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.core.language import listed
from companion.core.parts.guide import Honour, LaneChart, LineChart
from companion.engine.view.model import GameView
from companion.storage.model import Seat
from kv import theme

MOST_HONOURS = 3


class StoryPanel(Column):
    """The standings, chart and honours. A game with no `story` part has its standings alone."""

    def __init__(self, **properties: Any) -> None:
        load_layout("widgets/story")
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


MOST_STEPS = 60
"""A longer game is sampled: more would not be seen, and would be slow to draw."""
MOST_MARKS = 24
SHAPE = 18
MARK = 22


class Chart(Painted):
    chart = ObjectProperty(None, allownone=True)
    seats = ObjectProperty(())

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL)
        chart: LineChart | LaneChart | None = self.chart
        if chart is None:
            return
        heading, plot = pen.box.inset(12, 8).cut_top(24, 4)
        arrow, heading = heading.cut_right(15, 4)
        aside, heading = heading.cut_right(text_width(chart.steps, 14), 8)
        pen.art("turn", arrow, theme.MUTED)
        pen.text(chart.title, heading, 18, bold=True)
        pen.text(chart.steps, aside, 14, theme.MUTED)
        if isinstance(chart, LineChart):
            _paint_lines(pen, plot, chart, self.seats)
        else:
            _paint_relay(pen, plot, chart, self.seats)


def _paint_lines(pen: Pen, box: Rect, chart: LineChart, seats: Sequence[Seat]) -> None:
    pen.plate(box, theme.NIGHT, 8)
    plot = box.inset(16, 14).cut_top(12)[1].cut_right(24)[1]
    last = max(1, *(len(line) - 1 for line in chart.lines.values()))
    floor = min(0.5, *(min(line, default=0) for line in chart.lines.values()))

    def spot(seat: int, step: int) -> Point:
        line = chart.lines[seat]
        to_go = (1 - line[min(step, len(line) - 1)]) / (1 - floor)
        return plot.x + plot.w * step / last, plot.y + plot.h * to_go

    for row in plot.rows(4):
        pen.plate(row._replace(y=row.y + row.h, h=1), theme.PANEL, 0)
    for dash in plot._replace(y=plot.y - 1, h=2).columns(32, 6):
        pen.plate(dash, faded(theme.GOLD, 0.7), 0)
    pen.text(chart.goal, Rect(plot.x, box.y + 4, plot.w * 0.7, 18), 14, theme.GOLD, bold=True)
    ends = {seat: spot(seat, len(line) - 1) for seat, line in chart.lines.items() if line}
    leader_last = sorted(ends, key=lambda seat: -ends[seat][1])
    for seat in leader_last:
        points = [spot(seat, step) for step in _sampled(len(chart.lines[seat]), MOST_STEPS)]
        pen.line(_corners(points), colour_of(seats[seat - 1]), 3)
    for seat in leader_last:
        for third in (0, 1, 2):
            step = round((len(chart.lines[seat]) - 1) * (third + seat / (len(seats) + 1)) / 3)
            _paint_shape(pen, spot(seat, step), seats[seat - 1], 13)
    pinned: list[Point] = []
    for mark in chart.marks[-MOST_MARKS:]:
        point = spot(mark.seat, mark.step)
        pinned.append(_free_spot(point, pinned, plot))
        pen.line([point, pinned[-1]], faded(colour_of(seats[mark.seat - 1]), 0.6), 1.5)
    for mark, point in zip(chart.marks[-MOST_MARKS:], pinned, strict=True):
        disc = around(point, MARK)
        pen.plate(disc.inset(-1.5), theme.NIGHT, MARK)
        pen.plate(disc, colour_of(seats[mark.seat - 1]), MARK)
        pen.art(mark.art, disc.inset(3), theme.NIGHT)
    heights = _apart([ends[seat][1] for seat in reversed(leader_last)], plot.y + plot.h)
    for seat, y in zip(reversed(leader_last), heights, strict=True):
        _paint_shape(pen, (plot.x + plot.w + 24, y), seats[seat - 1], SHAPE)


def _paint_relay(pen: Pen, box: Rect, relay: LaneChart, seats: Sequence[Seat]) -> None:
    lanes = box.middle(box.w, min(box.h, 72 * len(seats))).rows(len(seats), 3)
    for lane, seat in zip(lanes, seats, strict=True):
        pen.plate(lane, theme.NIGHT, 8)
        _paint_shape(pen, (lane.x + 20, lane.centre[1]), seat, SHAPE)
    holders = [relay.holders[step] for step in _sampled(len(relay.holders), MOST_STEPS)]
    track = box.cut_left(40)[1].cut_right(12)[1]
    stride = track.w / max(len(holders), 8)
    thickness = min(14, lanes[0].h * 0.45)
    stints, x = [], track.x
    for holder, run in groupby(holders):
        width = stride * len(list(run))
        stints.append((holder, Rect(x, lanes[holder - 1].centre[1] - thickness / 2, width, thickness)))
        x += width
    for (_holder, held), (_next, taken) in pairwise(stints):
        pen.line([(taken.x, held.centre[1]), (taken.x, taken.centre[1])], theme.LINE, 2)
    for holder, stint in stints:
        pen.plate(stint.inset(-2, 0), colour_of(seats[holder - 1]), thickness / 2)
    free_until: dict[int, float] = {}
    for mark in sorted(relay.marks, key=lambda mark: mark.step)[: -MOST_MARKS - 1 : -1]:
        side = min(38, lanes[0].h + 4) * (1 if mark.art == "burst" else 0.6)
        across = track.x + (x - track.x) * (mark.step + 0.5) / len(relay.holders)
        beside_a_later_one = free_until.get(mark.seat, math.inf) - side * 0.4
        across = max(track.x, min(across, beside_a_later_one))
        free_until[mark.seat] = across - side * 0.4
        place = around((across, lanes[mark.seat - 1].centre[1]), side)
        pen.art(mark.art, place.inset(-4), theme.NIGHT)
        pen.art(mark.art, place, theme.FIRE if mark.art == "burst" else theme.PAPER)
        pen.text(mark.label, place, 16, theme.NIGHT, bold=True, align="center")


def _paint_shape(pen: Pen, centre: Point, seat: Seat, size: float) -> None:
    pen.art(shape_of(seat), around(centre, size + 5), theme.NIGHT)
    pen.art(shape_of(seat), around(centre, size), colour_of(seat))


def _sampled(count: int, most: int) -> list[int]:
    """Picks evenly spread indexes, the first and the last among them."""
    if count <= most:
        return list(range(count))
    return [round(index * (count - 1) / (most - 1)) for index in range(most)]


def _corners(points: list[Point]) -> list[Point]:
    """Drops the points in the middle of a level stretch."""
    inner = zip(points, points[1:], points[2:], strict=False)
    return [points[0], *(b for a, b, c in inner if not a[1] == b[1] == c[1]), points[-1]]


def _free_spot(point: Point, taken: list[Point], plot: Rect) -> Point:
    """Moves a mark above or below its point, if another is in the way."""
    x, y = point
    for shift in (0, -1, 1, -2, 2, -3, 3):
        spot = x, y + shift * MARK
        if plot.y <= spot[1] <= plot.y + plot.h and all(math.dist(spot, other) >= MARK for other in taken):
            return spot
    return point


def _apart(heights: list[float], lowest: float) -> list[float]:
    """Moves ascending heights until shapes at them do not touch."""
    spaced: list[float] = []
    for index, height in enumerate(heights):
        wished = max(height, spaced[-1] + SHAPE + 2) if spaced else height
        spaced.append(min(wished, lowest - (SHAPE + 2) * (len(heights) - 1 - index)))
    return spaced


FLAKES = 26


class Banner(Painted):
    """The result's headline, in the winner's colour, or in gold when there are several `winners`."""

    winners = ObjectProperty(())
    text = StringProperty()
    detail = StringProperty()

    def paint(self, pen: Pen) -> None:
        if not self.winners:
            return
        colour = colour_of(self.winners[0]) if len(self.winners) == 1 else theme.GOLD
        pen.plate(pen.box, colour, 14)
        medal, words = pen.box.inset(10, 4).cut_left(pen.box.h - 8, 14)
        pen.art("rays", medal, blend(colour, theme.PAPER, 0.75))
        pen.plate(medal.inset(11), theme.NIGHT, medal.w / 2)
        pen.art("trophy", medal.middle(medal.w * 0.5), theme.GOLD)
        detail, words = words.inset(0, 4).cut_bottom(22)
        pen.text(self.text, words.cut_right(pen.box.w * 0.18)[1], 48, theme.NIGHT, bold=True, lines=2)
        pen.text(self.detail, detail, 17, theme.NIGHT)


class BannerConfetti(Painted):
    """The winners' shapes, which have all landed when `fallen` is 1."""

    winners = ObjectProperty(())
    fallen = NumericProperty(1)

    def paint(self, pen: Pen) -> None:
        if not self.winners:
            return
        scatter, field = Random(7), pen.box.inset(18, 16)
        for index in range(FLAKES):
            column, row = divmod(index, 3)
            across = 1 - (column + scatter.random() * 0.7) / (FLAKES / 3)
            down = (row + scatter.random() * 0.6) / 2.6
            share = min(1.0, max(0.0, self.fallen * 1.6 - scatter.random() * 0.6))
            left = (1 - share) ** 2
            centre = field.x + field.w * across, field.y + field.h * (down - left * 1.4)
            ink = faded(theme.NIGHT, 0.8) if scatter.random() < 0.4 else (1, 1, 1, 0.9)
            pen.art(
                shape_of(self.winners[index % len(self.winners)]),
                around(centre, 8 + 4 * round(across * (1 + 2 * scatter.random()))),
                faded(ink, share * (0.3 + 0.7 * across)),
                scatter.uniform(-40, 40) + 400 * left,
            )
