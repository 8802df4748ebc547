"""A game's `guide` and `story` parts: what teaches it, and tells how it went. Texts come translated."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.rules import AnyPosition, Move, Position, State
from companion.core.setup import Names, Setup, Value

LESSON_PLAYERS = ("Ana", "Bo", "Cy")
LEARNER, BO, CY = 1, 2, 3


class Source(Enum):
    PRINTED = auto()
    RULING = auto()  # the printed rules leave it open, and we decided
    RECONSTRUCTED = auto()  # our copy of the rules is unreadable there, and we inferred it
    HOUSE = auto()  # a house rule has changed it


class Point(NamedTuple):
    """One point of the rules reference. One about a card has its `art` and its `title`."""

    text: str
    source: Source = Source.PRINTED
    art: str = ""
    title: str = ""


class Topic(NamedTuple):
    title: str
    art: str
    points: tuple[Point, ...]


class Piece(NamedTuple):
    """A piece in the set-up picture. `amount` is written on its picture: "×4", or "5…0" for a stack."""

    art: str
    amount: str
    label: str


class Spread(NamedTuple):
    """The real table before the first move: the pieces in the middle, and those before each player."""

    middle: tuple[Piece, ...]
    each: tuple[Piece, ...]
    note: str


class Option(NamedTuple):
    """One value of a house rule, told by a row of pictures and a sentence."""

    value: Value
    art: tuple[str, ...]
    text: str


class BoxQuestion(NamedTuple):
    """A house rule that says what is in the box rather than how the group likes to play.

    Presets leave it alone. The options of a `HandRule` are its cards, and `guess` is where picking starts.
    A question `about` a card is not asked of a box without it.
    """

    rule: str
    question: str
    options: tuple[Option, ...]
    guess: Value
    about: str = ""


class Preset(NamedTuple):
    """A mode or length to play. `minutes` is its usual length, by the number of players."""

    title: str
    rules: Mapping[str, Value]
    minutes: Mapping[int, int]
    note: str = ""


class Coaching(NamedTuple):
    """What a lesson's coach says in one position, beside its pictures.

    It `shows` parts of the board, by their names, and the `suggested` moves' keys are ringed. Rivals leave
    time to read it. If it `waits`, nothing happens until a press or a tap.
    """

    text: str = ""
    art: tuple[str, ...] = ()
    shows: tuple[str, ...] = ()
    suggested: tuple[Move, ...] = ()
    waits: bool = False


class Retry(NamedTuple):
    """A lesson's step that takes a lost game back to the position after that many moves."""

    moves: int


class Lesson(Protocol):
    """A short game against scripted rivals. All of it follows from the positions, so undo needs no care."""

    PLAYERS: tuple[str, ...]
    """The learner, then the rivals."""
    FIRST: int
    """The seat that starts."""
    SECRET: str
    """What the table's draws come from, so that they are the same each time."""

    def title(self) -> str: ...

    def house_rules(self, box: Mapping[str, Value], /) -> Mapping[str, Value]:
        """Gives the lesson's house rules. `box` has those that say what is in this table's box."""

    def coach(self, position: AnyPosition, retrying: bool, count_on_screen: bool, /) -> Coaching: ...

    def reply(self, position: AnyPosition, /) -> Move | Retry | None:
        """Gives what happens by itself. With None the learner acts, for whichever seat is to."""

    def progress(self, position: AnyPosition, /) -> float:
        """Gives the share of the lesson that is done."""


class Guide(Protocol):
    def lessons(self) -> tuple[Lesson, ...]:
        """Lists the lessons. The one for newcomers comes first."""

    def blurb(self) -> str:
        """Describes the game in one short sentence."""

    def credit(self) -> str:
        """Says who made it."""

    def who_starts(self) -> str:
        """Gives the rule in a short sentence, for when no earlier game decides it."""

    def presets(self) -> tuple[Preset, ...]:
        """Lists the modes and lengths. The printed game comes first."""

    def topics(self, house_rules: Mapping[str, Value], count_on_screen: bool, /) -> tuple[Topic, ...]:
        """Gives the rules reference, as this table plays."""

    def spread(self, setup: Setup, count_on_screen: bool, /) -> Spread: ...

    def box_questions(self) -> tuple[BoxQuestion, ...]: ...


def guide_of(game: Game) -> Guide | None:
    return cast("Guide | None", game.optional_module("guide"))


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
    def story(self, end: Position[State], /) -> Story:
        """Tells how a game went, whether it was finished or abandoned."""

    def next_starter(self, end: Position[State], names: Names, /) -> tuple[int, str] | None:
        """Gives the seat, among those of `names`, that starts the next game, and why, if the rules say."""


def stories_of(game: Game) -> Stories[Any] | None:
    return cast("Stories[Any] | None", game.optional_module("story"))
