"""The table screen: a top bar and the board of the game in play, or of a lesson."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards import BeatAnimator, Part, make_board
from companion.clients.screen.boards.card import Face, instructions, saying
from companion.clients.screen.draw.geometry import around, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.draw.timeline import NO_TASK
from companion.clients.screen.screens import Screen
from companion.clients.screen.shell import Message
from companion.clients.screen.widgets import Choice
from companion.clients.screen.widgets.badge import colour_of
from companion.core.language import _
from companion.core.parts.guide import Coaching
from companion.core.parts.view import final_offers
from companion.core.rules import Move
from companion.engine.commands import OpenLobby, Pause, Play, PutAside, Refusal
from companion.engine.engine import Hint
from companion.engine.view.model import Cause, GameView, Purpose, View
from companion.engine.view.offers import INSIST
from kv import theme

TURN_AFTER_JUMP_SECONDS = 1.5
"""Undo is often tapped several times, so the screen does not turn away from under that finger."""
LAST_CARD_SECONDS = 2.5
"""How long the winning move's instruction is shown, before the result."""


class TableScreen(Screen):
    """The game in play. `way_out` labels a key that ends a demo or a lesson."""

    has_card = True

    revision = NumericProperty(0)
    undo_words = StringProperty()
    redo_words = StringProperty()
    offers_hint = BooleanProperty(False)
    demo = BooleanProperty(False)
    way_out = StringProperty()

    _turning = NO_TASK
    _ending = NO_TASK
    _hint: Hint | None = None

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        game = app.view.game
        assert game is not None
        self.board = make_board(app, app.games[game.key])
        self.board.view = game
        self.ids.stage.add_widget(self.board)
        self.card, self.tray, self.headline = self.board.ids.card, self.board.ids.tray, self.ids.headline
        self.clock = self.board.ids.get("clock") or self.ids.clock
        self.animator = BeatAnimator(self.board, app.timeline, self.settled)
        self.tray.bind(children=lambda *_change: self._mark_keys())
        self.board.bind(narration=lambda *_change: self.show_card())
        if game.purpose is Purpose.DEMO:
            self.demo, self.way_out = True, _("Play now")

    def enter(self) -> None:
        self.animator.start(self.board.view._replace(beats=()))
        self._turn()
        self.app.send(Pause(False))

    def leave(self) -> None:
        super().leave()
        self.animator.cancel()
        self.clock.follow(None)
        self.headline.end_hold()

    def show(self, view: View) -> None:
        game, before, animator = view.game, self.board.view, self.animator
        assert game is not None
        if len(game.seats) != len(before.seats):
            self.app.restart()  # A board is laid out for its number of seats.
            return
        goes_on = bool(before.wait and not game.wait)
        if game.cause is not Cause.NOTED or goes_on:
            self.app.say("")
        if before.wait != game.wait:
            self.tray.question = ""
        if game.cause is Cause.STEPPED and not animator.running and _same_but_for_stops(game, before):
            self.board.view = game
            self._show_stop()
            self.show_card()
            return
        if game.cause not in (Cause.NOTED, Cause.STEPPED):
            self._hint = None
            self.headline.end_hold()
            self._turning.cancel()
            self._ending.cancel()
        animator.start(game)
        if goes_on and game.cause is Cause.NOTED:
            animator.cut_short()
        if animator.running:
            self._show_bars()

    def show_message(self, message: Message) -> bool:
        self.show_card()
        return True

    def panel_changed(self) -> None:
        self._show_bars()

    def button_moved(self, button: int, down: bool) -> None:
        if not self.animator.suspense:
            self.headline.button_moved(self.board.view, button, down)

    def settled(self) -> None:
        """Hears that the board shows the position, still."""
        game = self.board.view
        self._show_bars()
        if not self._turning.live:
            self._turning = self.after(TURN_AFTER_JUMP_SECONDS * (game.cause is Cause.JUMPED), self._turn)
        if game.winners and not self._ending.live:
            just_won = self.app.timeline.clock() < game.ends + LAST_CARD_SECONDS
            lingers = just_won and any(step.sets for step in game.card.steps[-1:])
            self._ending = self.after(LAST_CARD_SECONDS * lingers, self.show_result)

    def takes_touch(self, touch: Any) -> bool:
        """Skips an animation, and uses the touch up if the board was still showing the old position."""
        unseen = self.animator.suspense and self.board.collide_point(*touch.pos)
        self.animator.cut_short()
        return bool(unseen) and not (self.app.view.question and self.keeps_message(touch))

    def keeps_message(self, touch: Any) -> bool:
        """A touch on the card answers it or turns its page."""
        answerable = len(self.card.children) > 1 or self.card.words.pages > 1
        return bool(answerable and self.card.collide_point(*self.card.parent.to_widget(*touch.pos)))

    def go_back(self) -> None:
        """Does nothing, since there is nothing behind the table."""

    def open_menu(self) -> None:
        self.app.go("menu")

    def hint(self) -> None:
        self.app.say(_("Thinking…"))
        self.app.hint(self._show_hint)

    def take_way_out(self) -> None:
        self.app.send(OpenLobby(self.board.view.key))

    def show_result(self) -> None:
        if self.board.view.result:
            self.app.restart_at("result")

    def faces_far(self) -> bool:
        return self.app.settings.table_flat and self.board.faces_far()

    def own_face(self, game: GameView) -> Face:
        """Gives what the card says when nothing more pressing has its place."""
        return saying(self.board.narration, theme.PANEL) if self.animator.suspense else instructions(game)

    def suggested(self) -> tuple[Move, ...]:
        return (self._hint.move,) if self._hint else ()

    def show_card(self) -> None:
        """Fills the card with the most pressing of a message, a question, a hint and the instructions."""
        game, message, question = self.board.view, self.app.shell.message, self.app.view.question
        doubted = next((each.offer for each in game.highlights if each.offer.id == INSIST), None)
        if doubted and doubted.move and not message.text:
            insist = partial(self.app.send, Play(doubted.move, game.revision, insist=True))
            message = Message(doubted.detail, True, doubted.label, insist)
        if message.text:
            keys = [Choice(message.remedy, message.action, theme.GOLD)] if message.remedy else []
            art = "warning" if message.refusal else "info"
            self.card.show(saying(message.text, theme.KEY, art), keys, message.text)
        elif question:
            face = saying(question.text, theme.ICE, "people")
            self.card.show(face, self.app.answers(question), question.id)
        elif self._hint:
            self.card.show(saying(self._hint.text, theme.MINT, "hint"))
        elif game.card.set_up and not (game.lesson or self.demo):
            self.card.show(self.own_face(game), [Choice(_("Set-up"), self._open_set_up, art="eye")])
        else:
            self.card.show(self.own_face(game))

    def _show_bars(self) -> None:
        """Fills the top bar, the card and the tray. In suspense they name the move, not what came of it."""
        game, headline, tray = self.board.view, self.headline, self.tray
        teaser = self.board.teaser() if self.animator.suspense else ""
        if self.animator.suspense:
            headline.text = teaser or (game.told or (game.headline,))[0]
            headline.colour, headline.pips = theme.PAPER, ()
        else:
            headline.text, headline.colour = self.board.headline()
            headline.pips = self.board.pips()
            tray.seat = game.seats[game.acting - 1] if game.acting else None
            tray.name = game.names[game.acting] if game.acting else ""
            if not tray.question or game.cause is not Cause.NOTED:
                tray.show_keys(game, self.board.choose)
        self.revision, self.redo_words, self.offers_hint = game.revision, game.redo, game.hints
        self.undo_words = _("the last move") if teaser else game.undo
        clock = None if self.animator.suspense else game.clock
        self.clock.colour = colour_of(game.seats[clock.seat - 1]) if clock else theme.PAPER
        self.clock.follow(clock, smooth=not self.app.settings.reduced_motion)
        self._show_stop()
        self.show_card()

    def _has_button(self, seat: int | None) -> bool:
        """The buttons on the screen count only once one has been pressed."""
        game, status = self.board.view, self.app.buttons.panel.status
        wired = seat and (game.lesson or game.seats[seat - 1].button in status.live_buttons)
        return bool(wired and status.live_buttons and (status.kind != "mock" or self.app.button_pressed))

    def _show_stop(self) -> None:
        game = self.board.view
        by_button = any(map(self._has_button, (*game.counts, *(each.seat for each in game.highlights))))
        self.headline.show_stop(None if self.animator.suspense else game, unasked=by_button)
        if not self.animator.suspense:
            person = game.acting not in game.stand_ins or game.turn is None
            tip = _("Or press your button") if game.wait else _("Press to choose, hold to play")
            has_stops = game.wait or any(offer.stop for offer in final_offers(game.offers))
            self.tray.tip = tip if person and has_stops and self._has_button(game.acting) else ""
        self._mark_keys()

    def _mark_keys(self) -> None:
        game, suggested = self.board.view, self.suggested()
        stops = (
            []
            if self.animator.suspense
            else [each for each in game.highlights if self._has_button(each.seat)]
        )
        handset = game.acting and game.seats[game.acting - 1].button in self.app.view.handsets
        for key in self.board.offer_keys():
            if offer := key.offer:
                seats = (each.seat for each in stops if offer.id in (each.key, each.offer.id))
                key.highlight = next((colour_of(game.seats[seat - 1]) for seat in seats), None)
                key.suggested = any(map(key.leads_to, suggested))
                key.colour_key = offer.colour_key if handset else 0

    def _turn(self) -> None:
        far = self.faces_far()
        if self.board.turns_whole:
            self.board.face(far)
            self.app.turn_over(far)
        else:
            self.card.turned = self.ids.facing.turned = far

    def _open_set_up(self) -> None:
        game = self.board.view
        self.app.send(Pause(True))
        self.app.go("setup_picture", game=self.app.games[game.key], setup=game.setup, seats=game.seats)

    def _show_hint(self, hint: Hint | Refusal) -> None:
        if self.open:
            self._hint = hint if isinstance(hint, Hint) else None
            self.app.say(hint.why if isinstance(hint, Refusal) else "")
            self._mark_keys()
            self.show_card()


