"""The chart of a game's story. A seat is told by its shape as well as its colour."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise

from kivy.properties import ObjectProperty

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, Point, faded, text_width
from companion.clients.screen.draw.rect import Rect, around
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.core.parts.story import LaneChart, LineChart
from companion.storage.model import Seat
from kv import theme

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
            _paint_race(pen, plot, chart, self.seats)
        else:
            _paint_relay(pen, plot, chart, self.seats)


def _paint_race(pen: Pen, box: Rect, race: LineChart, seats: Sequence[Seat]) -> None:
    pen.plate(box, theme.NIGHT, 8)
    plot = box.inset(16, 14).cut_top(12)[1].cut_right(24)[1]
    last = max(1, *(len(line) - 1 for line in race.lines.values()))
    floor = min(0.5, *(min(line, default=0) for line in race.lines.values()))

    def spot(seat: int, step: int) -> Point:
        line = race.lines[seat]
        to_go = (1 - line[min(step, len(line) - 1)]) / (1 - floor)
        return plot.x + plot.w * step / last, plot.y + plot.h * to_go

    for row in plot.rows(4):
        pen.plate(row._replace(y=row.y + row.h, h=1), theme.PANEL, 0)
    for dash in plot._replace(y=plot.y - 1, h=2).columns(32, 6):
        pen.plate(dash, faded(theme.GOLD, 0.7), 0)
    pen.text(race.goal, Rect(plot.x, box.y + 4, plot.w * 0.7, 18), 14, theme.GOLD, bold=True)
    ends = {seat: spot(seat, len(line) - 1) for seat, line in race.lines.items() if line}
    leader_last = sorted(ends, key=lambda seat: -ends[seat][1])
    for seat in leader_last:
        points = [spot(seat, step) for step in _sampled(len(race.lines[seat]), MOST_STEPS)]
        pen.line(_corners(points), colour_of(seats[seat - 1]), 3)
    for seat in leader_last:
        for third in (0, 1, 2):
            step = round((len(race.lines[seat]) - 1) * (third + seat / (len(seats) + 1)) / 3)
            _paint_shape(pen, spot(seat, step), seats[seat - 1], 13)
    pinned: list[Point] = []
    for mark in race.marks[-MOST_MARKS:]:
        point = spot(mark.seat, mark.step)
        pinned.append(_free_spot(point, pinned, plot))
        pen.line([point, pinned[-1]], faded(colour_of(seats[mark.seat - 1]), 0.6), 1.5)
    for mark, point in zip(race.marks[-MOST_MARKS:], pinned, strict=True):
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
    for mark in relay.marks[-MOST_MARKS:]:
        across = (x - track.x) * (mark.step + 0.5) / len(relay.holders)
        place = around((track.x + across, lanes[mark.seat - 1].centre[1]), min(38, lanes[0].h + 4))
        pen.art(mark.art, place.inset(-4), theme.NIGHT)
        pen.art(mark.art, place, theme.FIRE)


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
