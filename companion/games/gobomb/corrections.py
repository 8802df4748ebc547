"""The controls that make a game of Go Bomb! match the table."""

from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.corrections import Control, Stepper, Switch
from companion.core.setup import Names
from companion.games.gobomb.state import State


def controls(state: State, seat: int, names: Names) -> list[Control]:
    player = state.player(seat)
    shown: list[Control] = [
        Switch("boomy", _("Holds Boomy"), "fuse", seat == state.boomy, Move(seat, "set boomy"))
    ]
    if not state.house.blow_up:
        shown.append(_stepper(_("Explosions"), "burst", seat, "set explosions", player.explosions))
        shown.append(_stepper(_("Shrapnel"), "shrapnel", seat, "set shrapnel", player.shrapnel))
    shown.append(_stepper(_("Timer"), "timer", None, "set timer", state.timer))
    shown.append(_stepper(_("Cards in hand"), "cards", None, "set cards", state.cards))
    return shown


def _stepper(label: str, icon: str, seat: int | None, verb: str, value: int) -> Stepper:
    return Stepper(
        verb.removeprefix("set "),
        label,
        icon,
        str(value),
        Move(seat, verb, (value - 1,)),
        Move(seat, verb, (value + 1,)),
    )
