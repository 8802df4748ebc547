"""Each event as something that moves."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from companion.clients.screen.boards import Board
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.geometry import px
from companion.clients.screen.draw.painted import Art
from companion.clients.screen.draw.pen import Point, between, faded
from companion.core.rules import Event
from companion.games.race.rules import events
from companion.games.race.rules.state import AGENT_OF, AGENTS
from companion.games.race.screen.panel import NationPanel
from companion.games.race.view import NationView
from kv import theme

_FLIGHT = 3 / 7
"""The share of a shot's beat that the ball is in the air, so that it lands with the thud."""
_MOST_COINS = 5


class Motion:
    """One beat of `seconds`. It changes a panel as things arrive there; the board's `show` ends it."""

    def __init__(self, board: Board, panels: Mapping[int, NationPanel], seconds: float) -> None:
        self.board = board
        self.panels = panels
        self.seconds = seconds

    def tell(self, event: Event) -> None:
        match event:
            case events.GoldRaised(seat, gold):
                self._coins(gold, self._key_that_moved(), self._purse(seat))
            case events.WallBuilt(seat, blocks):
                self.panels[seat].arriving = blocks
                self.board.tween(self.seconds, partial(setattr, self.panels[seat], "landed"))
            case events.CompassPointed(seat):
                panel = self.panels[seat]
                self.board.tween(self.seconds, lambda share: setattr(panel, "swing", 180 * (1 - share) ** 2))
            case events.WallHit(attacker, target, blocks):
                self._ball(attacker, self._wall(target), partial(self._hit, target, blocks))
            case events.ShotStopped(attacker, target):
                spot = self.panels[target].point_of(self.panels[target].places.compass)
                self._ball(attacker, spot, partial(self._bounce, attacker, spot))
            case events.WallBreached(_, target):
                self._count(target, "wall")
                self._shake(target, self.seconds)
            case events.GoldTaken(attacker, target, gold):
                self._count(target, "gold", "progress")
                arrived = partial(self._count, attacker, "gold", "progress")
                self._coins(gold, self._purse(target), self._purse(attacker), arrived)
            case events.AgentCaptured(attacker, target, agent):
                self._capture(attacker, target, agent)
            case events.AgentHired(seat, agent):
                self._count(seat, "gold")
                recruit = Art(art=agent, colour=self.panels[seat].colour)
                way = self._key_that_moved(), self._tile(seat, agent)
                self._throw(recruit, 56, *way, self.seconds * 0.8, rise=30, done=partial(self._welcome, seat))
            case events.OneFromWinning(seat):
                missing = next(agent for agent in AGENTS if agent not in self._nation(seat).agents)
                self._swell(missing, theme.FIRE, self._tile(seat, missing), 96, self.seconds)
            case events.Won(seat):
                self._win(seat)

    def _nation(self, seat: int) -> NationView:
        nation: NationView = self.board.view.board.nations[seat - 1]
        return nation

    def _key_that_moved(self) -> Point:
        move = self.board.view.last_move
        assert move is not None
        name = move.args[0] if move.verb == "hire" else AGENT_OF.get(move.verb, move.verb)
        key: OfferKey = self.board.ids.offers.keys[name]
        return key.point_of(key.box)

    def _purse(self, seat: int) -> Point:
        return self.panels[seat].point_of(self.panels[seat].places.coin)

    def _wall(self, seat: int) -> Point:
        return self.panels[seat].point_of(self.panels[seat].places.wall)

    def _tile(self, seat: int, agent: str) -> Point:
        return self.panels[seat].point_of(self.panels[seat].places.agents[agent])

    def _count(self, seat: int, *counts: str) -> None:
        self.panels[seat].change(**{count: getattr(self._nation(seat), count) for count in counts})

    def _welcome(self, seat: int) -> None:
        self._count(seat, "agents", "progress")

    def _ball(self, attacker: int, end: Point, landed: Callable[[], None]) -> None:
        start = self._wall(attacker)
        self._swell("burst", theme.GOLD, start, 52, self.seconds * _FLIGHT)
        self._throw(Art(art="circle"), 26, start, end, self.seconds * _FLIGHT, rise=56, done=landed)

    def _hit(self, target: int, blocks: int) -> None:
        panel, seconds = self.panels[target], self.seconds * (1 - _FLIGHT)
        self._count(target, "wall")
        self._swell("burst", theme.FIRE, self._wall(target), 120, seconds)
        self._shake(target, seconds)
        for index, slot in enumerate(panel.places.slots[panel.nation.wall :][:blocks]):
            x, y = panel.point_of(slot)
            end = x + px(24 + 36 * index), y - px(70)
            self._throw(Art(art="block"), 36, (x, y), end, seconds, rise=44, spin=140)

    def _bounce(self, attacker: int, spot: Point) -> None:
        seconds = self.seconds * (1 - _FLIGHT)
        self._swell("hexagon", theme.ICE, spot, 130, seconds)
        self._throw(Art(art="circle"), 26, spot, between(spot, self._wall(attacker), 0.3), seconds, rise=40)

    def _shake(self, seat: int, seconds: float) -> None:
        panel = self.panels[seat]
        self.board.tween(
            seconds, lambda share: setattr(panel, "jolt", 5 * (1 - share) * math.sin(share * 12))
        )

    def _coins(self, gold: int, start: Point, end: Point, done: Callable[[], None] | None = None) -> None:
        coins = min(gold, _MOST_COINS)
        for index in range(coins):
            seconds = self.seconds * (0.5 + 0.35 * (index + 1) / coins)
            last = done if index == coins - 1 else None
            self._throw(Art(art="coin"), 28, start, end, seconds, rise=8 + 8 * index, done=last)

    def _capture(self, attacker: int, target: int, agent: str) -> None:
        self._welcome(target)
        prisoner = Art(art=agent, colour=self.panels[target].colour)
        start, end = self._tile(target, agent), self._tile(attacker, agent)
        self._throw(
            prisoner, 56, start, end, self.seconds * 0.8, rise=50, done=partial(self._welcome, attacker)
        )

    def _win(self, seat: int) -> None:
        """The four agents come together, and the bomb goes off."""

        def blast() -> None:
            for colour, size in ((theme.FIRE, 460), (theme.GOLD, 320), (theme.PAPER, 170)):
                self._swell("burst", colour, centre, size, self.seconds * 0.7)

        self.board.show()
        centre = tuple(self.board.center)
        for agent in AGENTS:
            sprite = Art(art=agent, colour=self.panels[seat].colour)
            done = blast if agent == AGENTS[-1] else None
            self._throw(sprite, 56, self._tile(seat, agent), centre, self.seconds * 0.3, rise=30, done=done)

    def _throw(
        self,
        sprite: Art,
        size: float,
        start: Point,
        end: Point,
        seconds: float,
        *,
        rise: float,
        spin: float = 0,
        done: Callable[[], None] | None = None,
    ) -> None:
        def step(share: float) -> None:
            x, y = between(start, end, share)
            sprite.center = x, y + px(rise) * 4 * share * (1 - share)
            sprite.angle, sprite.opacity = spin * share, int(share < 1)

        self.board.add_sprite(sprite, size, size)
        self.board.tween(seconds, step, done)

    def _swell(self, art: str, colour: theme.Colour, centre: Point, size: float, seconds: float) -> None:
        def step(share: float) -> None:
            sprite.size = (px(size * (1 - 0.7 * (1 - share) ** 3)),) * 2
            sprite.center, sprite.colour = centre, faded(colour, min(1, 2 * (1 - share)))

        sprite = Art(art=art, moving=True)
        self.board.add_sprite(sprite, size, size)
        self.board.tween(seconds, step)
