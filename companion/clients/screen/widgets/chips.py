"""How saved players and stand-ins are offered."""

from companion.bots import EASY
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from companion.storage.model import Seat
from companion.storage.players import SavedPlayer


class NameChip(Key):
    """A key so narrow that its name stays on one line."""

    def paint(self, pen: Pen) -> None:
        ink, box = self.paint_ground(pen), pen.box.inset(6, 3)
        width = min(box.w, 24 + text_width(self.text, self.font_size, bold=True))
        mark, name = box.middle(width, box.h).cut_left(18, 6)
        pen.art(self.art, mark, ink if self.why else self.tint)
        pen.text(self.text, name, self.font_size, ink, bold=True, elide=True)


def player_chip(player: SavedPlayer, kind: type[Key] = Key) -> Key:
    look = Seat(player.colour, player.shape)
    return kind(
        text=player.name, help=player.name, art=shape_of(look), tint=colour_of(look), art_size=22, elide=True
    )


def level_title(level: str) -> str:
    return _("Easy stand-in") if level == EASY else _("Strong stand-in")
