"""The table screen: a top bar, and the board of the game in play."""

from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.boards.board import BeatAnimator, Board, screen_of
from companion.clients.screen.boards.card import InstructionBar
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.draw.timeline import Task
from companion.clients.screen.screens.screen import Screen
from companion.clients.screen.widgets.badge import colour_of
from companion.core.language import _
from companion.core.parts import needed
from companion.engine.commands import AskHint, GoOn, Hint, OpenLobby, Pause, Redo, Undo
from companion.engine.view.model import AimView, Cause, GameView, InstructionCard, Purpose, View
from kv import theme

PIP = 22


class Prompt(Painted):
    """Who is to do what, a dot for each action that `pips` has, and a smaller `aside`."""

    text = StringProperty()
    aside = StringProperty()
    pips = ObjectProperty(())
    colour = ObjectProperty(theme.PAPER)

    def paint(self, pen: Pen) -> None:
        box, small = pen.box.inset(6, 0), theme.BOARD_TEXT
        pips, aside = PIP * len(self.pips), text_width(self.aside, small) + 14 * bool(self.aside)
        if self.aside and text_width(self.text, 24, bold=True) + pips + aside > box.w:
            aside = 0
            if max(text_width(self.text, small, bold=True) + pips, text_width(self.aside, small)) <= box.w:
                below, box = box.cut_bottom(21)
                pen.text(self.aside, below, small, theme.MUTED)
        room = box.cut_right(pips + aside)[1]
        lines = 1 if text_width(self.text, 20, bold=True) <= room.w else 2
        taken = pen.text(self.text, room, 30 if lines == 1 else 20, self.colour, bold=True, lines=lines)
        rest = box.cut_left(taken.w)[1]
        for left in self.pips:
            pip, rest = rest.cut_left(PIP)
            pen.plate(pip.middle(16).moved(4, 1), self.colour, 8, outline=0 if left else 3)
        if aside:
            pen.text(self.aside, rest.cut_left(14)[1].moved(0, 2), small, theme.MUTED)


TURN_AFTER_JUMP_SECONDS = 1.5
"""Undo is often tapped several times, so the screen does not turn away from under that finger."""
NOTHING_SECONDS = 3.0
"""An aim shows Nothing for only so long, or a stuck button would hide the card."""


