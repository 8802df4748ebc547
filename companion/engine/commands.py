"""All that a client can ask of the engine, and what it can be answered."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.core.house_rules import Value
from companion.core.move import Move
from companion.core.setup import Setup
from companion.engine.view.model import Viewer
from companion.storage.model import HUMAN, Seat
from companion.storage.players import SavedPlayer


class Refusal(NamedTuple):
    """Why a command changed nothing. `sounded` is true of a press whose light has already said no."""

    kind: Literal["unreadable", "not-yours", "taken", "paused", "stale", "illegal"]
    why: str
    seat: int | None = None
    sounded: bool = False


class Hint(NamedTuple):
    """The strong stand-in's move, with a sentence that names it and says why."""

    move: Move
    text: str


# In play. A `revision` is that of the view which the command was aimed at.


class Play(NamedTuple):
    move: Move
    revision: int
    by_button: bool = False
    by_stand_in: bool = False
    by_phone: bool = False


class Press(NamedTuple):
    """A press of a seat's button. A second quick one means whatever follows from the first."""

    seat: int
    revision: int


class StrayPress(NamedTuple):
    """A press that meant nothing as it went down. The engine only says why."""

    seat: int


class StartAim(NamedTuple):
    """A seat's button has been held, so its highlight starts to step."""

    seat: int
    revision: int


class ClearDraft(NamedTuple):
    revision: int


class ClearCard(NamedTuple):
    """Says that the real pieces are as the instruction card asked.

    One position can have two waits in a row, so `waits_for` names the one that was seen.
    """

    revision: int
    waits_for: str = ""


class Seal(NamedTuple):
    """Names a person's face-down move, which the table plays when it is due."""

    move: Move
    revision: int


class NoteToken(NamedTuple):
    seat: int
    token: str
    value: int


class ForgetSecrets(NamedTuple):
    """Drops a seat's seals and tokens' values."""

    seat: int


class Undo(NamedTuple):
    """Takes the last move back. With a `seat`, it takes back only that seat's own move."""

    revision: int
    seat: int | None = None


class Redo(NamedTuple):
    revision: int


class Rewind(NamedTuple):
    """Goes to the position after that many moves, back or forward."""

    moves: int
    revision: int


class ChangeMove(NamedTuple):
    """Puts `move` in place of the move of that number, or with None takes it out. Undo takes it back."""

    number: int
    move: Move | None
    revision: int


class Correct(NamedTuple):
    """Steps a control of Match the table. It names no move, since the screen may be several taps behind."""

    seat: int
    control: str
    step: str


class GoOn(NamedTuple):
    """Lets a stand-in play after an undo has stopped it."""


class HandOver(NamedTuple):
    seat: int
    controller: str


class NameSeat(NamedTuple):
    seat: int
    player: SavedPlayer


class OfferHints(NamedTuple):
    offered: bool


class AskHint(NamedTuple):
    """Asks for a good move. Its answer is a `Hint`."""

    revision: int


class ReadLog(NamedTuple):
    """Asks for the `LogLine`s with those numbers."""

    numbers: range
    viewer: Viewer


class ReadAlternatives(NamedTuple):
    """Its answer is the `Alternative`s to the move of that number."""

    number: int
    viewer: Viewer


class Rematch(NamedTuple):
    revision: int


class ChangeSeats(NamedTuple):
    """Opens joining with the finished game's players already seated."""

    revision: int


GameCommand = (
    Play
    | Press
    | StrayPress
    | StartAim
    | ClearDraft
    | ClearCard
    | Seal
    | NoteToken
    | ForgetSecrets
    | Undo
    | Redo
    | Rewind
    | ChangeMove
    | Correct
    | GoOn
    | HandOver
    | NameSeat
    | OfferHints
    | AskHint
    | ReadLog
    | ReadAlternatives
    | Rematch
    | ChangeSeats
)

# During an aim, which may outlast its game. A `moment` is by the engine's clock.


class SeeStop(NamedTuple):
    """Says from when people could see the stop of that number. Until then it cannot be played."""

    number: int
    moment: float


class EndAim(NamedTuple):
    """The button was let go at `moment`. With None it was lost, and makes no move."""

    seat: int
    moment: float | None


AimCommand = SeeStop | EndAim

# While joining. A place is numbered clockwise from 1.


class Join(NamedTuple):
    """Seats a saved player, or else a nameless person or a stand-in, in place of whoever sits there.

    With no `place` it is that of whoever has waited longest for a name, or else the first free one.
    """

    place: int | None
    player: SavedPlayer | None = None
    controller: str = HUMAN


class Leave(NamedTuple):
    place: int


class PressToJoin(NamedTuple):
    """Joins at that button's place, or leaves it."""

    button: int


class JoinAsLastTime(NamedTuple):
    """Seats the last game's players as they sat, in place of whoever has joined."""


class PassTheStart(NamedTuple):
    """Lets the next player clockwise start."""


class ChangeHouseRules(NamedTuple):
    rules: Mapping[str, Value]


class PlanHints(NamedTuple):
    offered: bool


class Start(NamedTuple):
    """Starts the game that people have joined. What is in the box is not asked after that."""


class AskAboutBox(NamedTuple):
    """Has the screen put the questions about the box, on the way to the start."""


class CloseLobby(NamedTuple):
    """Gives up joining."""


LobbyCommand = (
    Join
    | Leave
    | PressToJoin
    | JoinAsLastTime
    | PassTheStart
    | ChangeHouseRules
    | PlanHints
    | Start
    | AskAboutBox
    | CloseLobby
)

# At any time.


class OpenLobby(NamedTuple):
    game: str


class NewGame(NamedTuple):
    """Starts a game with no joining. Its moves must be legal."""

    setup: Setup
    seats: tuple[Seat, ...] | None = None
    moves: tuple[Move, ...] = ()


class Resume(NamedTuple):
    """Opens a stored game, by default the one that was left unfinished."""

    game_id: str | None = None


class PutAside(NamedTuple):
    """Clears the table. The game can be resumed, unless it is abandoned to the history."""

    abandon: bool = False


class DeleteGame(NamedTuple):
    game_id: str


class StartLesson(NamedTuple):
    game: str


class StartDemo(NamedTuple):
    """Has stand-ins play these games in turn, and then either start again or clear the table."""

    games: tuple[str, ...]
    repeat: bool


class Pause(NamedTuple):
    """While a game is paused, only corrections and the log change it."""

    paused: bool


class ChangeSettings(NamedTuple):
    changes: Mapping[str, object]


class OrderButtons(NamedTuple):
    """Takes these buttons to lie clockwise round the table."""

    pressed: tuple[int, ...]


TableCommand = (
    OpenLobby
    | NewGame
    | Resume
    | PutAside
    | DeleteGame
    | StartLesson
    | StartDemo
    | Pause
    | ChangeSettings
    | OrderButtons
)
Command = GameCommand | AimCommand | LobbyCommand | TableCommand
