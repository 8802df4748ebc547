"""The game in play: its board between the prompt and the instructions."""

from kivy.properties import BooleanProperty, StringProperty

from companion.core.language import _
from companion.parts import needed
from companion.parts.buttons import ButtonActions
from companion.store.settings import Settings
from companion.ui.boards.beat_animator import BeatAnimator
from companion.ui.boards.board import Board, screen_of
from companion.ui.screens.screen import Screen
from companion.ui.widgets import bars  # noqa: F401  (the layout uses them)
from companion.ui.widgets.badge import colour_of
from companion.view.names import brief
from companion.view.snapshot import Cause, Snapshot
from kv import theme


class TableScreen(Screen):
    at_table = True

    undo_words = StringProperty()
    redo_words = StringProperty()
    offers_hint = BooleanProperty(False)
    waiting = BooleanProperty(False)

    board: Board
    _performance: BeatAnimator | None = None
    _seconds_left: int | None = None

    @property
    def laid(self) -> bool:
        """Whether there is a board yet."""
        return self._performance is not None

    @property
    def performing(self) -> bool:
        return self._performance is not None and self._performance.running

    def enter(self) -> None:
        now = self.app.now
        if now is None:
            self.after(0, lambda: self.app.restart_at("home"))
            return
        self.board = needed(screen_of(now.game)).make_board()
        self.ids.stage.add_widget(self.board)
        self._performance = BeatAnimator(self.board, self.app.timeline, self.settled)
        self._performance.start(now._replace(beats=()))

    def leave(self) -> None:
        super().leave()
        if self._performance is not None:
            self._performance.cancel()

    def table_changed(self, now: Snapshot | None) -> None:
        if now is None or now.cause is Cause.OPENED or self._performance is None:
            self.app.restart()
            return
        if now.cause is not Cause.NOTED:
            self.app.shell.drop_stale_sheet()
            self.app.say("")
        self._performance.start(now)
        if self.performing:
            self.show_bars(now, suspense=now.cause is Cause.MOVED and self.board.keeps_suspense(now))

    def settled(self) -> None:
        """The board shows the position, still."""
        now = self.board.now
        self.show_bars(now)
        if now.winners:
            self.after(0, self.show_result)

    def settings_changed(self, settings: Settings) -> None:
        if self.laid and not self.performing:
            self.board.show(self.board.now)

    def stand_ins_changed(self) -> None:
        self.waiting = self.app.engine.stand_ins.waiting

    def clock_ticked(self, seconds_left: int | None) -> None:
        self._seconds_left = seconds_left
        if self.laid and not self.performing:
            self.show_bars(self.board.now)

    def touched(self) -> None:
        if self._performance is not None:
            self._performance.cut_short()

    def open_menu(self) -> None:
        self.app.go("menu")

    def undo(self) -> None:
        self.app.engine.do(self.app.engine.table.undo)

    def redo(self) -> None:
        self.app.engine.do(self.app.engine.table.redo)

    def go_on(self) -> None:
        self.app.engine.do(self.app.engine.stand_ins.go_on)

    def hint(self) -> None:
        app = self.app
        app.say(_("Thinking…"))
        app.engine.do(lambda: app.engine.stand_ins.hint(lambda text: app.post(lambda: app.say(text))))

    def show_result(self) -> None:
        if self.board.now.winners:
            self.app.restart_at("result")

    def show_bars(self, full: Snapshot, *, suspense: bool = False) -> None:
        """In `suspense` they name the move, and keep back what came of it."""
        now = brief(full)
        words, prompt, line = now.game.words, self.ids.prompt, self.ids.instructions
        move = now.position.move
        speaker = (move.seat if move else None) if suspense else now.turn or next(iter(now.winners), None)
        prompt.colour = colour_of(now.seats[speaker - 1]) if speaker else theme.PAPER
        prompt.text = words.move(move, now.names) if suspense and move else words.prompt(now.state, now.names)
        prompt.aside = "" if suspense else self._aside(now)
        self.undo_words = now.undo_words() or ""
        self.redo_words = now.redo_words() or ""
        self.offers_hint = now.offers_hints
        self.stand_ins_changed()
        line.lines = [] if suspense else now.instructions()
        line.idle = not suspense
        line.art = "hand" if now.came_from is None else "undo"
        seat, (press, hold) = (None, ButtonActions()) if suspense else self._next_meanings(now)
        line.seat = now.seats[seat - 1] if seat else None
        line.press, line.hold = press.label if press else "", hold.label if hold else ""

    def _aside(self, now: Snapshot) -> str:
        if self._seconds_left is None:
            return self.board.aside(now)
        if self._seconds_left == 0:
            return _("Time is up")
        return _("{seconds} s left").format(seconds=self._seconds_left)

    def _next_meanings(self, now: Snapshot) -> tuple[int | None, ButtonActions]:
        """Whose button means something, or None if several do, and the most that one of them means."""
        buttons, moment = self.app.engine.panel.status.live_buttons, self.app.timeline.clock()
        meant = {
            seat: meanings
            for seat, who in enumerate(now.seats, 1)
            if who.button in buttons and any(meanings := now.meanings(seat, moment))
        }
        if not meant:
            return None, ButtonActions()
        seat = max(meant, key=lambda each: meant[each].hold is not None)
        return seat if len(meant) == 1 or meant[seat].hold else None, meant[seat]
