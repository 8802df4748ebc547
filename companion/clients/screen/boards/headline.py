"""What the top bar of a game shows: whose turn it is, a button's stop, the clock, and Undo."""

import math
from functools import partial
from typing import NamedTuple

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect, around
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, faded, text_width
from companion.clients.screen.draw.timeline import NO_TASK
from companion.clients.screen.shell import the_shell
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Key
from companion.engine.view.model import ClockView, GameView
from companion.engine.view.offers import INSIST
from companion.storage.model import Seat
from hardware.gestures import HOLD_SECONDS
from kv import theme

PIP = 22
PRESS_SECONDS = 0.15
"""A button that is up again this soon shows no ring, so that a step costs one frame."""
BURN_SECONDS = 0.05
LAST_SECONDS = 3


class Headline(Painted):
    """Who is to do what, with a dot for each action that `pips` has.

    While a button has a stop, it shows that instead, in the player's colour, with a ring that a hold fills.
    """

    text = StringProperty()
    pips = ObjectProperty(())
    colour = ObjectProperty(theme.PAPER)
    stop = ObjectProperty(None, allownone=True)
    held = NumericProperty(0)

    _holder: int | None = None
    _filling = NO_TASK

    def show_stop(self, game: GameView | None, *, unasked: bool = True) -> None:
        """Shows the stop of whoever holds their button, or else the latest, or with no `game` none.

        One that no press has chosen is shown only if `unasked`.
        """
        stops = _stops(game) if game else {}
        seat = self._holder if self._holder in stops else next(iter(stops), None)
        wanted = unasked or self._holder in stops
        self.stop = stops[seat] if seat and wanted else None

    def button_moved(self, game: GameView, button: int, down: bool) -> None:
        """Fills the ring while a button that has a stop is held."""
        seat = _seat_of(game, button)
        if (down and seat in _stops(game)) or seat == self._holder:
            self.end_hold()
        if down and seat in _stops(game):
            self._holder = seat
            self._filling = the_shell().timeline.after(PRESS_SECONDS, partial(self._fill, game))

    def end_hold(self) -> None:
        self._filling.cancel()
        self._holder, self.held = None, 0

    def _fill(self, game: GameView) -> None:
        self.show_stop(game)
        rest = HOLD_SECONDS - PRESS_SECONDS
        self._filling = the_shell().timeline.tween(rest, partial(setattr, self, "held"), self.end_hold)

    def paint(self, pen: Pen) -> None:
        if self.stop is None:
            self._paint_words(pen, pen.box.inset(6, 0))
        else:
            self._paint_stop(pen, self.stop)

    def _paint_words(self, pen: Pen, box: Rect) -> None:
        room = box.cut_right(PIP * len(self.pips) + 4)[1]
        lines = 1 if text_width(self.text, 20, bold=True) <= room.w else 2
        taken = pen.text(self.text, room, 30 if lines == 1 else 20, self.colour, bold=True, lines=lines)
        self._paint_pips(pen, box.cut_left(taken.w + 4)[1], self.colour)

    def _paint_pips(self, pen: Pen, box: Rect, colour: theme.Colour) -> None:
        for left in self.pips:
            pip, box = box.cut_left(PIP)
            pen.plate(pip.middle(16).moved(0, 1), colour, 8, outline=0 if left else 3)

    def _paint_stop(self, pen: Pen, stop: "ShownStop") -> None:
        colour, ink = colour_of(stop.seat), theme.NIGHT
        pen.plate(pen.box, colour)
        pen.plate(pen.box._replace(w=pen.box.w * self.held), blend(colour, theme.WHITE, 0.55))
        ring, box = pen.box.inset(3, 0).cut_right(7)[1].cut_left(42, 10)
        pen.plate(ring.middle(42), ink, 21)
        pen.arc(ring.middle(38), faded(colour, 0.35), 5)
        pen.arc(ring.middle(38), theme.WHITE, 5, 0, self.held)
        pen.art(shape_of(stop.seat), ring.middle(18), colour)
        if stop.stops > 1:
            dashes = box.cut_bottom(6)[0]._replace(h=3).columns(stop.stops, 3)
            for at, dash in enumerate(dashes):
                pen.plate(dash, ink if at == stop.at else faded(ink, 0.22), 0)
        box = box.moved(0, -2)
        if stop.acting and self.pips:
            pips, box = box.cut_right(PIP * len(self.pips), 6)
            self._paint_pips(pen, pips, ink)
        extras = text_width(stop.name, 22, bold=True) + 16 + 46 * bool(stop.art)
        if text_width(stop.title, 34, bold=True) + 14 + text_width(stop.detail, 24) + extras <= box.w:
            name, box = box.cut_right(text_width(stop.name, 22, bold=True), 16)
            pen.text(stop.name, name, 22, ink, bold=True)
            if stop.art:
                picture, box = box.cut_left(36, 10)
                pen.art(stop.art, picture.middle(34), ink)
        _paint_title(pen, box, stop.title, stop.detail)


