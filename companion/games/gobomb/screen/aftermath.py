"""What an explosion means for whom, large."""

from kivy.properties import ObjectProperty

from companion.clients.screen.draw.pen import Pen, blend, faded
from companion.clients.screen.widgets.badge import colour_of
from companion.clients.screen.widgets.key import Tappable
from companion.games.gobomb.screen import faces
from companion.games.gobomb.screen.row import paint_row
from kv import theme

TINTS = {**dict(faces.TOKENS), "trophy": theme.GOLD}


class Aftermath(Tappable):
    """`players` are by seat. The `cards` that led to it lie along the bottom."""

    hits = ObjectProperty(())
    players = ObjectProperty({})
    cards = ObjectProperty(())

    def paint(self, pen: Pen) -> None:
        if not self.hits:
            return
        box = pen.box
        if self.cards:
            row, box = box.cut_bottom(132, 4)
            paint_row(pen, row, self.cards, self.players)
        crater, lines = box.cut_left(280, 4)
        pen.plate(crater, blend(theme.NIGHT, theme.FIRE, 0.22))
        side = min(crater.w, crater.h)
        pen.art("burst", crater.middle(side - 8), faded(theme.FIRE, 0.3))
        pen.art("boomy-spent", crater.middle(0.86 * side))
        for hit, box in zip(self.hits, lines.rows(len(self.hits), 4), strict=True):
            player = self.players[hit.seat]
            pen.plate(box, theme.PANEL)
            pen.plate(box, colour_of(player.seat), outline=3)
            picture, words = box.inset(14, 8).cut_left(80, 14)
            pen.art(hit.art, picture, TINTS.get(hit.art, theme.PAPER))
            name, text = words.middle(words.w, 86).cut_top(50)
            faces.paint_player(pen, name, player, 40)
            pen.text(hit.text, text, faces.size_to_fit(hit.text, text.w, 28))
