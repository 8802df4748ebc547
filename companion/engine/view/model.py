"""The shapes of a view. All of it is plain data, already worded, that `as_json` can write."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from companion.core.house_rules import Value
from companion.core.move import Move
from companion.core.parts.corrections import Control
from companion.core.parts.cues import Beat, Glow
from companion.core.parts.lesson import LEARNER
from companion.core.parts.pieces import Instruction as Instruction
from companion.core.parts.story import Story
from companion.core.parts.view import Offer
from companion.core.setup import Names, Setup
from companion.storage.model import Seat
from companion.storage.settings import Settings


class Viewer(NamedTuple):
    """Who a view is for. `seat` is None for a shared screen, and `language` None for the table's.

    Only an `aided` viewer gets the memory aid, and only one that `speaks` gets the lines to say.
    One that only `looks` gets no offers or buttons.
    """

    seat: int | None = None
    language: str | None = None
    short_names: bool = False
    aided: bool = False
    speaks: bool = False
    looks: bool = False


TOUCHSCREEN = Viewer(short_names=True, aided=True, speaks=True)


class Mode(Enum):
    HOME = auto()
    JOINING = auto()
    PLAYING = auto()
    PAUSED = auto()


class Cause(Enum):
    """Why a game was shown anew."""

    OPENED = auto()
    MOVED = auto()
    JUMPED = auto()  # by undo, redo, rewind or the change of an earlier move
    DRAFTED = auto()
    NOTED = auto()  # something changed besides the position, so an animation plays on


class Purpose(Enum):
    """What a game is on the table for. Only play is stored."""

    PLAY = auto()
    LESSON = auto()
    DEMO = auto()


class InstructionCard(NamedTuple):
    """What has just happened, in a word, and what to do with the real pieces.

    `prompt` is what the game needs next; its `total` is an aside, such as whose card follows. A card that
    `waits` holds stand-ins back until somebody says that it is done, and `waits_for` names what.
    """

    outcome: str = ""
    steps: tuple[Instruction, ...] = ()
    prompt: Instruction | None = None
    waits: bool = False
    waits_for: str = ""


class SpokenLine(NamedTuple):
    """What the voice says, no sooner than `delay` after the beats start.

    `sentence` has the fields {name} and {other}, which stand for `seats`.
    """

    delay: float
    sentence: str
    seats: tuple[int, ...] = ()
    ends_turn: bool = False


class ButtonView(NamedTuple):
    """The labels of a seat's press and hold, which are empty if they do nothing, and their moves."""

    press: str = ""
    hold: str = ""
    press_move: Move | None = None
    hold_move: Move | None = None
    not_before: float = 0.0
    aims: bool = False


class AimView(NamedTuple):
    """A held button’s highlight, `at` one of so many `stops`, from 0. Past the last, there is no `move`.

    `number` is new at each step. `word` is for the voice, `text` is the sentence, and `beat` has the cue,
    with the seat and then any target. `offer` is the move's, if it is among this viewer's.
    """

    number: int
    seat: int
    at: int
    stops: int
    move: Move | None
    word: str
    text: str
    art: str
    beat: Beat
    offer: Offer | None


class CorrectionView(NamedTuple):
    """A control of Match the table, and why each of its refused steps is refused."""

    control: Control
    whys: Mapping[str, str]


class SeatCorrections(NamedTuple):
    controls: tuple[CorrectionView, ...]
    why_not_leave: str


class ChangeView(NamedTuple):
    """The last change of an earlier move: how many later moves it `dropped`, and whether undo is at it."""

    dropped: int
    undoable: bool


class LessonView(NamedTuple):
    """What the coach says: a remark that the learner is `reading`, or a task. It is empty while others play.

    `progress` runs from 0 to 1. A remark `shows` parts of the board, and a task may have `suggested` moves.
    """

    progress: float
    text: str = ""
    art: tuple[str, ...] = ()
    shows: tuple[str, ...] = ()
    suggested: tuple[Move, ...] = ()
    reading: bool = False
    over: bool = False


class ResultView(NamedTuple):
    """How a finished game went, and who would start a rematch."""

    story: Story | None
    starter: str