def _same_but_for_stops(game: GameView, before: GameView) -> bool:
    """Says whether a step has changed nothing that the board, the tray or the clock shows."""
    return all(
        getattr(game, name) == getattr(before, name)
        for name in ("revision", "acting", "wait", "clock", "board", "offers")
    )


class Spotlight(Painted):
    """Rings round the parts of a board that the coach means. They are drawn inside, to cover nothing else."""

    def __init__(self, parts: Callable[[], Sequence[Part]]) -> None:
        super().__init__(pos_hint={"x": 0, "y": 0})
        self._parts = parts

    def paint(self, pen: Pen) -> None:
        left, top = self.to_window(self.x, self.top)
        for widget, box in self._parts():
            x, y = widget.to_window(*widget.point_of(box))
            ring = around((units(x - left), units(top - y)), box.w + 2, box.h + 2)
            pen.plate(ring, theme.NIGHT, outline=6)
            pen.plate(ring, theme.MINT, outline=4)


class LessonScreen(TableScreen):
    layouts = ("screens/table",)

    over = BooleanProperty(False)

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self.ids.menu.art, self.ids.menu.help = "close", _("Leave the lesson")
        self.spotlight = Spotlight(self.parts_meant)
        self.board.add_widget(self.spotlight)

    @property
    def coaching(self) -> Coaching:
        """What the coach says, which is nothing while that would give an ending away."""
        lesson = self.board.view.lesson
        return lesson.coaching if lesson and not self.animator.suspense else Coaching()

    def open_menu(self) -> None:
        self.app.send(PutAside())

    def take_way_out(self) -> None:
        key = self.board.view.key
        self.app.send(PutAside())
        self.app.send(OpenLobby(key))

    def show_result(self) -> None:
        """The coach has the last word."""

    def faces_far(self) -> bool:
        """The learner stays where they are."""
        return False

    def own_face(self, game: GameView) -> Face:
        said, lesson = self.coaching, game.lesson
        self.over = bool(lesson and lesson.over and not self.animator.suspense)
        self.spotlight.repaint()
        if not (lesson and said.text):
            return super().own_face(game)
        return saying(said.text, theme.MINT, *said.art)._replace(progress=lesson.progress)

    def suggested(self) -> tuple[Move, ...]:
        return self.coaching.suggested

    def parts_meant(self) -> list[Part]:
        parts = self.board.parts()
        return [parts[name] for name in self.coaching.shows if name in parts]
