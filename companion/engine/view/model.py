"""The shapes of a view. All of it is plain data, already worded, that `as_json` can write."""

from collections.abc import Mapping
from enum import Enum
from types import NoneType
from typing import Any, NamedTuple

from companion.core.parts.cues import Beat, Glow
from companion.core.parts.guide import Coaching, Story
from companion.core.parts.view import Control, Instruction, Offer, Spot
from companion.core.rules import Move
from companion.core.setup import Names, Setup, Value
from companion.engine.state import Cause as Cause
from companion.engine.state import Mode as Mode
from companion.engine.state import Purpose as Purpose
from companion.engine.state import State as State
from companion.storage.model import Seat, Settings


class Viewer(NamedTuple):
    """Who a view is for: the table itself, or with a `phone` that key. No `language` means the table's.

    Only an `aided` viewer gets the memory aid, and only one that `speaks` gets the lines to say.
    """

    phone: str | None = None
    language: str | None = None
    aided: bool = False
    speaks: bool = False


TOUCHSCREEN = Viewer(aided=True, speaks=True)


class Card(NamedTuple):
    """The instruction card. Its lines are safe to read in this order.

    `notice` is the one line of an opening, which may come with the `set_up` picture's key. `steps` tell the
    moves of the running turn. `totals` follow an undo, a changed move or a correction, which `heading`
    names while it is the latest thing, and `rings` has their spots. `prompt` is what the game needs next.
    """

    notice: str = ""
    set_up: bool = False
    steps: tuple[Instruction, ...] = ()
    heading: str = ""
    totals: tuple[Instruction, ...] = ()
    rings: tuple[Spot, ...] = ()
    prompt: Instruction | None = None


class SpokenLine(NamedTuple):
    """What the voice says, no sooner than `delay` after the beats start.

    `sentence` has the fields {name} and {other}, which stand for `seats`.
    """

    delay: float
    sentence: str
    seats: tuple[int, ...] = ()
    ends_turn: bool = False


class Highlight(NamedTuple):
    """The stop that a seat's hold would play, `at` one of so many `stops`, from 0.

    `title` is to be shown large, and `word` spoken. `beat` has the cue, with the seat and then any target.
    `key` is the id of the tray's offer that it is, or is a choice of.
    """

    seat: int
    at: int
    stops: int
    offer: Offer
    key: str
    title: str
    word: str
    beat: Beat


class ClockView(NamedTuple):
    """The time that a seat has: `left` of `seconds` at the second `runs_from`, or stopped if that is None.

    A `strict` clock makes a move when it runs out. The turn clock only counts its last seconds aloud.
    """

    seat: int
    seconds: float
    left: float
    runs_from: float | None
    strict: bool

    def left_at(self, second: float) -> float:
        return (
            self.left if self.runs_from is None else max(0.0, self.left - max(0.0, second - self.runs_from))
        )


class CorrectionView(NamedTuple):
    """A control of Match the table, and why each of its refused steps is refused."""

    control: Control
    whys: Mapping[str, str]


class SeatCorrections(NamedTuple):
    controls: tuple[CorrectionView, ...]
    why_not_leave: str


class ArrivalView(NamedTuple):
    """Who could come in: those who have `left`, or a newcomer unless the table is full.

    With a `why_not_now`, they get a seat in the rematch instead, as those who are `waiting` have.
    """

    left: tuple[int, ...]
    why_full: str
    why_not_now: str
    waiting: tuple[str, ...]


class ChangeView(NamedTuple):
    """The last change of an earlier move: how many later moves it `dropped`, and whether undo is at it."""

    dropped: int
    undoable: bool


class LessonView(NamedTuple):
    """What the coach says. `progress` runs from 0 to 1."""

    progress: float
    coaching: Coaching
    over: bool


class ResultView(NamedTuple):
    """How a finished game went, and who would start a rematch. A stored game has its link to `bg_stats`."""

    story: Story | None
    starter: str
    bg_stats: str = ""


class GameView(NamedTuple):
    """A game as a whole table may see it. `key` says which game, and `board` is that game's own data.

    `setup` has the full names, and `names` those that the sentences use. `acting` is the seat whose input
    counts. `told` is what has just happened, and `picture` the position in lines that read well aloud.

    While there is a `wait`, it is the tray's one key. `highlights` has the latest first, and `counts` names
    what a counting seat's hold would play. `changes` is by seat: how each number differs since their last
    turn. `undo` and `redo` name their moves, and are empty if there are none.

    `beats` start at `since` and are over at `ends`, and buttons do nothing while `locked`. `corrections`
    and `arrival` are filled while the game is paused, and `result` once it is over.
    """

    key: str
    title: str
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
    acting: int | None
    winners: tuple[int, ...]
    headline: str
    told: tuple[str, ...]
    picture: tuple[str, ...]
    board: Any
    offers: tuple[Offer, ...]
    wait: Offer | None
    highlights: tuple[Highlight, ...]
    counts: Mapping[int, str]
    card: Card
    changes: Mapping[int, Mapping[str, int]]
    change: ChangeView | None
    undo: str
    redo: str
    beats: tuple[Beat, ...]
    since: float
    ends: float
    locked: tuple[float, float]
    glow: Glow
    spoken: tuple[SpokenLine, ...]
    hints: bool
    clock: ClockView | None
    corrections: Mapping[int, SeatCorrections]
    arrival: ArrivalView | None
    lesson: LessonView | None
    result: ResultView | None


