"""The end of a game: who won, how it went, and the way to the next one."""

from kivy.properties import BooleanProperty, StringProperty

from companion.core.language import listed, ngettext
from companion.core.recount import length_words
from companion.engine.lobby.rematch import next_starter, rematch
from companion.ui.screens.screen import Screen
from companion.ui.widgets import banner, story  # noqa: F401  (the layout uses them)
from companion.view.names import brief
from companion.view.snapshot import Cause, Snapshot

CONFETTI_SECONDS = 2.4


class ResultScreen(Screen):
    layouts = ("story",)

    kept = BooleanProperty(True)
    undo_words = StringProperty()
    starter_words = StringProperty()

    _end: Snapshot

    def enter(self) -> None:
        end = self.app.now
        if end is None or not end.winners:
            self.after(0, lambda: self.table_changed(self.app.now))
            return
        self._end, short = end, brief(end)
        self.kept = end.id is not None
        self.undo_words = short.undo_words() or ""
        self.starter_words = next_starter(short)[1]
        self.ids.story.tell(end)
        self._celebrate(end if len(end.winners) == 1 else short)

    def table_changed(self, now: Snapshot | None) -> None:
        if now is None or not now.winners or now.cause is Cause.OPENED:
            self.app.restart()
        else:
            self._end = now

    def undo(self) -> None:
        self.app.engine.do(self.app.engine.table.undo)

    def go_home(self) -> None:
        self.app.engine.do(self.app.engine.table.put_aside)

    def change_seats(self) -> None:
        self.app.go("seating", plan=rematch(self._end, self.app.settings.button_order))

    def play_again(self) -> None:
        table, end = self.app.engine.table, self._end
        setup = end.setup._replace(first=next_starter(end)[0], date=None)

        def start() -> None:
            # A second tap may have been queued behind the first.
            if table.now is not None and table.now.id == end.id:
                table.start(setup, end.seats, hints=end.offers_hints)

        self.app.engine.do(start)

    def _celebrate(self, end: Snapshot) -> None:
        top, confetti = self.ids.banner, self.ids.confetti
        top.winners = confetti.winners = tuple(end.seats[seat - 1] for seat in end.winners)
        names = listed([end.names[seat] for seat in end.winners])
        top.text = ngettext("{names} wins!", "{names} share the win!", len(end.winners)).format(names=names)
        length = length_words(end.position.number, end.elapsed)
        top.detail = f"{end.game.title}  •  {length}"
        if not self.app.settings.reduced_motion:
            self.tween(CONFETTI_SECONDS, lambda share: setattr(confetti, "fallen", share))
