"""A game's `buttons` part: what a player's button means just now."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from companion.core.game import Game
from companion.core.language import N_, _
from companion.core.move import Move
from companion.core.parts.cues import Beat, Cue
from companion.core.parts.scores import ATTACK, Score, Track, notes
from companion.core.parts.view import Offer
from companion.core.setup import Names
from hardware.panel import FULL

State_contra = TypeVar("State_contra", contravariant=True)


def stop_cue(name: str, title: str, tune: Track, target: Track = ((0.7, FULL),)) -> Cue:
    """Makes the cue of a stop: a click, then its tune. The target's light repeats while the stop lasts."""
    return Cue(f"aim-{name}", title, Score(ATTACK, ((0.02, 2400), (0.02, 0), *tune), ((0.7, FULL),), target))


# Whatever goes left falls, and whatever goes right rises, as on a keyboard.
AIM_PLAIN = stop_cue("plain", N_("aim"), notes(0.06, 880))
AIM_LEFT = stop_cue("left", N_("aim left"), notes(0.07, 1319, 988))
AIM_RIGHT = stop_cue("right", N_("aim right"), notes(0.07, 1568, 2093))
AIM_NOTHING = stop_cue("nothing", N_("aim at nothing"), notes(0.2, 220))


class Intent(NamedTuple):
    """Either a move, or a new draft: a move in the making, such as a highlighted card.

    A draft is the game's own immutable value. It is never saved, and any move or undo clears it.
    `label` is a word or two for the screen; `beats` play when the draft is taken up. A hold that
    `aims` has neither: it steps through the seat's stops.
    """

    label: str
    move: Move | None = None
    draft: object = None
    beats: tuple[Beat, ...] = ()
    aims: bool = False


def aim_intent() -> Intent:
    return Intent(_("Aim"), aims=True)


class Stop(NamedTuple):
    """How an aim shows a move: a `word` for the voice, a sentence, and a cue, `rise` semitones up."""

    word: str
    text: str
    cue: Cue = AIM_PLAIN
    rise: int = 0
    target: int | None = None
    art: str = "arcade"


def no_stop() -> Stop:
    """Gives what comes after the last stop."""
    return Stop(_("Nothing"), _("Nothing. Let go, and hold again to start over"), AIM_NOTHING, art="dropped")


class ButtonActions(NamedTuple):
    """What a press and a hold would do. Neither counts before the monotonic second `not_before`."""

    press: Intent | None = None
    hold: Intent | None = None
    not_before: float = 0.0


class Buttons(Protocol[State_contra]):
    def actions(self, state: State_contra, seat: int, draft: object, now: float, /) -> ButtonActions:
        """Gives what a seat's press and hold would do.

        `now` is monotonic seconds. With neither action, a press is out of turn.
        """

    def aiming_actions(self, state: State_contra, seat: int, draft: object, now: float, /) -> ButtonActions:
        """Gives the same, for the setting under which a hold aims."""

    def stops(self, state: State_contra, seat: int, offers: Sequence[Offer], /) -> list[Move]:
        """Picks a seat's stops from the shared screen's final offers, the commonest first."""

    def stop(self, state: State_contra, move: Move, names: Names, /) -> Stop: ...

    def stop_words(self) -> Iterable[str]:
        """Lists every word that a stop can have, so that each is spoken ahead."""


def buttons_of(game: Game) -> Buttons[Any] | None:
    return cast("Buttons[Any] | None", game.optional_module("buttons"))
