"""What a player's button does: the two commonest actions, and the two ways to end a turn."""

from companion.core.move import Move
from companion.games.race.rules import check
from companion.games.race.rules.state import State
from companion.games.race.words.terms import action_title
from companion.parts.buttons import ButtonActions, Intent


def actions(state: State, seat: int, draft: object, now: float) -> ButtonActions:
    return ButtonActions(
        press=_first_allowed(state, seat, "funds", "build"), hold=_first_allowed(state, seat, "tax", "pass")
    )


def _first_allowed(state: State, seat: int, *verbs: str) -> Intent | None:
    for verb in verbs:
        move = Move(seat, verb)
        if check(state, move) is None:
            return Intent(action_title(verb), move)
    return None
