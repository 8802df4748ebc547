"""How saved players and stand-ins are offered."""

from companion.bots import EASY
from companion.core.language import _
from companion.store.model import Seat
from companion.store.players import SavedPlayer
from companion.ui.widgets.badge import colour_of, shape_of
from companion.ui.widgets.key import Key


def player_chip(player: SavedPlayer) -> Key:
    look = Seat(player.colour, player.shape)
    return Key(
        text=player.name, help=player.name, art=shape_of(look), tint=colour_of(look), art_size=22, elide=True
    )


def level_title(level: str) -> str:
    return _("Easy stand-in") if level == EASY else _("Strong stand-in")
