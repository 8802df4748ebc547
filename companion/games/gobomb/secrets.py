"""What Go Bomb! hides, and the moves that the table makes: fuses, late cards and dealt totals."""

from collections.abc import Callable
from functools import lru_cache
from itertools import cycle, permutations, product
from random import Random

from companion.core.language import N_, _
from companion.core.parts.secrets import Audience, BlindChoice, TimeLimit, Token
from companion.core.rules import Event, Move, Position
from companion.games.gobomb import events
from companion.games.gobomb.rules import turn
from companion.games.gobomb.state import COPY, HIDDEN, OVER, SCORING, Player, State

SECRET_FACTS = ("score",)
TOTAL = "score"
EXPLOSION_VALUES = (2, 3, 4, 5, 6)
SHRAPNEL_VALUES = (1, 1, 2, 2, 3)

Deal = dict[int, tuple[int, ...]]
"""The values of each seat's tokens, its explosions first."""


def visible(position: Position[State], audience: Audience) -> tuple[State, tuple[Event, ...]]:
    """Blanks out others' hands, their totals until all are in, and a hidden fuse."""
    state = position.state

    def seen(seat: int, player: Player) -> Player:
        if seat == audience.seat:
            return player
        entered = player.score is not None and player.tokens and state.phase != OVER
        played = player.played if audience.memory_aid else ()
        return player._replace(played=played, score=HIDDEN if entered else player.score)

    players = tuple(seen(seat, player) for seat, player in enumerate(state.players, 1))
    told = tuple(_visible_event(event, position, audience) for event in position.events)
    if not state.house.hidden_fuse:
        return state._replace(players=players), told
    fuse = state.fuse
    if fuse and (length := _shown_length(state, audience)):
        fuse = fuse.exactly(length)
    return state._replace(players=players, timer=HIDDEN, fuse=fuse), told


def _visible_event(event: Event, position: Position[State], audience: Audience) -> Event:
    match event:
        case events.Scored(seat) if seat != audience.seat and position.state.phase != OVER:
            return events.Scored(seat, HIDDEN)
        case events.FuseDrawn(fuse) if length := _shown_length(position.state, audience):
            return events.FuseDrawn(fuse.exactly(length))
        case events.FuseBurned(fuse=fuse) if position.before and (
            length := _shown_length(position.before.state, audience)
        ):
            return event._replace(fuse=fuse.exactly(length))
    return event


def _shown_length(state: State, audience: Audience) -> int:
    """Returns the length of the burning fuse if people have seen it explode, or else 0."""
    return state.fuse.burned + state.timer if state.fuse and state.blasts < audience.draws_shown else 0


def hides(now: Position[State], move: Move, number: int, audience: Audience) -> bool:
    undone = number > now.number
    if move.verb == "fuse":
        drawn = now
        while drawn.number > number and drawn.before:
            drawn = drawn.before
        return undone or drawn.state.blasts >= max(now.state.blasts, audience.draws_shown)
    # A card whose reveal is undone lies face down again.
    return now.state.phase != OVER if move.verb == "score" else undone and move.verb == "reveal"


def blind_choice(position: Position[State]) -> BlindChoice | None:
    if turn(position.state) is None:
        return None
    start = chosen = before_the_row(position)
    while start.before is not None and start.move is not None and _keeps_the_round(start.move):
        start = start.before
    return BlindChoice(position.state.boomy, chosen.number, start.number)


def _keeps_the_round(move: Move) -> bool:
    return move.is_correction and move.verb not in ("set boomy", "leave", "join")


def before_the_row(position: Position[State]) -> Position[State]:
    while position.state.under_way and position.before is not None:
        position = position.before
    return position


def blind_title() -> str:
    return _("You have Boomy")


def when_due(state: State) -> State:
    return state._replace(row=(COPY,) * (len(state.ring) - 1))


def tokens(position: Position[State], seat: int) -> tuple[Token, ...]:
    if position.state.house.dealt:
        return ()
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


def makes(state: State, move: Move) -> bool:
    return move.verb in ("fuse", "late") or (move.verb == "score" and state.house.dealt)


def due(position: Position[State], chance: Callable[[str], Random]) -> Move | None:
    state = position.state
    if state.draw_due:
        lengths = state.possible_timers
        share = chance(f"fuse {state.blasts + 1}").random()
        return Move(None, "fuse", (lengths[int(share * len(lengths))],))
    if state.phase != SCORING or not state.house.dealt:
        return None
    shuffle, seat = chance("tokens"), state.unscored[0]
    piles = (tuple(shuffle.sample(pile, len(pile))) for pile in (EXPLOSION_VALUES, SHRAPNEL_VALUES))
    return Move(seat, "score", (sum(_deal(state, *piles)[seat]),))


def _deal(state: State, explosions: tuple[int, ...], shrapnel: tuple[int, ...]) -> Deal:
    blasts, shards = cycle(explosions), cycle(shrapnel)
    return {
        seat: tuple(map(next, (blasts,) * player.explosions + (shards,) * player.shrapnel))
        for seat, player in enumerate(state.players, 1)
    }


@lru_cache(maxsize=4)
def shown_deal(state: State) -> Deal:
    """Returns a deal that gives a finished game's totals, for the reveal. It is empty if there is none.

    A record has only the totals, so the tokens are worked out from them.
    """
    if not (state.house.dealt and state.ranking):
        return {}
    shuffles = product(permutations(EXPLOSION_VALUES), dict.fromkeys(permutations(SHRAPNEL_VALUES)))
    deals = (_deal(state, *piles) for piles in shuffles)
    fitting = (
        deal for deal in deals if all(sum(deal[each]) == state.player(each).score for each in state.ring)
    )
    return next(fitting, {})


def time_limit(state: State) -> TimeLimit | None:
    seat = turn(state)
    if not state.house.clock or seat is None or seat == state.boomy or seat in state.late:
        return None
    return TimeLimit(seat, state.house.clock, Move(seat, "late"))


def draws_shown(position: Position[State]) -> int:
    return position.state.blasts if position.state.house.hidden_fuse else 0
