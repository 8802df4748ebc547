"""The page that asks what a move in the log should have been."""

from companion.clients.screen.screens.screen import GamePage
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Key
from companion.core.language import _, ngettext
from companion.engine.commands import ChangeMove, ReadAlternatives
from companion.engine.view.log import Alternative, LogLine
from companion.engine.view.model import TOUCHSCREEN
from kv import theme

PER_PAGE = 12


class ChangeMoveScreen(GamePage):
    layouts = ("screens/log",)

    def enter(self, line: LogLine) -> None:  # type: ignore[override]
        super().enter()
        self._number, self._revision = line.number, self.game.revision
        self.title = _("What should move {number} have been?").format(number=line.number)
        self.ids.made.show(line, self.game)
        self.app.send(ReadAlternatives(line.number, TOUCHSCREEN), self._offer)

    def _offer(self, alternatives: tuple[Alternative, ...]) -> None:
        if self.open:
            self.ids.pager.bind(page=lambda *_page: self._fill(alternatives))
            self._fill(alternatives)

    def _fill(self, alternatives: tuple[Alternative, ...]) -> None:
        grid, shown = self.ids.alternatives, self.ids.pager.count(len(alternatives), PER_PAGE)
        grid.clear_widgets()
        grid.cols = 1 if len(alternatives) == 1 else 2 if len(alternatives) <= 6 else 3
        for move, text, art, about in (alternatives[index] for index in shown):
            key = Key(text=text, meaning=move, font_size=20, art_size=34, align="left", elide=True)
            seat = self.game.seats[about - 1] if about else None
            key.art, key.tint = (art, None) if art or seat is None else (shape_of(seat), colour_of(seat))
            key.fill, key.help = theme.RAISED, text
            if len(alternatives) == 1:
                key.stacked, key.art_size, key.font_size = True, 72, 26
            key.bind(on_tap=self._change)
            grid.add_widget(key)

    def _change(self, key: Key) -> None:
        self.app.send(ChangeMove(self._number, key.meaning, self._revision), self._changed)

    def _changed(self, _answer: None) -> None:
        game = self.app.view.game
        if not self.open or game is None or game.change is None:
            return
        self.app.back()
        if dropped := game.change.dropped:
            said = ngettext(
                "{count} later move could not be kept. It is at the end of the log.",
                "{count} later moves could not be kept. They are at the end of the log.",
                dropped,
            )
            self.app.say(said.format(count=dropped))
