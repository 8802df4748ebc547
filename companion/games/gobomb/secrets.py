"""What Go Bomb! hides: the hands, the face-down card, and the totals until all are in."""

from companion.core.language import N_, _
from companion.core.move import Move
from companion.core.parts.secrets import BlindChoice, Token
from companion.core.position import Position
from companion.games.gobomb.rules import turn
from companion.games.gobomb.state import COPY, HIDDEN, OVER, Player, State

SECRET_FACTS = ("score",)


def visible(state: State, seat: int | None, memory_aid: bool) -> State:
    def seen(player: Player) -> Player:
        entered = player.score is not None and player.tokens and state.phase != OVER
        return player._replace(
            played=player.played if memory_aid else (), score=HIDDEN if entered else player.score
        )

    players = (player if own == seat else seen(player) for own, player in enumerate(state.players, 1))
    return state._replace(players=tuple(players))


def hides(state: State, move: Move, undone: bool) -> bool:
    """A card whose reveal is undone lies face down again."""
    return state.phase != OVER if move.verb == "score" else undone and move.verb == "reveal"


def blind_choice(position: Position[State]) -> BlindChoice | None:
    if turn(position.state) is None:
        return None
    start = chosen = before_the_row(position)
    while start.before is not None and start.move is not None and _keeps_the_round(start.move):
        start = start.before
    return BlindChoice(position.state.boomy, chosen.number, start.number)


def blind_title() -> str:
    return _("You have Boomy")


def when_due(state: State) -> State:
    return state._replace(row=(COPY,) * (len(state.ring) - 1))


def tokens(position: Position[State], seat: int) -> tuple[Token, ...]:
    player = position.state.player(seat)
    kinds = (("explosions", "burst", N_("Explosion token")), ("shrapnel", "shrapnel", N_("Shrapnel token")))
    drawn = sorted(
        (_drawn_at(position, seat, kind, index), kind, index, art, title)
        for kind, art, title in kinds
        for index in range(getattr(player, kind))
    )
    return tuple(
        Token(f"{kind} {index} {number}", art, _(title)) for number, kind, index, art, title in drawn
    )


def _drawn_at(position: Position[State], seat: int, kind: str, index: int) -> int:
    """Counts the moves after which the seat last came by that token."""
    while position.before is not None and getattr(position.before.state.players[seat - 1], kind) > index:
        position = position.before
    return position.number


def _keeps_the_round(move: Move) -> bool:
    return move.is_correction and move.verb not in ("set boomy", "leave", "join")


def before_the_row(position: Position[State]) -> Position[State]:
    while position.state.under_way and position.before is not None:
        position = position.before
    return position
