"""Where each thing lies on a nation's panel."""

from functools import lru_cache
from typing import NamedTuple

from companion.clients.screen.draw.geometry import Rect
from companion.games.race.rules.state import AGENTS, FULL_WALL

SIDE = 88
TALL = 150


class Places(NamedTuple):
    """`heading` holds the name and the gold. `side` is for the compass and a standing agent's key."""

    badge: Rect
    heading: Rect
    coin: Rect
    wall: Rect
    figure: Rect
    agents: dict[str, Rect]
    side: Rect
    track: Rect
    tall: bool

    @property
    def slots(self) -> list[Rect]:
        return self.wall.columns(FULL_WALL, 3 + self.tall)


@lru_cache(maxsize=8)
def places(width: float, height: float, *, compass: bool) -> Places:
    """A tall panel, as two nations or a past game have, gives the wall and the agents a row each."""
    track, box = Rect(0, 0, width, height).cut_bottom(8)
    track = track.inset(10, 0).moved(0, -3)._replace(h=6)
    tall = height >= TALL
    top, rest = box.cut_top(60 if tall else 52)
    badge, heading = top.cut_left(52)
    if tall:
        agents, rest = rest.inset(8, 0).cut_bottom(4)[1].cut_bottom(rest.h * 0.42, 2)
        side, rest = rest.cut_right(SIDE, 2)
        heading = heading.cut_right(10 + SIDE * compass)[1]
        if compass:
            side = side._replace(y=6, h=side.y + side.h - 6)
        figure, wall = rest.cut_right(44, 4)
    else:
        side = Rect(width - SIDE - 6, 6, SIDE, height - 12)
        track = track.cut_right(SIDE + 2)[1]
        heading = heading.cut_right(SIDE + 8)[1]
        agents, rest = rest.cut_right(SIDE + 8)[1].moved(0, -2).cut_right(126, 2)
        figure, wall = rest.cut_right(28, 3)
    wall = wall.cut_left(6 if tall else 12)[1]
    return Places(
        badge.middle(48).moved(2, 1),
        heading,
        heading.cut_right(32)[0].middle(30),
        wall.middle(wall.w, min(wall.h - 12, 52)),
        figure.middle(figure.w, 52),
        dict(zip(AGENTS, agents.columns(len(AGENTS)), strict=True)),
        side,
        track,
        tall,
    )
