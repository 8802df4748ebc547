"""A move of Go Bomb! acted out on the board, beat by beat, and what flies over the table meanwhile."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import around, px, units
from companion.clients.screen.draw.painted import Art, Painted
from companion.clients.screen.draw.pen import Pen, Point, between, blend, faded
from companion.clients.screen.widgets import Facing
from companion.core.language import _
from companion.core.parts.cues import Beat
from companion.core.rules import Event
from companion.games.gobomb import events
from companion.games.gobomb.cues import HeldBreath, TokenShown, TotalsBegin, TotalShown
from companion.games.gobomb.screen.panels import CORNER, TotalRow, kinds_of, paint_token
from companion.games.gobomb.state import Fuse
from companion.games.gobomb.view import BoardView, mood
from companion.games.gobomb.words import acting_words, event_words
from kv import theme

if TYPE_CHECKING:
    from companion.games.gobomb.screen import GoBombBoard

HOP_HEIGHT = 34
LEAP_SIZE = 190
DEBRIS = (("triangle", theme.GOLD), ("burn1", theme.FIRE), ("circle", theme.MUTED))
LANDING = 0.7
"""When, in an explosion, the tokens reach their players. It is the moment shown with reduced motion."""
# Turning by this much each time spreads any number of pieces evenly, with no pattern to see.
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Animation:
    """The performer of a board's beats.

    A late frame can begin a beat before the last one's motion has ended, so each beat ends it first.
    """

    def __init__(self, board: "GoBombBoard") -> None:
        self._board = board
        self._turned: set[tuple[int, int]] = set()

    def perform(self, beat: Beat) -> None:
        board = self._board
        if beat.seconds:
            self._end_motion()
        # A view that only notes something can arrive in mid-performance, and has no beats.
        script = board.view.beats
        happened = [each.event for each in script]
        if script and beat is script[0] and (ended := events.first(events.RoundEnded, happened)):
            board.show_table(_before_the_round(board.view.board, ended, happened))
        match beat.event:
            case events.CardPlayed(seat, card) | events.CardRevealed(seat, card):
                board.panels[seat].slot = card
                board.tween(0.6 * beat.seconds, partial(setattr, board.panels[seat], "flip"))
            case events.CardActed(seat) as acted:
                self._point_at(seat)
                board.narration = acting_words(acted, board.view.names)
            case events.BoomyMoved(target=target):
                self._hop(target, beat.seconds)
            case events.BoomyJumped(target=target):
                self._point_at(None)
                board.narration = event_words(beat.event, board.view.names)
                self._leap(target, beat.seconds)
            case events.TimeBurned(timer=timer):
                board.dial.timer = timer
                self._burn(timer, str(timer + 1), beat.seconds)
            case events.FuseBurned(amount=amount, fuse=fuse):
                board.dial.fuse, board.dial.in_doubt = fuse, fuse.burned >= fuse.shortest
                self._burn(fuse.likely_left, f"−{amount}", beat.seconds)
            case HeldBreath(holder):
                self._tremble(holder, beat.seconds)
            case _:
                self._perform_ending(beat)

    def _perform_ending(self, beat: Beat) -> None:
        board = self._board
        ranking: tuple[int, ...] = board.view.board.ranking
        match beat.event:
            case events.Exploded(seat, beside):
                board.narration = event_words(beat.event, board.view.names)
                self._explode(seat, beside, beat.seconds)
            case events.FuseRevealed(length):
                board.dial.fuse, board.dial.spent = Fuse(length, length, length), True
                board.panels[board.holder].boomy = "boomy-spent"
                board.narration = event_words(beat.event, board.view.names)
            case TotalsBegin():
                self._turned.clear()
                board.narration = _("The lowest total wins.")
                dealt = any(place.values for place in board.view.board.seats)
                board.show_totals(*(self._so_far(seat) if dealt else None for seat in sorted(ranking)))
            case TotalShown(place=place):
                rows = [board.total_row(seat) if at <= place else None for at, seat in enumerate(ranking)]
                board.show_totals(*reversed(rows))
            case TokenShown() as token:
                self._turn_token(token, sorted(ranking), beat.seconds)
            case events.Won():
                board.show()
                board.narration = board.view.headline
                self._fly(Confetti(), beat.seconds)

    def _end_motion(self) -> None:
        board, narration = self._board, self._board.narration
        board.halt()
        board.narration = narration
        board.perch_boomy(board.holder)
        for panel in board.panels.values():
            panel.flip = 1

    def _point_at(self, acting: int | None) -> None:
        for seat, panel in self._board.panels.items():
            panel.acting = seat == acting

    def _lift_boomy(self, target: int) -> tuple[Art, Point, Point, float]:
        """Turns Boomy into a sprite, and returns it with its start, its end and its size."""
        board = self._board
        source = board.panels[board.holder]
        (start, size), (end, _size) = source.perch(), board.panels[target].perch()
        source.boomy, board.holder = "", target
        boomy = Art(art=board.mood, moving=True)
        board.add_sprite(boomy, size, size)
        return boomy, start, end, size

    def _hop(self, target: int, seconds: float) -> None:
        if self._board.app.settings.reduced_motion:
            self._board.perch_boomy(target)
            return
        boomy, start, end, _size = self._lift_boomy(target)

        def step(share: float) -> None:
            lift = math.sin(math.pi * share)
            x, y = between(start, end, share)
            boomy.center = x, y + px(HOP_HEIGHT) * lift
            boomy.angle = math.copysign(28, end[0] - start[0]) * lift

        step(0)
        self._board.tween(0.85 * seconds, step, self._end_motion)

    def _leap(self, target: int, seconds: float) -> None:
        """He somersaults over the middle of the table, growing as he rises."""
        board = self._board
        board.panels[target].late = False
        if board.app.settings.reduced_motion:
            board.perch_boomy(target)
            return
        boomy, start, end, size = self._lift_boomy(target)

        def step(share: float) -> None:
            lift = math.sin(math.pi * share)
            boomy.size = (px(size + (LEAP_SIZE - size) * lift),) * 2
            boomy.center = between(between(start, end, share), board.dial.center, 0.8 * lift)
            boomy.angle = math.copysign(360, end[0] - start[0]) * share

        step(0)
        board.tween(0.8 * seconds, step, self._end_motion)

    def _tremble(self, holder: int, seconds: float) -> None:
        self._point_at(None)
        if not self._board.app.settings.reduced_motion:
            boomy, centre, _end, _size = self._lift_boomy(holder)
            boomy.center = centre
            self._board.tween(
                seconds, lambda share: setattr(boomy, "angle", 9 * share * math.sin(38 * share))
            )

    def _burn(self, timer: int, label: str, seconds: float) -> None:
        board = self._board
        board.mood = mood(timer)
        board.perch_boomy(board.holder)
        origin = self._on_board(board.dial.center)
        self._fly(BurningCard(label=label, side=1 if timer % 2 else -1, origin=origin), seconds)

    def _explode(self, seat: int, beside: int | None, seconds: float) -> None:
        board, panels, settings = self._board, self._board.panels, self._board.app.settings
        panels[seat].boomy = "boomy-spent"
        self._point_at(None)
        turned = board.sits_far(seat)
        blast = Blast(
            victim=panels[seat].name,
            origin=self._on_board(panels[seat].perch()[0], turned=turned),
            bystander=None if beside is None else self._on_board(panels[beside].perch()[0], turned=turned),
            glare=0 if settings.no_flashing else 0.7,
        )
        backdrop = board.set_backdrop(board.ids.column)

        def step(share: float) -> None:
            blast.share = LANDING if settings.reduced_motion else share
            backdrop.dim(0.55 * min(blast.swell, blast.alpha))

        self._fly(blast, seconds, step, turned=turned)

    def _so_far(self, seat: int) -> TotalRow:
        row = self._board.total_row(seat)
        values = tuple(value if (seat, at) in self._turned else None for at, value in enumerate(row.values))
        return row._replace(values=values, total=sum(filter(None, values)), won=False)

    def _turn_token(self, token: TokenShown, seats: list[int], seconds: float) -> None:
        board = self._board

        def count_it() -> None:
            board.show_totals(*map(self._so_far, seats))

        count_it()
        self._turned.add((token.seat, token.place))
        if board.app.settings.reduced_motion:
            count_it()
            return
        kind = kinds_of(board.total_row(token.seat).tokens)[token.place]
        place = board.totals.token_place(seats.index(token.seat), token.place)
        self._fly(TurningToken(kind=kind, value=token.value, origin=self._on_board(place)), 0.9 * seconds)
        board.after(0.5 * seconds, count_it)

    def _fly(
        self,
        sprite: "Sprite",
        seconds: float,
        step: Callable[[float], None] | None = None,
        *,
        turned: bool = False,
    ) -> None:
        board, facing = self._board, Facing(turned=turned, pos=self._board.pos)
        facing.add_widget(sprite)
        board.add_sprite(facing, units(board.width), units(board.height))
        board.tween(seconds, step or partial(setattr, sprite, "share"))

    def _on_board(self, point: Point, *, turned: bool = False) -> Point:
        board = self._board
        if turned:
            return units(board.right - point[0]), units(point[1] - board.y)
        return units(point[0] - board.x), units(board.top - point[1])


def _before_the_round(after: BoardView, ended: events.RoundEnded, happened: list[Event]) -> BoardView:
    """Returns the table with the whole row on it, which may never have been shown if moves came fast."""
    before = after.before or after
    # Once the fuse has exploded, that board knows its length, and only the beats do not.
    if burn := events.first(events.FuseBurned, happened):
        fuse = burn.fuse.burn(-burn.amount)
        return before._replace(fuse=fuse, mood=mood(fuse.likely_left))
    if not before.counting:
        return before
    # What a button has counted already has no beats.
    burns = sum(isinstance(event, events.TimeBurned) for event in happened)
    hop = events.first(events.BoomyMoved, happened)
    return before._replace(counted=(hop.source if hop else ended.holder, (ended.timer or 0) + burns))


class Sprite(Painted):
    """A layer over the whole board, drawn at a `share` of its time.

    Its points are in design units from the board's top left.
    """

    share = NumericProperty(0)
    origin = ObjectProperty((0, 0))


class BurningCard(Sprite):
    """A time card, or a piece of the fuse, thrown off to one `side`."""

    label = StringProperty()
    side = NumericProperty(1)

    def paint(self, pen: Pen) -> None:
        out, alpha = _eased(self.share), min(1.0, 2.5 * (1 - self.share))
        box = around((self.origin[0] + self.side * (45 + 45 * out), self.origin[1] - 20 - 45 * out), 44, 60)
        pen.art("burn1", around((box.centre[0], box.y - 6), 52), faded(theme.FIRE, alpha))
        pen.plate(box, faded(blend(theme.PAPER, theme.FIRE, self.share), alpha), CORNER)
        pen.text(self.label, box, 32, faded(theme.NIGHT, alpha), bold=True, align="center")


class Blast(Sprite):
    """An explosion. Any shrapnel lands on the `bystander`, and `glare` is how bright its one flash is."""

    victim = StringProperty()
    bystander = ObjectProperty(None, allownone=True)
    glare = NumericProperty(0)

    @property
    def swell(self) -> float:
        return _eased(min(1.0, self.share * 3.5))

    @property
    def alpha(self) -> float:
        return min(1.0, 4 * (1 - float(self.share)))

    def paint(self, pen: Pen) -> None:
        share, swell, alpha = self.share, self.swell, self.alpha
        pen.plate(pen.box, faded(theme.GOLD, self.glare * max(0.0, 1 - 5 * share)), 12)
        # It drifts inwards as it grows, so that a blast in a corner is seen whole.
        x, y = self.origin
        inside = (min(max(x, 170), pen.box.w - 170), min(max(y, 140), pen.box.h - 140))
        heart = between(self.origin, inside, swell)
        self._paint_debris(pen, heart, alpha)
        if self.bystander is not None and share > 0.2:
            flight = _eased(min(1.0, (share - 0.2) / (LANDING - 0.2)))
            box = around(between(heart, self.bystander, flight), 64)
            pen.art("shrapnel", box, faded(theme.ICE, alpha), 720 * flight)
        for size, colour, spin in ((340, theme.FIRE, 14), (285, theme.GOLD, -20), (220, theme.PAPER, 26)):
            box = around(heart, size * swell * (0.92 + 0.08 * share))
            pen.art("burst", box, faded(colour, alpha), spin * (1 + share), moving=True)
        if swell > 0.8:
            ink = faded(theme.NIGHT, alpha)
            pen.text(_("BOOM!"), around(heart, 140, 50).moved(0, -12), 40, ink, bold=True, align="center")
            name = around(heart, 108, 30).moved(0, 24)
            pen.text(self.victim, name, 24, ink, bold=True, align="center", elide=True)

    def _paint_debris(self, pen: Pen, heart: Point, alpha: float) -> None:
        for index in range(24):
            reach, angle = (170 + 47 * (index % 6)) * _eased(self.share), index * GOLDEN_ANGLE
            spot = heart[0] + reach * math.cos(angle), heart[1] + reach * math.sin(angle) * 0.7
            art, colour = DEBRIS[index % len(DEBRIS)]
            pen.art(art, around(spot, 14 + 6 * (index % 4)), faded(colour, alpha), 400 * self.share + index)


class TurningToken(Sprite):
    """A dealt token, which rises from its place, turns over, and sinks back."""

    kind = ObjectProperty(None)
    value = NumericProperty(0)

    def paint(self, pen: Pen) -> None:
        if self.share < 1:
            side = 48 + 72 * min(1.0, 1.6 * math.sin(math.pi * self.share))
            turn = min(1.0, self.share / 0.4)
            centre = self.origin[0], max(self.origin[1], side / 2)
            box = around(centre, side * abs(math.cos(math.pi * turn)), side)
            pen.plate(box.inset(-3), theme.NIGHT, side / 4)
            paint_token(pen, box, self.kind, str(self.value) * (turn > 0.5), moving=True)


class Confetti(Sprite):
    """The players' shapes, falling."""

    def paint(self, pen: Pen) -> None:
        for index in range(40):
            x = pen.box.w * (index * GOLDEN_ANGLE / math.tau % 1) + 14 * math.sin(index + 8 * self.share)
            y = pen.box.h * (self.share * (1.7 + 0.15 * (index % 4)) - 0.1 * (index % 7))
            if 0 < y < pen.box.h:
                kind = index % len(theme.PLAYER_SHAPES)
                pen.art(theme.PLAYER_SHAPES[kind], around((x, y), 18), theme.PLAYER_COLOURS[kind], 3 * y)


def _eased(share: float) -> float:
    return 1 - (1 - share) ** 3
