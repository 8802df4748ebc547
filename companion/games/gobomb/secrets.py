"""What Go Bomb! hides: the hands, the face-down card, and the totals until all are in."""

from companion.core.move import Move
from companion.core.position import Position
from companion.games.gobomb.rules import State, turn
from companion.games.gobomb.rules.state import HIDDEN_SCORE, OVER, Player
from companion.parts.secrets import BlindChoice


def visible(state: State, seat: int | None, memory_aid: bool) -> State:
    def seen(player: Player) -> Player:
        entered = player.score is not None and player.tokens and state.phase != OVER
        return player._replace(
            played=player.played if memory_aid else (), score=HIDDEN_SCORE if entered else player.score
        )

    players = (player if own == seat else seen(player) for own, player in enumerate(state.players, 1))
    return state._replace(players=tuple(players))


def hides(state: State, move: Move, undone: bool) -> bool:
    """A card whose reveal is undone lies face down again."""
    return state.phase != OVER if move.verb == "score" else undone and move.verb == "reveal"


def blind_choice(position: Position[State]) -> BlindChoice | None:
    if turn(position.state) is None:
        return None
    return BlindChoice(position.state.boomy, before_the_row(position).number)


def before_the_row(position: Position[State]) -> Position[State]:
    while position.state.row and position.before is not None:
        position = position.before
    return position
