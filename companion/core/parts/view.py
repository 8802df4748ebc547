"""A game's `view` and `pieces` parts: all that the table shows, as plain data."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.parts.cues import STOP_PLAIN, Beat, Cue
from companion.core.rules import Move, Position, State
from companion.core.setup import Names


class Stop(NamedTuple):
    """An offer's place in the round of a player's button.

    Stops go by `rank`, the useless ones last. `word` is for the voice, and `cue` plays `rise` semitones up.
    `title` is shown large in place of the offer's label, where that would not do alone.
    """

    rank: int
    word: str
    cue: Cue = STOP_PLAIN
    rise: int = 0
    title: str = ""


class Offer(NamedTuple):
    """Something that a player may choose: a key on the tray or a phone, a button's stop, a handset's key.

    `id` is the same in every language. `detail` forecasts the move, or says in brief what is in its way.
    `why` is the reason that it is refused, and is filled in for the game. A `muted` offer is legal but
    useless. With `choices` it leads to a second `question`; with `takes_number` the move lacks its number.
    A game's offer with no `move` takes up its `draft`, a move in the making, which is never saved.
    """

    id: str
    move: Move | None
    label: str
    detail: str = ""
    art: str = ""
    help: str = ""
    target: int | None = None
    muted: bool = False
    why: str = ""
    choices: tuple["Offer", ...] = ()
    takes_number: bool = False
    question: str = ""
    stop: Stop | None = None
    button_only: bool = False
    colour_key: int = 0
    draft: object = None
    chosen: bool = False


class Wait(NamedTuple):
    """Something slow or secret that the table waits for, until an input says that it is done.

    `label` is on the tray's one wide key. With a `seat`, that player is lit, and only their button says so.
    """

    label: str
    seat: int | None = None


class Scene(NamedTuple, Generic[State]):
    """All that a game is told when it draws. The position holds nothing that its viewer may not know.

    `seat` is None for a screen that everyone shares. The position reaches back to before the last move that
    was not the table's own. `phones` has the seats whose phone is connected, and `handset` says that this
    seat's button has colour keys.
    """

    position: Position[State]
    names: Names
    seat: int | None = None
    draft: object = None
    stand_ins: tuple[int, ...] = ()
    phones: tuple[int, ...] = ()
    wait: Wait | None = None
    handset: bool = False
    memory_aid: bool = False
    count_on_screen: bool = False


class Count(NamedTuple):
    """What a button does while it counts: a press takes up `draft` with its `beats`, a hold plays `move`.

    `label` names that move. Nothing counts before the monotonic second `not_before`.
    """

    draft: object
    beats: tuple[Beat, ...] = ()
    move: Move | None = None
    label: str = ""
    not_before: float = 0.0


class Views(Protocol[State]):
    def offers(self, scene: Scene[State], /) -> tuple[Offer, ...]:
        """Lists the seat's offers, or on a shared screen those of whoever may act, refused ones included."""

    def board(self, scene: Scene[State], /) -> object:
        """Gives what the board shows, as named tuples of plain values."""

    def acting(self, scene: Scene[State], /) -> int | None:
        """Gives the seat that must act at the table. It is the rules' turn, where they have one."""

    def starts_highlighted(self, state: State, /) -> bool:
        """Says whether that seat's first stop is highlighted before any press."""

    def stop_words(self) -> Iterable[str]:
        """Lists every word that a stop can have, so that each is spoken ahead."""

    def count(self, state: State, seat: int, draft: object, now: float, /) -> Count | None:
        """Gives what the seat's button does while it counts, or None where it has stops as usual."""


def views_of(game: Game) -> Views[Any] | None:
    return cast("Views[Any] | None", game.optional_module("view"))


def final_offers(offers: Iterable[Offer]) -> Iterator[Offer]:
    """Yields the offers that can be played, with each second question replaced by its choices."""
    for offer in offers:
        yield from final_offers(offer.choices) if offer.choices else (offer,)


Spot = tuple[int, str]
"""A seat, or 0 for the middle of the table, and what is kept there: (2, "gold")."""

Layout = Mapping[Spot, int | str]
"""What should be at each spot that is in use."""


class Instruction(NamedTuple):
    """One line of the card: "Bo plunders Cy!" (`lead`) "Cy: hand 2 gold to Bo" (`text`) "Cy 3 · Bo 22".

    `text` is for the hands of `seats`, or with none for anybody's. `art` pictures the `total`, and `sets`
    has all that obeying the line leaves at each spot.
    """

    text: str
    total: str = ""
    art: str = ""
    seats: tuple[int, ...] = ()
    lead: str = ""
    sets: Layout = MappingProxyType({})


class Stepper(NamedTuple):
    """A value with the moves that step it. The rules judge each move, so none is left out here.

    `leaps` step down and up by `leap` at a time.
    """

    id: str
    label: str
    icon: str
    value: str
    down: Move
    up: Move
    leaps: tuple[Move, Move] | None = None
    leap: int = 0

    @property
    def moves(self) -> dict[str, Move]:
        leap_down, leap_up = self.leaps or (self.down, self.up)
        return {"leap_down": leap_down, "down": self.down, "up": self.up, "leap_up": leap_up}


class Switch(NamedTuple):
    """Something that is so or not, and the move that a tap makes."""

    id: str
    label: str
    icon: str
    on: bool
    move: Move

    @property
    def moves(self) -> dict[str, Move]:
        return {"flip": self.move}


Control = Stepper | Switch


class Remedy(NamedTuple):
    """The corrections after which a refused move would stand, and the key for them: "It is in my hand"."""

    label: str
    moves: tuple[Move, ...]


class Pieces(Protocol[State]):
    def layout(self, state: State, count_on_screen: bool, /) -> Layout: ...

    def steps(self, scene: Scene[State], /) -> list[Instruction]:
        """Words the last move, which is no correction: who did what, each change, and its total."""

    def totals(self, spots: Collection[Spot], scene: Scene[State], /) -> list[Instruction]:
        """Words what should be at those spots, and no change: "Cy should have 5 gold"."""

    def ends_turn(self, position: Position[State], /) -> bool:
        """Says whether the last move ended a whole turn or round."""

    def baseline(self, position: Position[State], seat: int, /) -> Position[State]:
        """Finds the earlier position against which a seat's numbers show what has changed."""

    def prompt(self, scene: Scene[State], /) -> Instruction | None:
        """Says what the game needs people to do next. Its `total` is an aside."""

    def wait(self, scene: Scene[State], /) -> Wait | None:
        """Gives what the table waits for here. One with no seat only ever holds a stand-in back."""

    def set_up_again(self, scene: Scene[State], /) -> str:
        """Gives the one line for a rematch."""

    def controls(self, state: State, seat: int, names: Names, /) -> list[Control]:
        """Lists a seat's controls, then those of the whole table. `leave` is the same for every game."""

    def remedy(self, state: State, refused: Move, /) -> Remedy | None:
        """Gives a way on, where an earlier wrong entry could be why the move is refused."""


def pieces_of(game: Game) -> Pieces[Any] | None:
    return cast("Pieces[Any] | None", game.optional_module("pieces"))
