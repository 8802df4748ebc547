"""The game in play: its board between the headline and the instructions."""

from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.core.language import _
from companion.engine.commands import AskHint, ClearCard, GoOn, Pause, Redo, Undo
from companion.parts import needed
from companion.ui.boards.beat_animator import BeatAnimator
from companion.ui.boards.board import Board, screen_of
from companion.ui.screens.screen import Screen
from companion.ui.widgets import bars  # noqa: F401  (the layout uses them)
from companion.ui.widgets.badge import colour_of
from companion.view.model import ButtonView, Cause, GameView, InstructionCard, View
from kv import theme


class TableScreen(Screen):
    revision = NumericProperty(0)
    undo_words = StringProperty()
    redo_words = StringProperty()
    offers_hint = BooleanProperty(False)
    waiting = BooleanProperty(False)

    board: Board
    animator: BeatAnimator | None = None

    def enter(self) -> None:
        game = self.app.view.game
        if game is None:
            self.after(0, self.app.restart)
            return
        self.board = needed(screen_of(self.app.games[game.key])).make_board(self.app)
        self.ids.stage.add_widget(self.board)
        if "card" in self.board.ids:
            self.board.ids.card.bind(on_done=lambda _card: self.app.send(ClearCard(self.revision)))
            self.remove_widget(self.ids.instructions)
        self.animator = BeatAnimator(self.board, self.app.timeline, self.settled)
        self.animator.start(game._replace(beats=()))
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
        self.animator.start(game)
        if self.animator.running:
            self.show_bars(game, suspense=self.animator.suspense)

    def settled(self) -> None:
        """Hears that the board shows the position, still."""
        self.show_bars(self.board.view)
        if self.board.view.winners:
            self.after(0, self.show_result)

    def takes_touch(self, touch: Any) -> bool:
        """A touch skips an animation. It does no more if the board was still showing the old position."""
        if self.animator is None:
            return False
        unseen = self.animator.suspense and self.board.collide_point(*touch.pos)
        self.animator.cut_short()
        return bool(unseen)

    def go_back(self) -> None:
        """There is nothing behind the table."""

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
        self.app.send(AskHint(self.revision), lambda hint: self.app.say(hint.text))

    def show_result(self) -> None:
        if self.board.view.winners:
            self.app.restart_at("result")

    def show_bars(self, game: GameView, *, suspense: bool = False) -> None:
        """In `suspense` they name the move, and keep back what came of it."""
        prompt, line, move = self.ids.prompt, self.ids.instructions, game.last_move
        teaser = self.board.teaser() if suspense else ""
        if suspense:
            prompt.text = teaser or (game.told or (game.headline,))[0]
            prompt.colour = colour_of(game.seats[move.seat - 1]) if move and move.seat else theme.PAPER
        else:
            prompt.text, prompt.colour = self.board.headline()
        prompt.aside = "" if suspense else self._aside(game)
        self.revision, self.redo_words = game.revision, game.redo
        self.undo_words = _("the last move") if teaser else game.undo
        self.offers_hint, self.waiting = game.hints, game.waiting
        line.lines = [] if suspense else [step.text for step in game.card.steps]
        line.idle = not suspense
        line.art = "undo" if game.cause is Cause.JUMPED else "hand"
        seat, button = (None, ButtonView()) if suspense else self._next_button(game)
        line.seat = game.seats[seat - 1] if seat else None
        line.press, line.hold = button.press, button.hold
        prompt.pips = () if suspense else self.board.pips()
        if "card" in self.board.ids:
            card = self.board.ids.card
            card.turned = self.ids.headline.turned = self.board.faces_far() and not self.board.turns_whole
            if suspense:
                card.show(InstructionCard())
            else:
                buttons = "  ·  ".join(line.button_words())
                card.show(self.board.instructions(buttons), game.told, buttons)

    def _aside(self, game: GameView) -> str:
        if game.seconds_left is None:
            return self.board.aside()
        if game.seconds_left == 0:
            return _("Time is up")
        return _("{seconds} s left").format(seconds=game.seconds_left)

    def _next_button(self, game: GameView) -> tuple[int | None, ButtonView]:
        """Gives the seat whose button means something, or None if several do, and the most that one means."""
        wired = self.app.arcade.panel.status.live_buttons
        meant = {
            seat: own
            for seat, own in game.buttons.items()
            if game.seats[seat - 1].button in wired and (own.press or own.hold)
        }
        if not meant:
            return None, ButtonView()
        seat = max(meant, key=lambda each: bool(meant[each].hold))
        return seat if len(meant) == 1 or meant[seat].hold else None, meant[seat]
