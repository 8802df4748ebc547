"""The end of a game: who won, how it went, and the way to the next one."""

from functools import partial

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.boards import headline  # noqa: F401  (the layout uses it)
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.screens import Screen
from companion.clients.screen.widgets import story  # noqa: F401  (the layout uses it)
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.core.game import length_words
from companion.core.language import _, listed, ngettext
from companion.core.names import name_key
from companion.engine.commands import PutAside
from companion.engine.view.model import GameView, View
from companion.engine.view.names import shortened
from companion.storage.history import TONIGHT
from companion.storage.standings import Standing, standings
from kv import theme

CONFETTI_SECONDS = 2.4
MOST_TALLIED = 6


class Tally(Painted):
    """Tonight's wins, the most first. Whoever sits at this table has their seat's look."""

    table = ObjectProperty(())
    seats = ObjectProperty({})

    def paint(self, pen: Pen) -> None:
        if not self.table:
            return
        pen.plate(pen.box, theme.PANEL)
        heading, rest = pen.box.inset(12, 4).cut_top(22)
        pen.text(_("Wins tonight"), heading, 15, theme.GOLD, bold=True)
        shown: list[Standing] = self.table[:MOST_TALLIED]
        rows = -(-len(shown) // 2)
        size = 17 if rows > 2 else 20
        cells = [cell for column in rest.columns(2, 8) for cell in column.rows(rows)]
        names = shortened([standing.name for standing in shown])
        for cell, standing, name in zip(cells, shown, names, strict=False):
            seat = self.seats.get(name_key(standing.name))
            colour = colour_of(seat) if seat else theme.MUTED
            mark, cell = cell.cut_left(14, 5)
            pen.art(shape_of(seat) if seat else "person", mark, colour)
            wins, cell = cell.cut_left(text_width(str(shown[0].wins), size + 2, bold=True), 8)
            pen.text(str(standing.wins), wins, size + 2, bold=True, align="right")
            pen.text(name, cell, size, colour, elide=True)


class ResultScreen(Screen):
    layouts = ("widgets/story",)

    kept = BooleanProperty(True)
    undo_words = StringProperty()
    starter_words = StringProperty()
    link = StringProperty()

    def enter(self) -> None:
        end = self.app.view.game
        if end is None or end.result is None:  # The win was undone while another page lay over this one.
            self.after(0, self.app.restart)
            return
        self.kept, self.undo_words = end.id is not None, end.undo
        self.starter_words, self.link = end.result.starter, end.result.bg_stats
        self.ids.story.tell(end)
        self._celebrate(end)
        self.ids.stop.show_stop(end)
        if self.kept:
            self.ids.tally.seats = dict(zip(map(name_key, end.setup.players), end.seats, strict=True))
            self.ask(partial(standings, since=TONIGHT), partial(setattr, self.ids.tally, "table"))

    def leave(self) -> None:
        self.ids.stop.end_hold()
        super().leave()

    def show(self, view: View) -> None:
        if view.game is None or not view.game.winners:
            self.app.restart()
        else:
            self.ids.stop.show_stop(view.game)

    def button_moved(self, button: int, down: bool) -> None:
        if game := self.app.view.game:
            self.ids.stop.button_moved(game, button, down)

    def go_back(self) -> None:
        self.app.send(PutAside())

    def _celebrate(self, end: GameView) -> None:
        top, confetti = self.ids.banner, self.ids.confetti
        top.winners = confetti.winners = tuple(end.seats[seat - 1] for seat in end.winners)
        names = listed(
            [(end.setup.names if len(end.winners) == 1 else end.names)[seat] for seat in end.winners]
        )
        top.text = ngettext("{names} wins!", "{names} share the win!", len(end.winners)).format(names=names)
        length = length_words(end.moves, end.elapsed)
        top.detail = f"{self.app.games[end.key].title}  •  {length}"
        if not self.app.settings.reduced_motion:
            self.tween(CONFETTI_SECONDS, lambda share: setattr(confetti, "fallen", share))
