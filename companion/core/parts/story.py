"""A game's `story` part: what can be told of a finished game, from its moves alone."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.position import Position
from companion.core.rules import State
from companion.core.setup import Names


class Mark(NamedTuple):
    """A picture on a chart, with a `label` of a digit or two on it."""

    step: int
    seat: int
    art: str
    label: str = ""


class LineChart(NamedTuple):
    """A line for each seat, from 0 to 1, with a point for each step. `goal` names the top."""

    title: str
    steps: str
    goal: str
    lines: Mapping[int, tuple[float, ...]]
    marks: tuple[Mark, ...] = ()


class LaneChart(NamedTuple):
    """A lane for each seat, and who had the baton at each step."""

    title: str
    steps: str
    holders: tuple[int, ...]
    marks: tuple[Mark, ...] = ()


class Honour(NamedTuple):
    art: str
    title: str
    seats: tuple[int, ...]
    detail: str


class Story(NamedTuple):
    """How a game went.

    `standings` is every seat, best first, with a few words on how it ended. `steps` counts a chart's.
    """

    standings: tuple[tuple[int, str], ...]
    chart: LineChart | LaneChart
    honours: tuple[Honour, ...]


class Stories(Protocol[State]):
    def story(self, end: Position[State], names: Names, /) -> Story:
        """Tells how a game went, whether it was finished or abandoned."""

    def next_starter(self, end: Position[State], names: Names, /) -> tuple[int, str] | None:
        """Gives the seat that starts the same group's next game, and why, if the rules say."""


def stories_of(game: Game) -> Stories[Any] | None:
    return cast("Stories[Any] | None", game.optional_module("story"))
