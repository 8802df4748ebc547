"""Who plays each seat, and under what name: a person, or a stand-in."""

from functools import partial

from kivy.properties import NumericProperty, ObjectProperty

from companion.bots import EASY, STRONG
from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens.screen import GamePage
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.controls import Segment
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from companion.engine.commands import HandOver
from companion.engine.view.availability import why_no_stand_ins
from companion.engine.view.model import GameView
from companion.storage.model import HUMAN
from kv import theme


class HandoverRow(Plate):
    """A seat's name, which is a key, and who plays it."""

    number = NumericProperty(0)


class SeatName(Key):
    seat = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        if self.seat is None:
            return
        self.paint_ground(pen)
        pencil, rest = pen.box.inset(12, 2).cut_right(24, 8)
        mark, name = rest.cut_left(30, 12)
        pen.art(shape_of(self.seat), mark, colour_of(self.seat))
        pen.text(self.text, name, 26, colour_of(self.seat), bold=True, elide=True)
        pen.art("pencil", pencil, theme.MUTED)


class SeatsScreen(GamePage):
    def show_game(self, game: GameView) -> None:
        if not self.ids.rows.children:
            self._lay_out(game)
        no_stand_ins = why_no_stand_ins(self.app.games[game.key], game.setup.house_rules)
        for seat, row in enumerate(reversed(self.ids.rows.children), 1):
            row.ids.name.seat, row.ids.name.text = game.seats[seat - 1], game.setup.names[seat]
            row.ids.players.show(game.seats[seat - 1].controller, partial(_why_not, game, no_stand_ins, seat))
        self.ids.note.text = no_stand_ins or _(
            "A stand-in plays by itself, and the screen says which pieces to move for it."
        )

    def _lay_out(self, game: GameView) -> None:
        players = [
            Segment(HUMAN, _("Person"), "person"),
            Segment(EASY, _("Easy"), "robot"),
            Segment(STRONG, _("Strong"), "robot"),
        ]
        for seat in game.setup.seats:
            row = HandoverRow(number=seat)
            row.ids.players.offer(players, partial(self._pick, seat))
            self.ids.rows.add_widget(row)

    def _pick(self, seat: int, controller: str) -> None:
        self.app.send(HandOver(seat, controller))


def _why_not(game: GameView, no_stand_ins: str, seat: int, controller: str) -> str:
    if seat not in game.seats_in:
        return _("{name} is out of the game.").format(name=game.names[seat])
    return "" if controller == HUMAN else no_stand_ins
