"""Acts a move out on the board, beat by beat."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from companion.clients.screen.draw.geometry import px, units
from companion.clients.screen.draw.painted import Art
from companion.clients.screen.draw.pen import Point, between
from companion.clients.screen.widgets.layouts import Facing
from companion.core.parts.cues import Beat
from companion.engine.view.model import InstructionCard
from companion.games.gobomb import events
from companion.games.gobomb.cues import HeldBreath, TotalShown
from companion.games.gobomb.screen.faces import mood
from companion.games.gobomb.screen.sprites import LANDING, Blast, BurningCard, Confetti, Sprite
from companion.games.gobomb.screen.table import PanelRing
from companion.games.gobomb.state import PLAYING
from companion.games.gobomb.view import BoardView
from companion.games.gobomb.words import acting_words

HOP_HEIGHT = 34
STILL_BLAST = LANDING
"""The one moment of an explosion that is shown with reduced motion."""


class Drama:
    """A late frame can begin a beat before the last one's motion has ended, so each beat ends it first."""

    def __init__(self, board: Any) -> None:
        self._board = board

    @property
    def _table(self) -> PanelRing:
        table: PanelRing = self._board.table
        return table

    def perform(self, beat: Beat) -> None:
        if beat.seconds:
            self._clear_the_air()
        # A view that only notes something can arrive in mid-performance, and has no beats.
        script = self._board.view.beats
        if script and beat is script[0] and self._board.keeps_suspense():
            self._set_the_stage()
        match beat.event:
            case events.CardPlayed(seat, card) | events.CardRevealed(seat, card):
                self._turn_over(seat, card, beat.seconds)
            case events.CardActed(seat) as acted:
                self._point_at(seat)
                self._board.ids.card.show(InstructionCard(), (acting_words(acted, self._board.view.names),))
            case events.BoomyMoved(target=target):
                self._hop(target, beat.seconds)
            case events.TimeBurned(timer=timer):
                self._burn(timer, beat.seconds)
            case HeldBreath(holder):
                self._tremble(holder, beat.seconds)
            case events.Exploded(seat, beside):
                self._explode(seat, beside, beat.seconds)
            case TotalShown(place=place):
                self._board.show_ranking(place + 1)
            case events.Won():
                self._board.show()
                self._board.ids.card.show(InstructionCard(), (self._board.view.headline,))
                self._fly(Confetti(), beat.seconds)

    def _set_the_stage(self) -> None:
        """Moves can come so fast that the position before this one was never shown."""
        view = self._board.view
        if view.board.ranking:
            self._board.show_ranking(0)
        else:
            self._board.show_before_the_round(_before_the_round(view.board, view.beats))

    def _clear_the_air(self) -> None:
        self._board.halt()
        self._table.perch_boomy(self._table.holder)
        for panel in self._table.panels.values():
            panel.flip = 1

    def _turn_over(self, seat: int, card: str, seconds: float) -> None:
        panel = self._table.panels[seat]
        panel.slot = card
        self._board.tween(0.6 * seconds, partial(setattr, panel, "flip"))

    def _point_at(self, acting: int | None) -> None:
        for seat, panel in self._table.panels.items():
            panel.acting = seat == acting

    def _hop(self, target: int, seconds: float) -> None:
        table = self._table
        if self._board.app.settings.reduced_motion:
            table.perch_boomy(target)
            return
        (start, size), (end, _size) = table.panels[table.holder].perch(), table.panels[target].perch()
        boomy = self._lift_boomy(size)
        table.holder = target

        def step(share: float) -> None:
            lift = math.sin(math.pi * share)
            x, y = between(start, end, share)
            boomy.center = x, y + px(HOP_HEIGHT) * lift
            boomy.angle = math.copysign(28, end[0] - start[0]) * lift

        self._board.tween(0.85 * seconds, step, self._clear_the_air)

    def _tremble(self, holder: int, seconds: float) -> None:
        self._point_at(None)
        if self._board.app.settings.reduced_motion:
            return
        centre, size = self._table.panels[holder].perch()
        boomy = self._lift_boomy(size)
        boomy.center = centre
        self._board.tween(seconds, lambda share: setattr(boomy, "angle", 9 * share * math.sin(38 * share)))

    def _lift_boomy(self, size: float) -> Art:
        self._table.panels[self._table.holder].boomy = ""
        boomy = Art(art=mood(self._table.dial.timer))
        self._board.add_sprite(boomy, size, size)
        return boomy

    def _burn(self, timer: int, seconds: float) -> None:
        table = self._table
        table.dial.timer = timer
        table.perch_boomy(table.holder)
        self._fly(BurningCard(number=timer + 1, origin=self._on_board(table.dial.center)), seconds)

    def _explode(self, seat: int, beside: int | None, seconds: float) -> None:
        board, panels, settings = self._board, self._table.panels, self._board.app.settings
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
            blast.advance(STILL_BLAST if settings.reduced_motion else share)
            backdrop.dim(0.55 * min(blast.swell, blast.alpha))

        self._fly(blast, seconds, step, turned=turned)

    def _fly(
        self,
        sprite: Sprite,
        seconds: float,
        step: Callable[[float], None] | None = None,
        *,
        turned: bool = False,
    ) -> None:
        board, facing = self._board, Facing(turned=turned, pos=self._board.pos)
        facing.add_widget(sprite)
        board.add_sprite(facing, units(board.width), units(board.height))
        board.tween(seconds, step or sprite.advance)

    def _on_board(self, point: Point, *, turned: bool = False) -> Point:
        board = self._board
        if turned:
            return units(board.right - point[0]), units(point[1] - board.y)
        return units(point[0] - board.x), units(board.top - point[1])


def _before_the_round(after: BoardView, beats: tuple[Beat, ...]) -> BoardView:
    """Winds a board back to the first of its beats, with the whole row on the table."""
    happened = [beat.event for beat in beats]
    ended = next(event for event in happened if isinstance(event, events.RoundEnded))
    holders = (event.source for event in happened if isinstance(event, events.BoomyMoved))
    burns = sum(isinstance(event, events.TimeBurned) for event in happened)
    laid = {card.seat: card.card for card in after.last_round}
    seats = {place.seat: place._replace(card=laid.get(place.seat, "")) for place in after.seats}
    for hit in after.hits:
        place = seats[hit.seat]
        if after.blow_up:
            seats[hit.seat] = place._replace(out=False)
        elif hit is after.hits[0]:
            seats[hit.seat] = place._replace(explosions=place.explosions - 1)
        else:
            seats[hit.seat] = place._replace(shrapnel=place.shrapnel - 1)
    return after._replace(
        phase=PLAYING,
        holder=next(holders, ended.holder),
        laying=False,
        timer=ended.timer + burns,
        explosions=after.explosions - bool(after.hits),
        progress=after.progress_before,
        seats=tuple(seats.values()),
        last_round=(),
    )
