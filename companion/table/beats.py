"""What a game's `cues` part provides: a move as a script that screen, lights and buzzer all follow."""

from enum import Enum
from typing import NamedTuple, Protocol

from companion.core.language import N_, _
from companion.core.move import Event
from companion.core.position import Position
from companion.core.rules import State


class Cue(Enum):
    """Comments give the order of a beat's `seats`, where there is more than one."""

    CLICK = N_("click")
    REFUSAL = N_("refusal")
    CANNON = N_("cannon hit")  # attacker, target
    STOPPED = N_("shot stopped")  # attacker, target
    BREACH = N_("wall breached")  # attacker, target
    PLUNDER = N_("gold taken")  # attacker, target
    CAPTURE = N_("agent captured")  # attacker, target
    HIRE = N_("agent hired")
    WARNING = N_("one from winning")
    HOP = N_("hop")
    TICK = N_("countdown")
    EXPLOSION = N_("explosion")  # the holder, then the shrapnel seat if there is one
    WIN = N_("win")  # the winners

    @property
    def title(self) -> str:
        return _(self.value)


class Beat(NamedTuple):
    """One moment of a move. Its cue is cut or padded to `seconds`; `left` is the count after a tick."""

    event: Event
    seconds: float
    cue: Cue | None = None
    seats: tuple[int, ...] = ()
    left: int = 0


class Glow(NamedTuple):
    """The standing lights. `urgency` runs from 0, a slow heartbeat, to 1."""

    steady: tuple[int, ...] = ()
    heartbeat: int | None = None
    urgency: float = 0.0


class Cues(Protocol[State]):
    def beats(self, position: Position[State], draft: object, /) -> tuple[Beat, ...]:
        """The last move at the usual pace. `draft` is what the buttons had already played of it."""

    def glow(self, state: State, draft: object, /) -> Glow: ...
