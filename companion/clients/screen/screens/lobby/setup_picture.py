"""The pictured set-up: the real table before the first move, with the players round it."""

from collections.abc import Mapping, Sequence

from kivy.properties import ObjectProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.pen import Pen, blend, text_width
from companion.clients.screen.screens.screen import Page
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.controls import Segment
from companion.clients.screen.widgets.key import Tappable
from companion.core.game import Game
from companion.core.house_rules import Value
from companion.core.language import _
from companion.core.parts import needed
from companion.core.parts.guide import Piece, Spread, guide_of
from companion.core.setup import Setup, nameless_players
from companion.engine.lobby.plan import remembered_rules
from companion.engine.view.names import brief_setup, coloured
from companion.storage.model import Seat, plain_seats
from kv import theme

FELT = blend(theme.NIGHT, theme.MINT, 0.17)
RIM = blend(theme.NIGHT, theme.STONE, 0.55)
USUAL_PLAYERS = 4


class SpreadPicture(Tappable):
    spread = ObjectProperty(None, allownone=True)
    players = ObjectProperty(())
    """Each one's name and seat, clockwise."""

    def paint(self, pen: Pen) -> None:
        spread: Spread | None = self.spread
        if spread is None:
            return
        legend, room = pen.box.cut_bottom(96, 4)
        table = room.inset(4, 15)
        pen.plate(table, RIM, 64)
        pen.plate(table.inset(6), FELT, 58)
        far = (len(self.players) + 1) // 2
        sides = room.inset(40, 0)
        for row, players in (
            (sides.cut_top(84)[0], self.players[:far]),
            (sides.cut_bottom(84)[0], self.players[far:][::-1]),
        ):
            for place, (name, seat) in zip(row.columns(len(players), 8), players, strict=True):
                _paint_place(
                    pen,
                    place.middle(min(place.w, 250), place.h),
                    name,
                    seat,
                    spread.each,
                    far=row.y == room.y,
                )
        middle = room.inset(24, 90).moved(0, 6)
        middle = middle.middle(min(middle.w, 168 * len(spread.middle)), min(middle.h, 124))
        for box, piece in zip(middle.columns(len(spread.middle), 6), spread.middle, strict=True):
            label, picture = box.cut_bottom(42, 4)
            pen.plate(picture.middle(picture.h), blend(FELT, theme.NIGHT, 0.6), picture.h / 2)
            _paint_piece(pen, picture.middle(picture.h * 0.68), piece, theme.PAPER, 18)
            pen.text(piece.label, label, 17, bold=True, align="center", lines=2, top=True)
        _paint_legend(pen, legend, spread)


def _paint_place(pen: Pen, box: Rect, name: str, seat: Seat, pieces: Sequence[Piece], *, far: bool) -> None:
    colour = colour_of(seat)
    tag, mat = box.cut_top(34, 4) if far else box.cut_bottom(34, 4)
    tag = tag.middle(min(tag.w, text_width(name, 19, bold=True) + 62), tag.h)
    pen.plate(tag, colour, 17)
    mark, words = tag.inset(14, 0).cut_left(20, 8)
    pen.art(shape_of(seat), mark, theme.NIGHT)
    pen.text(name, words, 19, theme.NIGHT, bold=True, elide=True)
    mat = mat.middle(min(mat.w, 56 * len(pieces)), mat.h)
    for spot, piece in zip(mat.columns(len(pieces)), pieces, strict=True):
        _paint_piece(pen, spot.middle(38), piece, colour, 14)


def _paint_piece(pen: Pen, box: Rect, piece: Piece, tint: theme.Colour, size: int) -> None:
    pen.art(piece.art, box, tint)
    if piece.amount:
        width = text_width(piece.amount, size, bold=True) + size * 0.6
        tag = Rect(box.x + box.w - 14, box.y + box.h - size * 0.9, width, size * 1.3)
        pen.plate(tag, theme.PAPER, size)
        pen.text(piece.amount, tag, size, theme.NIGHT, bold=True, align="center")


def _paint_legend(pen: Pen, box: Rect, spread: Spread) -> None:
    pen.plate(box, theme.PANEL)
    row, note = box.inset(14, 4).cut_top(52)
    heading = _("Each player takes")
    title, row = row.cut_left(min(150, text_width(heading, 18, bold=True)), 20)
    pen.text(heading, title, 18, theme.GOLD, bold=True, lines=2)
    row = row._replace(w=min(row.w, 300 if len(spread.each) == 1 else 170 * len(spread.each)))
    for spot, piece in zip(row.columns(len(spread.each), 6), spread.each, strict=True):
        mark, words = spot.cut_left(34, 8)
        pen.art(piece.art, mark)
        pen.text(f"{piece.label} {piece.amount}".strip(), words, 18, bold=True, lines=2)
    pen.plate(note._replace(h=1), theme.KEY, 0)
    pen.text(spread.note, note, 18, lines=2)


class SetupPictureScreen(Page):
    def enter(self, game: Game, setup: Setup | None = None, seats: Sequence[Seat] = ()) -> None:
        """With no `setup`, the number of players is chosen here."""
        self._game = game
        if setup is None:
            self.ask(lambda store: remembered_rules(store, game), self._offer_counts)
        else:
            self._show(setup, seats)

    def _offer_counts(self, house_rules: Mapping[str, Value]) -> None:
        game, counts = self._game, self.ids.counts

        def lay(count: int) -> None:
            counts.show(count)
            self._show(game.setup(nameless_players(count), house_rules), plain_seats(count))

        counts.offer([Segment(count, str(count)) for count in game.players], lay)
        lay(min(game.players, key=lambda count: abs(count - USUAL_PLAYERS)))

    def _show(self, setup: Setup, seats: Sequence[Seat]) -> None:
        setup, on_screen = coloured(setup, seats), self.app.settings.count_on == "screen"
        self.title = _("Set-up for {count} players").format(count=len(seats))
        self.ids.picture.players = tuple(zip(brief_setup(setup).names.values(), seats, strict=True))
        self.ids.picture.spread = needed(guide_of(self._game)).spread(brief_setup(setup), on_screen)