def _paint_title(pen: Pen, box: Rect, title: str, forecast: str) -> None:
    """Paints a stop as large as fits, with its forecast beside it, or else below."""
    for large, small in ((34, 24), (30, 22), (28, 20), (24, 18), (20, 18)):
        if text_width(title, large, bold=True) + 14 + text_width(forecast, small) <= box.w:
            taken = pen.text(title, box, large, theme.NIGHT, bold=True)
            pen.text(forecast, box.cut_left(taken.w + 14)[1].moved(0, 2), small, theme.NIGHT)
            return
    if forecast and max(text_width(title, 20, bold=True), text_width(forecast, theme.BOARD_TEXT)) <= box.w:
        above, below = box.middle(box.w, 40).rows(2)
        pen.text(title, above, 20, theme.NIGHT, bold=True)
        pen.text(forecast, below, theme.BOARD_TEXT, theme.NIGHT)
    else:
        pen.text(title, box, 30, theme.NIGHT, bold=True, lines=2)


class ShownStop(NamedTuple):
    """What a seat's hold would play, `at` one of so many `stops`."""

    seat: Seat
    name: str
    title: str
    detail: str = ""
    art: str = ""
    at: int = 0
    stops: int = 1
    acting: bool = False


def _stops(game: GameView) -> dict[int, ShownStop]:
    """Gives the seats' stops, the latest first."""
    stops = {
        seat: ShownStop(game.seats[seat - 1], game.names[seat], label) for seat, label in game.counts.items()
    }
    for seat, at, count, offer, _key, title, *_sound in game.highlights:
        detail = "" if offer.detail in title or offer.id == INSIST else offer.detail
        who = game.seats[seat - 1], game.names[seat]
        stops[seat] = ShownStop(*who, title, detail, offer.art, at, count, seat == game.acting)
    return stops


def _seat_of(game: GameView, button: int) -> int | None:
    """Any button serves a learner, and a stand-in that has tokens to add up."""
    if game.lesson or (game.acting in game.stand_ins and game.turn is None):
        return game.acting
    return next((number for number, seat in enumerate(game.seats, 1) if seat.button == button), None)


class ClockRing(Painted):
    """A player's time, as a ring that burns down. If it is `numbered`, the seconds left are inside it."""

    numbered = BooleanProperty(True)
    colour = ObjectProperty(theme.PAPER)
    seconds = NumericProperty(0)
    left = NumericProperty(0)

    _next = NO_TASK

    def follow(self, clock: ClockView | None, *, smooth: bool = True) -> None:
        """Shows a clock until told of another. Only a strict one is redrawn more than once a second."""
        self._next.cancel()
        timeline = the_shell().timeline
        self.seconds, self.left = (clock.seconds, clock.left_at(timeline.clock())) if clock else (0, 0)
        if clock and clock.runs_from is not None and self.left:
            step = BURN_SECONDS if smooth and clock.strict else 1.0
            wait = max(clock.runs_from - timeline.clock(), 0) + max(self.left % step or step, 0.01)
            self._next = timeline.after(wait, partial(self.follow, clock, smooth=smooth))

    def paint(self, pen: Pen) -> None:
        if not self.seconds:
            return
        side = min(pen.box.w, pen.box.h)
        box, width, share = pen.box.middle(side * 0.92), min(12, side / 8), self.left / self.seconds
        colour = theme.FIRE if self.left <= LAST_SECONDS else self.colour
        pen.arc(box, theme.KEY, width)
        pen.arc(box, colour, width, 0, share)
        if self.left:
            (x, y), radius, angle = box.centre, (box.w - width) / 2, math.tau * share
            spark = around((x + radius * math.sin(angle), y - radius * math.cos(angle)), width * 2.4)
            pen.art("burst", spark, theme.GOLD)
        if self.numbered:
            pen.text(str(math.ceil(self.left)), box, side * 0.46, colour, bold=True, align="center")


class UndoKey(Key):
    """Its label is under its art, so that the move which it would take back has the rest of the key."""

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        label, caption = pen.box.inset(8, 0).cut_left(max(40, text_width(self.text, 15, bold=True)), 8)
        picture, label = label.middle(label.w, 42).cut_top(24)
        pen.art(self.art, picture.middle(22), ink)
        pen.text(self.text, label, 15, ink, bold=True, align="center")
        pen.text(self.detail, caption, 15, theme.MUTED, lines=3, elide=True)
