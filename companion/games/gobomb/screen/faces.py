"""How a card, a name and Boomy look, wherever they are."""

from typing import NamedTuple

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.pen import Pen, faded, text_width
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.engine.view.names import shape_sign
from companion.games.gobomb.words import card_title, titles
from companion.storage.model import Seat
from kv import theme

CORNER = 7
TOKENS = (("burst", theme.FIRE), ("shrapnel", theme.ICE))
"""The art and colour of an explosion token and of a shrapnel token."""


class PlayerLook(NamedTuple):
    seat: Seat
    name: str


def mood(timer: int) -> str:
    """Gives Boomy's art."""
    return "boomy" if timer > 2 else "boomy-worried" if timer == 2 else "boomy-panicked"


def ink_of(card: str) -> theme.Colour:
    return theme.EMBER if card.startswith("burn") else theme.NIGHT


def fits(text: str, width: float, *, bold: bool = False) -> bool:
    return text_width(text, theme.BOARD_TEXT, bold=bold) <= width


def size_to_fit(text: str, width: float, size: int, *, bold: bool = False) -> int:
    """Gives the largest size, from `size` down to the smallest, at which the text fits."""
    return next(
        (each for each in range(size, theme.BOARD_TEXT, -1) if text_width(text, each, bold=bold) <= width),
        theme.BOARD_TEXT,
    )


def name_to_show(player: PlayerLook, width: float) -> str:
    """A name that does not fit gives way to the shape beside it."""
    shown = player.name != shape_sign(player.seat) and fits(player.name, width, bold=True)
    return player.name if shown else ""


def paint_player(pen: Pen, box: Rect, player: PlayerLook, size: int, *, centred: bool = False) -> None:
    """Paints a shape and a name."""
    colour, side, gap = colour_of(player.seat), 0.85 * size, 0.3 * size
    room = box.w - side - gap
    name = name_to_show(player, room)
    size = size_to_fit(name, room, size, bold=True)
    if centred:
        box = box.middle(side + (gap + text_width(name, size, bold=True) if name else 0), box.h)
    shape, words = box.cut_left(side, gap)
    pen.art(shape_of(player.seat), shape, colour)
    pen.text(name, words, size, colour, bold=True)


def paint_tokens(pen: Pen, box: Rect, counts: tuple[int, int]) -> None:
    """Paints each kind that is held, with its number if there are several."""
    side = min(box.h, 34, box.w / 2 - (16 if max(counts) > 1 else 0))
    for count, (art, colour) in zip(counts, TOKENS, strict=True):
        if count:
            picture, box = box.cut_left(side, 1)
            pen.art(art, picture, colour)
            number = pen.text(
                str(count) if count > 1 else "", box, max(theme.BOARD_TEXT, 0.7 * side), bold=True
            )
            box = box.cut_left(number.w, 2)[1]


def paint_face(pen: Pen, box: Rect, card: str, fill: theme.Colour = theme.PAPER) -> None:
    """Cards go by their pictures alone, unless every title fits."""
    pen.plate(box, fill, min(CORNER, box.w / 6))
    title, picture = card_title(card), box
    if all(fits(each, box.w - 2, bold=True) for each in titles().values()):
        label, picture = box.inset(1, box.h * 0.08).cut_bottom(24)
        pen.text(title, label, theme.BOARD_TEXT, theme.NIGHT, bold=True, align="center")
    pen.art(card, picture.middle(min(0.84 * box.w, 0.9 * picture.h)), ink_of(card))


def paint_back(pen: Pen, box: Rect, colour: theme.Colour) -> None:
    pen.plate(box, colour, CORNER)
    pen.plate(box.inset(5), faded(theme.NIGHT, 0.35), CORNER - 3, outline=2)
    pen.art("fuse", box.middle(box.w * 0.56), theme.NIGHT)


def paint_dashes(pen: Pen, box: Rect, colour: theme.Colour) -> None:
    """Outlines a place where something is to be put."""
    for edge in (box.cut_top(3)[0], box.cut_bottom(3)[0]):
        for dash in edge.columns(round(edge.w / 15), 6):
            pen.plate(dash, colour, 0)
    for edge in (box.cut_left(3)[0], box.cut_right(3)[0]):
        for dash in edge.rows(round(edge.h / 15), 6):
            pen.plate(dash, colour, 0)
