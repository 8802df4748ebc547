"""What is kept, as the rest of the program sees it: games, players and settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Final, NamedTuple

from companion.core.rules import Move
from companion.core.setup import Setup

HUMAN = "human"
LOOKS = 6
"""How many colours there are for players, and how many shapes."""


class Seat(NamedTuple):
    """Who sits there. `controller` is `HUMAN` or a stand-in's level; `player` is a saved player's id.

    `guest` is a random id by which a person with no name is known from one game to the next.
    """

    colour: int
    shape: int
    button: int | None = None
    controller: str = HUMAN
    player: str | None = None
    guest: str = ""


class PlayedMove(NamedTuple):
    move: Move
    by_stand_in: bool = False


class Progress(NamedTuple):
    """`cursor` counts the moves in force: those after it are undone. `elapsed` is seconds of play."""

    cursor: int = 0
    elapsed: float = 0.0
    winners: tuple[int, ...] = ()


class SavedGame(NamedTuple):
    """`notes` is what the table remembers besides the moves: sealed cards, hints, and changes to undo."""

    id: str
    setup: Setup
    seats: tuple[Seat, ...]
    entries: tuple[PlayedMove, ...]
    progress: Progress
    notes: Mapping[str, str]


class SavedPlayer(NamedTuple):
    id: str
    name: str
    colour: int
    shape: int


class Unchanged(Enum):
    """The type of `UNCHANGED`, for a field in which None has a meaning of its own."""

    UNCHANGED = "unchanged"


UNCHANGED: Final = Unchanged.UNCHANGED


@dataclass(frozen=True)
class Changes:
    """All that one command writes.

    `game` is stored whole. `current` is the id of the game on the table, and `abandoned` and `deleted`
    are ids too. `players` are new saved players. A `private` value of None removes it.
    """

    game: SavedGame | None = None
    current: str | Unchanged | None = UNCHANGED
    abandoned: str | None = None
    deleted: str | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    players: tuple[SavedPlayer, ...] = ()
    private: Mapping[str, str | None] = field(default_factory=dict)


def with_notes(notes: Mapping[str, str], changes: Mapping[str, str | None]) -> dict[str, str]:
    """A change to None removes that note."""
    return {key: text for key, text in {**notes, **changes}.items() if text is not None}


def plain_seats(count: int) -> tuple[Seat, ...]:
    """People with the usual looks, seat n on button n."""
    return tuple(Seat(index % LOOKS, index % LOOKS, index + 1) for index in range(count))


def seats_with(count: int, stand_ins: Mapping[int, str]) -> tuple[Seat, ...]:
    """Gives `plain_seats`, with a stand-in of the given level in some."""
    return tuple(
        seat._replace(button=None, controller=stand_ins[number]) if number in stand_ins else seat
        for number, seat in enumerate(plain_seats(count), 1)
    )


PACES = {"usual": 1.0, "easy": 1.5, "slow": 2.2}


class Settings(NamedTuple):
    """The volume and brightnesses are percentages, and `turn_clock` is seconds, or 0 for none.

    `button_order` is the buttons clockwise round the table. A `rotation` of -1 turns to landscape.
    `count_on` is `table` or `screen`, as the flag has it.
    `voice` is `off`, `highlights` or `steps`. An empty `sound_card` means the best one.
    """

    language: str = "en"
    light_brightness: int = 100
    screen_brightness: int = 100
    mute: bool = False
    quiet: bool = False
    volume: int = 80
    sound_card: str = ""
    voice: str = "highlights"
    pace: str = "usual"
    reduced_motion: bool = False
    no_flashing: bool = False
    table_flat: bool = False
    memory_aid: bool = False
    turn_clock: int = 0
    count_on: str = "table"
    rotation: int = -1
    button_order: tuple[int, ...] = (1, 2, 3, 4, 5, 6)

    @property
    def slowness(self) -> float:
        return PACES.get(self.pace, 1.0)


def read_settings(stored: Mapping[str, Any]) -> Settings:
    """A stored value of the wrong kind counts as not chosen."""
    chosen: dict[str, Any] = {}
    for key, default in Settings._field_defaults.items():
        value = stored.get(key)
        if isinstance(value, list):
            value = tuple(value)
        if type(value) is type(default):
            chosen[key] = value
    return Settings(**chosen)
