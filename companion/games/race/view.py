"""The keys and the board of Race to the Boom, as plain data."""

from companion.core.move import Move
from companion.games.race.rules.checks import captures
from companion.games.race.rules.state import ABILITIES, AGENTS, State
from companion.games.race.words.terms import action_title, agent_title
from companion.parts.view import Offer, Scene


def offers(scene: Scene[State]) -> tuple[Offer, ...]:
    state = scene.position.state
    seat = scene.seat or state.turn.seat
    others = [other for other in state.seats if other != seat]
    held = state.nation(seat).agents
    moves = [
        Move(seat, "funds"),
        Move(seat, "build"),
        *(Move(seat, verb, (other,)) for verb in ("fire", "defend") for other in others),
        *(
            Move(seat, ABILITIES[agent]) if agent in held else Move(seat, "hire", (agent,))
            for agent in AGENTS
        ),
        Move(seat, "pass"),
        *(
            Move(own, "withdraw")
            for own in state.seats
            if state.nation(own).standing and scene.seat in (None, own)
        ),
    ]
    return tuple(_offer(state, move) for move in moves)


def _offer(state: State, move: Move) -> Offer:
    plain = Offer(str(move), move, move.verb)
    takes = captures(state, int(move.args[0])) if move.verb == "fire" and move.seat == state.turn.seat else []
    choices = [Offer(str(take), take, agent_title(str(take.args[-1]))) for take in takes]
    return plain._replace(label=action_title("fire"), choices=(*choices, plain)) if choices else plain


def board(scene: Scene[State]) -> object:
    return scene.position.state, scene.position.move, scene.position.events, scene.draft
