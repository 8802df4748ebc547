"""A position as the JSON that programs read."""

from typing import Any

from companion.core.game import Game
from companion.core.position import AnyPosition
from companion.core.setup import Setup


def facts(game: Game, setup: Setup, position: AnyPosition) -> dict[str, Any]:
    """Gives the object that `replay --json` prints."""
    rules, state = game.rules, position.state
    winners, seats_in = rules.winners(state), rules.seats_in(state)
    return {
        "game": game.key,
        "moves": position.number,
        "over": bool(winners),
        "winners": list(winners),
        "turn": rules.turn(state),
        "legal": sorted(set(map(str, rules.legal(state)))),
        **rules.facts(state),
        "players": [
            {"seat": seat, "name": name, "in": seat in seats_in, **rules.seat_facts(state, seat)}
            for seat, name in enumerate(setup.players, 1)
        ],
    }
