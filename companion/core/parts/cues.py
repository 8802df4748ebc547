"""A game's `cues` part: a move as a script for the screen, lights, buzzer and voice.

A track is a list of (seconds, value): hertz for the tune, a level from 0 to 255 for a light, and 0 after
its end. No light rises twice within a third of a second, so nothing flashes more than three times a second.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.language import N_
from companion.core.rules import Event, Position, State
from hardware.panel import FULL

Track = tuple[tuple[float, int], ...]

ORDINARY, ATTACK, COUNTDOWN, CLIMAX = range(4)
"""The ranks. A cue cuts short those of the same or a lower rank."""


class CuePattern(NamedTuple):
    """A cue's notes and lights.

    `first` and `second` light a beat's first and second seat, and `others` the rest.
    """

    rank: int
    tune: Track
    first: Track
    second: Track = ()
    others: Track = ()


def notes(each: float, *hertz: int) -> Track:
    return tuple((each, pitch) for pitch in hertz)


def slide(seconds: float, start: int, end: int, steps: int = 8) -> Track:
    return tuple(
        (seconds / steps, round(start + (end - start) * step / (steps - 1))) for step in range(steps)
    )


class Cue(NamedTuple):
    """One kind of moment, with its sound and light. `name` never changes, and `title` is for `_`."""

    name: str
    title: str
    pattern: CuePattern
    locks_buttons: bool = False


CLICK = Cue("click", N_("click"), CuePattern(ORDINARY, ((0.02, 2400),), ((0.12, 110),)))
REFUSAL = Cue("refusal", N_("refusal"), CuePattern(ORDINARY, ((0.12, 165),), ((0.2, 50),)))
TICK = Cue("tick", N_("countdown"), CuePattern(COUNTDOWN, ((0.09, 0),), ((0.16, FULL),)))
_FANFARE = (
    *notes(0.12, 523, 659, 784),
    (0.3, 1047),
    (0.06, 0),
    (0.14, 784),
    (0.04, 0),
    (0.16, 1047),
    (0.7, 1319),
)
WIN = Cue("win", N_("win"), CuePattern(CLIMAX, _FANFARE, ((2.0, FULL),)))
SHARED_CUES = (CLICK, REFUSAL, TICK, WIN)


def stop_cue(name: str, title: str, tune: Track, target: Track = ((0.7, FULL),)) -> Cue:
    """Makes the cue of a button's stop: a click, then its tune. The target's light repeats meanwhile."""
    return Cue(
        f"stop-{name}", title, CuePattern(ATTACK, ((0.02, 2400), (0.02, 0), *tune), ((0.7, FULL),), target)
    )


# Whatever goes left falls, and whatever goes right rises, as on a keyboard.
STOP_PLAIN = stop_cue("plain", N_("next choice"), notes(0.06, 880))
STOP_LEFT = stop_cue("left", N_("to the left"), notes(0.07, 1319, 988))
STOP_RIGHT = stop_cue("right", N_("to the right"), notes(0.07, 1568, 2093))
STOP_UNDO = stop_cue("undo", N_("undo"), notes(0.2, 220))


class Beat(NamedTuple):
    """One moment of a move. Its cue is cut or padded to `seconds`; `left` is the count after a tick.

    `effect` names what the speaker plays for a beat that has no cue. `rise` lifts the tune by semitones.
    """

    event: Event
    seconds: float
    cue: Cue | None = None
    seats: tuple[int, ...] = ()
    left: int = 0
    effect: str = ""
    rise: int = 0


class Glow(NamedTuple):
    """The standing lights, and the fuse that ticks meanwhile.

    `urgency` runs from 0, a slow heartbeat, to 1. `fuse` runs from 0, silence, to 1, the quickest tick.
    """

    steady: tuple[int, ...] = ()
    heartbeat: int | None = None
    urgency: float = 0.0
    fuse: float = 0.0


TAKES_TURN = "{name}."
WINS = N_("{name} wins!")
LEAVES = N_("{name} leaves the game.")


class CallKind(Enum):
    HIGHLIGHT = auto()
    STEP = auto()  # said only when every step is
    TURN = auto()  # a highlight that ends a turn, so that the next move outdates all that is unsaid


class Call(NamedTuple):
    """One line, to be said once the screen has shown `event`, or the whole move if that is None.

    `sentence` is translated. It still has the fields {name} and {other}, which stand for `seats`.
    """

    event: Event
    kind: CallKind
    sentence: str
    seats: tuple[int, ...] = ()


class Cues(Protocol[State]):
    @property
    def CUES(self) -> tuple[Cue, ...]:  # noqa: N802
        """Gives the game's own cues. It may use the shared ones too."""

    def beats(self, position: Position[State], draft: object, /) -> tuple[Beat, ...]:
        """Gives the beats of the last move at the usual pace.

        The position is as everybody may know it. `draft` is what the buttons had already played of it.
        """

    def glow(self, state: State, draft: object, acting: int | None, /) -> Glow:
        """Gives the standing lights. `acting` is the seat whose input counts, which is the one to light."""

    def calls(self, position: Position[State], screen_counts: bool, /) -> list[Call]:
        """Gives the calls of the last move or the start. With `screen_counts`, none moves a counter."""

    def sentences(self) -> Iterable[str]:
        """Lists every sentence that a call can have, so that each is spoken ahead."""


def cues_of(game: Game) -> Cues[Any] | None:
    return cast("Cues[Any] | None", game.optional_module("cues"))


def every_cue(games: Iterable[Game]) -> list[Cue]:
    return [*SHARED_CUES, *(cue for game in games if (cues := cues_of(game)) for cue in cues.CUES)]


def fill(sentence: str, **fields: object) -> str:
    """Fills every field but the players’.

    >>> fill("{name}, take {gold} gold.", gold=2)
    '{name}, take 2 gold.'
    """
    return sentence.format(name="{name}", other="{other}", **fields)
