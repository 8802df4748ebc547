"""A game's `cues` part: a move as a script that the screen, the lights and the buzzer all follow."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.language import N_
from companion.core.move import Event
from companion.core.parts.scores import CLIMAX, COUNTDOWN, ORDINARY, Score, notes
from companion.core.position import Position
from companion.core.rules import State
from hardware.panel import FULL


class Cue(NamedTuple):
    """One kind of moment, with its sound and light. `name` never changes, and `title` is for `_`."""

    name: str
    title: str
    score: Score
    locks_buttons: bool = False


CLICK = Cue("click", N_("click"), Score(ORDINARY, ((0.02, 2400),), ((0.12, 110),)))
REFUSAL = Cue("refusal", N_("refusal"), Score(ORDINARY, ((0.12, 165),), ((0.2, 50),)))
TICK = Cue("tick", N_("countdown"), Score(COUNTDOWN, ((0.09, 0),), ((0.16, FULL),)))
_FANFARE = (
    *notes(0.12, 523, 659, 784),
    (0.3, 1047),
    (0.06, 0),
    (0.14, 784),
    (0.04, 0),
    (0.16, 1047),
    (0.7, 1319),
)
WIN = Cue("win", N_("win"), Score(CLIMAX, _FANFARE, ((2.0, FULL),)))
SHARED_CUES = (CLICK, REFUSAL, TICK, WIN)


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


class Cues(Protocol[State]):
    @property
    def CUES(self) -> tuple[Cue, ...]:  # noqa: N802
        """Gives the game's own cues. It may use the shared ones too."""

    def beats(self, position: Position[State], draft: object, /) -> tuple[Beat, ...]:
        """Gives the beats of the last move at the usual pace.

        `draft` is what the buttons had already played of it.
        """

    def glow(self, state: State, draft: object, /) -> Glow: ...


def cues_of(game: Game) -> Cues[Any] | None:
    return cast("Cues[Any] | None", game.optional_module("cues"))


def every_cue(games: Iterable[Game]) -> list[Cue]:
    return [*SHARED_CUES, *(cue for game in games if (cues := cues_of(game)) for cue in cues.CUES)]