class GameView(NamedTuple):
    """A game as one viewer may see it. `key` says which game, and `board` is that game's own data.

    `setup` has the full names, and `names` those that the sentences use. `told` is what has just happened,
    starting with the move, and `picture` is the position in lines that read well aloud. `undo` and `redo`
    name their moves, and are empty if there are none. `beats` start at `since` and are over at `ends`.
    `corrections` is filled while the game is paused, and `result` once it is over.
    """

    key: str
    id: str | None
    purpose: Purpose
    cause: Cause
    revision: int
    turn_id: int
    setup: Setup
    names: Names
    seats: tuple[Seat, ...]
    seats_in: tuple[int, ...]
    stand_ins: tuple[int, ...]
    moves: int
    moves_with_undone: int
    last_move: Move | None
    elapsed: float
    turn: int | None
    winners: tuple[int, ...]
    headline: str
    told: tuple[str, ...]
    picture: tuple[str, ...]
    board: Any
    offers: tuple[Offer, ...]
    buttons: Mapping[int, ButtonView]
    aim: AimView | None
    card: InstructionCard
    change: ChangeView | None
    undo: str
    redo: str
    beats: tuple[Beat, ...]
    since: float
    ends: float
    glow: Glow
    spoken: tuple[SpokenLine, ...]
    hints: bool
    waiting: bool
    seconds_left: int | None
    corrections: Mapping[int, SeatCorrections]
    lesson: LessonView | None
    result: ResultView | None

    def seat_of(self, button: int) -> int | None:
        """A learner may sit anywhere, so every button is theirs."""
        if self.lesson is not None:
            return LEARNER
        return next((seat for seat, who in enumerate(self.seats, 1) if who.button == button), None)


class PlaceView(NamedTuple):
    """A place round the table. While it is free, `name` is empty and `seat` is a newcomer's look."""

    number: int
    seat: Seat
    name: str
    named: bool


class LobbyView(NamedTuple):
    """The game that is about to start. `setup` and `seats` are of those who have joined, clockwise.

    `places` has as many as the game has seats. `next_place` is where a saved player would sit, and
    `why_first` says why `setup.first` starts. `last_time` names the last game's players, unless they are
    those who have joined. `box_unchecked` is true until the questions about the box have had their turn,
    and `box_asked` once they have been put on the way to this start.
    """

    key: str
    places: tuple[PlaceView, ...]
    setup: Setup
    seats: tuple[Seat, ...]
    house_rules: Mapping[str, Value]
    hints: bool
    next_place: int | None
    why_first: str
    why_full: str
    why_no_stand_in: str
    why_not_start: str
    last_time: tuple[str, ...]
    box_unchecked: bool
    box_asked: bool

    def place(self, number: int) -> PlaceView | None:
        return next((place for place in self.places if place.number == number), None)

    def place_of(self, player_id: str) -> int | None:
        return next((place.number for place in self.places if place.seat.player == player_id), None)


class View(NamedTuple):
    """All that a client is told. While people join a rematch, `game` is the finished one."""

    mode: Mode
    settings: Settings
    unsaved: bool
    game: GameView | None
    lobby: LobbyView | None


def as_json(value: object) -> Any:
    """Turns a view, or any piece of one, into dictionaries, lists and scalars.

    >>> as_json((Move(1, "fire", (2,)), Mode.HOME, Viewer().seat, frozenset("ba")))
    ['1 fire 2', 'home', None, ['a', 'b']]
    """
    match value:
        case None | str() | int() | float():
            return value
        case Move():
            return str(value)
        case Enum():
            return value.name.lower()
        case Beat(event, seconds, cue, seats):
            happened = None if event is None else {"type": type(event).__name__, **as_json(event)}
            return {"event": happened, "seconds": seconds, "cue": cue and cue.name, "seats": list(seats)}
        case Mapping():
            return {str(key): as_json(item) for key, item in value.items()}
        case tuple() if fields := getattr(value, "_fields", None):
            return dict(zip(fields, map(as_json, value), strict=True))
        case tuple() | list():
            return [as_json(item) for item in value]
        case frozenset():
            return sorted(as_json(item) for item in value)
    raise TypeError(f"a view cannot hold {type(value).__name__}")
