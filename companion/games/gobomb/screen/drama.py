"""Acts a move out on the board, beat by beat, starting from what the board shows."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from companion.core.language import _
from companion.games.gobomb.rules import events
from companion.games.gobomb.rules.cards import COPY
from companion.games.gobomb.screen.faces import mood
from companion.games.gobomb.screen.sprites import LANDING, Blast, BurningCard, Confetti, Sprite
from companion.games.gobomb.words.cards import card_title
from companion.parts.cues import Beat
from companion.ui.draw.painted import Art
from companion.ui.draw.pen import Point, between
from companion.ui.draw.scale import px, units

HOP_HEIGHT = 34
STILL_BLAST = LANDING
"""The one moment of an explosion that is shown with reduced motion."""


class Drama:
    """A late frame can begin a beat before the last one's motion has ended, so each beat ends it first."""

    def __init__(self, board: Any) -> None:
        self._board = board
        self._dial = board.ids.dial

    def perform(self, beat: Beat) -> None:
        if beat.seconds:
            self._clear_the_air()
        match beat.event:
            case events.CardPlayed(seat, card) | events.CardRevealed(seat, card):
                self._turn_over(seat, card, beat.seconds)
            case events.CardActed() as acted:
                self._point_at(acted)
            case events.BoomyMoved(target=target):
                self._hop(target, beat.seconds)
            case events.TimeBurned(timer=timer):
                self._burn(timer, beat.seconds)
            case events.Exploded(seat, beside):
                self._explode(seat, beside, beat.seconds)
            case events.Won():
                self._board.show()
                self._fly(Confetti(), beat.seconds)

    def _clear_the_air(self) -> None:
        self._board.halt()
        self._board.perch_boomy(self._board.holder)
        for panel in self._board.panels.values():
            panel.flip = 1

    def _turn_over(self, seat: int, card: str, seconds: float) -> None:
        panel = self._board.panels[seat]
        panel.card = card
        self._board.tween(0.6 * seconds, partial(setattr, panel, "flip"))

    def _point_at(self, acted: events.CardActed) -> None:
        for seat, panel in self._board.panels.items():
            panel.acting, panel.chosen = seat == acted.seat, False
        if acted.card != COPY:
            caption = card_title(acted.card)
        elif acted.acts_as == COPY:
            caption = _("Nothing to copy")
        else:
            caption = _("Copy: {card}").format(card=card_title(acted.acts_as))
        self._dial.caption, self._dial.art, self._dial.calls = caption, acted.acts_as, True

    def _hop(self, target: int, seconds: float) -> None:
        board = self._board
        if board.app.settings.reduced_motion:
            board.perch_boomy(target)
            return
        (start, size), (end, _size) = board.panels[board.holder].perch(), board.panels[target].perch()
        board.panels[board.holder].boomy = ""
        board.holder = target
        boomy = Art(art=mood(self._dial.timer))
        board.add_sprite(boomy, size, size)

        def step(share: float) -> None:
            lift = math.sin(math.pi * share)
            x, y = between(start, end, share)
            boomy.center, boomy.angle = (
                (x, y + px(HOP_HEIGHT) * lift),
                math.copysign(28, end[0] - start[0]) * lift,
            )

        board.tween(0.85 * seconds, step, self._clear_the_air)

    def _burn(self, timer: int, seconds: float) -> None:
        self._dial.timer = timer
        self._board.perch_boomy(self._board.holder)
        self._fly(BurningCard(number=timer + 1, origin=self._on_board(self._dial.center)), seconds)

    def _explode(self, seat: int, beside: int | None, seconds: float) -> None:
        board, settings = self._board, self._board.app.settings
        board.panels[seat].boomy = "boomy-spent"
        for panel in board.panels.values():
            panel.acting = False
        self._dial.caption, self._dial.art, self._dial.calls = "", "", False
        blast = Blast(
            victim=board.panels[seat].name,
            origin=self._on_board(board.panels[seat].perch()[0]),
            bystander=None if beside is None else self._on_board(board.panels[beside].perch()[0]),
            glare=0 if settings.no_flashing else 0.7,
        )
        backdrop = board.set_backdrop(board.ids.table)

        def step(share: float) -> None:
            blast.advance(STILL_BLAST if settings.reduced_motion else share)
            backdrop.dim(0.55 * min(blast.swell, blast.alpha))

        self._fly(blast, seconds, step)
        board.after(LANDING * seconds, partial(board.show_tokens, board.now.state))

    def _fly(self, sprite: Sprite, seconds: float, step: Callable[[float], None] | None = None) -> None:
        board = self._board
        board.add_sprite(sprite, units(board.width), units(board.height))
        sprite.pos = board.pos
        board.tween(seconds, step or sprite.advance)

    def _on_board(self, point: Point) -> Point:
        return units(point[0] - self._board.x), units(self._board.top - point[1])