class PlaceView(NamedTuple):
    """A place round the table. While it is free, `name` is empty and `seat` is a newcomer's look."""

    number: int
    seat: Seat
    name: str
    named: bool


class LobbyView(NamedTuple):
    """The game that is about to start. `setup` and `seats` are of those who have joined, clockwise.

    `places` has as many as the game has seats. `next_place` is where a saved player would sit, and
    `why_first` says why `setup.first` starts. `last_time` names the last game's players, unless they have
    all joined. `box_asked` is true while Start waits for the questions about the box to be answered.
    """

    key: str
    title: str
    places: tuple[PlaceView, ...]
    setup: Setup
    seats: tuple[Seat, ...]
    house_rules: Mapping[str, Value]
    hints: bool
    next_place: int | None
    why_first: str
    why_full: str
    why_no_stand_in: str
    why_no_hints: str
    why_not_start: str
    last_time: tuple[str, ...]
    box_asked: bool

    def place(self, number: int) -> PlaceView | None:
        return next((place for place in self.places if place.number == number), None)

    def place_of(self, player_id: str) -> int | None:
        return next((place.number for place in self.places if place.seat.player == player_id), None)


class PhoneSeat(NamedTuple):
    """A person's seat, or while joining their place. A phone may have `held` it, and may be `here`."""

    number: int
    name: str
    seat: Seat
    held: bool
    here: bool


class QuestionView(NamedTuple):
    """A question for the table, with the labels of its two answers, and how it stands."""

    id: str
    kind: str
    text: str
    yes: str
    no: str
    verdict: str


class OwnView(NamedTuple):
    """What only one phone is shown. With no `seat` it watches, and while people join it may have a `place`.

    `position` is that of the phones' protocol. The table is waiting for this seat if it is `urgent`. `steps`
    is what its person must do with the real pieces. `offers` are its keys, `tokens` note values, `repairs`
    change what it has entered in secret, and all are sent back by `Choose`. `leaving` warns of what giving
    up the seat would lose. `question` is the last that this phone has put to the table. A key that is
    `claimed` stands for a person, who may not be in this game.
    """

    claimed: bool
    seat: int | None
    place: int | None
    position: Mapping[str, Any] | None
    question: QuestionView | None
    title: str = ""
    urgent: bool = False
    steps: tuple[Instruction, ...] = ()
    offers: tuple[Offer, ...] = ()
    tokens: tuple[Offer, ...] = ()
    repairs: tuple[Offer, ...] = ()
    undo: Offer | None = None
    leaving: str = ""


class View(NamedTuple):
    """All that a client is told. While people join a rematch, `game` is the finished one.

    `notice` is news of the last command alone. `live_buttons` are those whose press means something. Only
    the table gets `question`, and only a phone `own`. Phones that speak one language share the very same
    `game`, `lobby` and `phones`.
    """

    mode: Mode
    settings: Settings
    saved: bool
    revision: int
    game: GameView | None
    lobby: LobbyView | None
    phones: tuple[PhoneSeat, ...]
    notice: str
    live_buttons: frozenset[int]
    handsets: tuple[int, ...]
    question: QuestionView | None
    own: OwnView | None = None


_SCALARS = (str, int, float, NoneType)


def as_json(value: object) -> Any:
    """Turns a view, or any piece of one, into dictionaries, lists and scalars.

    >>> as_json((Move(1, "fire", (2,)), Mode.HOME, Viewer().phone, frozenset("ba")))
    ['1 fire 2', 'home', None, ['a', 'b']]
    """
    match value:
        case Move():
            return str(value)
        case Beat(event, seconds, cue, seats):
            happened = None if event is None else {"type": type(event).__name__, **as_json(event)}
            return {"event": happened, "seconds": seconds, "cue": cue and cue.name, "seats": list(seats)}
        case tuple() | list():
            items = [item if isinstance(item, _SCALARS) else as_json(item) for item in value]
            fields = getattr(value, "_fields", None)
            return items if fields is None else dict(zip(fields, items, strict=True))
        case _ if isinstance(value, _SCALARS):
            return value
        case Enum():
            return value.name.lower()
        case Mapping():
            return {str(key): as_json(item) for key, item in value.items()}
        case frozenset():
            return sorted(as_json(item) for item in value)
    raise TypeError(f"a view cannot hold {type(value).__name__}")