class TableScreen(Screen):
    """The game in play. `way_out` labels a key that ends a demo or a lesson."""

    revision = NumericProperty(0)
    undo_words = StringProperty()
    redo_words = StringProperty()
    offers_hint = BooleanProperty(False)
    waiting = BooleanProperty(False)
    demo = BooleanProperty(False)
    way_out = StringProperty()

    board: Board
    card: InstructionBar
    animator: BeatAnimator | None = None
    _turning: Task | None = None
    _aim: AimView | None = None

    def enter(self) -> None:
        game = self.app.view.game
        if game is None:
            self.after(0, self.app.restart)
            return
        self.board = needed(screen_of(self.app.games[game.key])).make_board(self.app)
        self.ids.stage.add_widget(self.board)
        self.card = self.board.ids.card
        self.card.bind(on_done=lambda _card: self.board.clear_card(self.revision))
        if game.purpose is Purpose.DEMO:
            self.demo, self.way_out = True, _("Play now")
        self.animator = BeatAnimator(self.board, self.app.timeline, self.settled)
        self.animator.start(game._replace(beats=()))
        self._turn()
        self.app.send(Pause(False))

    def leave(self) -> None:
        super().leave()
        if self.animator is not None:
            self.animator.cancel()

    def show(self, view: View) -> None:
        game = view.game
        if game is None or self.animator is None:
            return
        if game.cause is not Cause.NOTED:
            self.app.shell.drop_stale_sheet()
            self.app.say("")
            self.card.show_hint("")
            self.board.highlight(None)
            if self._turning is not None:
                self._turning.cancel()
        self.animator.start(game)
        if game.aim:
            self.animator.cut_short()
        if self.animator.running:
            self.show_bars(game, suspense=self.animator.suspense)
        if game.aim != self._aim:
            self._show_aim(game)

    def button_moved(self, button: int, down: bool) -> None:
        """Lets a press bring up a card that waits behind an animation."""
        if down and self.animator and self.board.view.card.waits and self.board.view.seat_of(button):
            self.animator.cut_short()

    def settled(self) -> None:
        """Hears that the board shows the position, still."""
        game = self.board.view
        self.show_bars(game)
        if self._turning is None or not self._turning.live:
            self._turning = self.after(TURN_AFTER_JUMP_SECONDS * (game.cause is Cause.JUMPED), self._turn)
        if game.winners:
            self.after(0, self.show_result)

    def takes_touch(self, touch: Any) -> bool:
        """Skips an animation, and uses the touch up if the board was still showing the old position."""
        if self.animator is None:
            return False
        unseen = self.animator.suspense and self.board.collide_point(*touch.pos)
        self.animator.cut_short()
        return bool(unseen)

    def go_back(self) -> None:
        """Does nothing, since there is nothing behind the table."""

    def open_menu(self) -> None:
        self.app.go("menu")

    def undo(self) -> None:
        self.app.send(Undo(self.revision))

    def redo(self) -> None:
        self.app.send(Redo(self.revision))

    def go_on(self) -> None:
        self.app.send(GoOn())

    def hint(self) -> None:
        self.app.say(_("Thinking…"))
        self.app.send(AskHint(self.revision), partial(self._show_hint, self.revision))

    def take_way_out(self) -> None:
        self.app.send(OpenLobby(self.board.view.key))

    def show_result(self) -> None:
        if self.board.view.winners:
            self.app.restart_at("result")

    def show_bars(self, game: GameView, *, suspense: bool = False) -> None:
        """Fills the top bar and the card. In `suspense` they name the move, and not what came of it."""
        headline, move = self.ids.prompt, game.last_move
        teaser = self.board.teaser() if suspense else ""
        if suspense:
            headline.text = teaser or (game.told or (game.headline,))[0]
            headline.colour = colour_of(game.seats[move.seat - 1]) if move and move.seat else theme.PAPER
        else:
            headline.text, headline.colour = self.board.headline()
        headline.aside, headline.pips = ("", ()) if suspense else (self._aside(game), self.board.pips())
        self.revision, self.redo_words = game.revision, game.redo
        self.undo_words = _("the last move") if teaser else game.undo
        self.offers_hint, self.waiting = game.hints, game.waiting
        self.show_card(game, suspense=suspense)

    def show_card(self, game: GameView, *, suspense: bool) -> None:
        if suspense:
            self.card.show(InstructionCard())
        else:
            buttons = self.button_words(game)
            self.card.show(self.board.instructions(buttons), game.told, buttons)

    def button_words(self, game: GameView) -> str:
        """Says what the button of the player to act would do, or else the most that anybody's would."""
        wired = self.app.arcade.panel.status.live_buttons
        meant = {
            seat: own
            for seat, own in game.buttons.items()
            if game.seats[seat - 1].button in wired and (own.press or own.hold)
        }
        if not meant:
            return ""
        button = meant[max(meant, key=lambda seat: (seat == game.turn, bool(meant[seat].hold)))]
        meanings = ((_("Press: {action}"), button.press), (_("Hold: {action}"), button.hold))
        return "  ·  ".join(words.format(action=action) for words, action in meanings if action)

    def faces_far(self) -> bool:
        return self.app.settings.table_flat and self.board.faces_far()

    def _turn(self) -> None:
        far = self.faces_far()
        if self.board.turns_whole:
            self.board.face(far)
            self.app.turn_over(far)
        else:
            self.card.turned = self.ids.headline.turned = far

    def _show_aim(self, game: GameView) -> None:
        aim = self._aim = game.aim
        self.card.show_aim(aim, colour_of(game.seats[aim.seat - 1]) if aim else theme.PAPER)
        self.board.highlight(aim.move if aim else None)
        if aim and aim.move is None:
            self.after(NOTHING_SECONDS, partial(self._hide_aim, aim))

    def _hide_aim(self, aim: AimView) -> None:
        if aim == self._aim:
            self.card.show_aim(None, theme.PAPER)

    def _show_hint(self, revision: int, hint: Hint) -> None:
        if self.open and revision == self.revision:
            self.app.say("")
            self.card.show_hint(hint.text)
            self.board.highlight(hint.move)

    def _aside(self, game: GameView) -> str:
        if game.seconds_left is None:
            return self.board.aside()
        if game.seconds_left == 0:
            return _("Time is up")
        return _("{seconds} s left").format(seconds=game.seconds_left)
