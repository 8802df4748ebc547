"""What can be told of a game of Go Bomb!: who held Boomy, and where he blew up."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from companion.core.language import _, ngettext
from companion.core.move import Event
from companion.core.parts.story import Honour, LaneChart, Mark, Story
from companion.core.position import Position
from companion.core.setup import Names
from companion.games.gobomb import events
from companion.games.gobomb.state import State


def story(end: Position[State], names: Names) -> Story:
    line = end.line()
    happened = [event for position in line for event in position.events]
    holders, marks = [line[0].state.boomy], []
    for event in happened:
        if isinstance(event, events.RoundEnded):
            holders.append(event.holder)
        elif isinstance(event, events.Exploded):
            marks.append(Mark(len(holders) - 1, event.seat, "burst"))
    rounds = ngettext("{count} round", "{count} rounds", len(holders) - 1).format(count=len(holders) - 1)
    chart = LaneChart(_("Who held Boomy"), rounds, tuple(holders), tuple(marks))
    return Story(tuple(_standings(end.state, happened)), chart, tuple(_honours(end.state, happened)))


def next_starter(end: Position[State], names: Names) -> None:
    """Whoever last heard an explosion starts, and the whole table heard the last one."""


def _standings(state: State, happened: list[Event]) -> Iterator[tuple[int, str]]:
    def rank(seat: int) -> tuple[bool, int, int]:
        player = state.player(seat)
        return player.score is None, player.score or 0, player.tokens

    for seat in sorted(state.ring, key=rank):
        player = state.player(seat)
        tokens = ngettext("{count} token", "{count} tokens", player.tokens).format(count=player.tokens)
        if state.house.blow_up:
            yield seat, _("still in")
        elif player.score is None:
            yield seat, tokens
        else:
            points = ngettext("{count} point", "{count} points", player.score).format(count=player.score)
            yield seat, f"{points}, {tokens}"
    for event in reversed(happened):
        if isinstance(event, events.KnockedOut):
            yield event.seat, _("blown up")
        elif isinstance(event, events.Left):
            yield event.seat, _("left the game")


def _honours(state: State, happened: list[Event]) -> Iterator[Honour]:
    rounds = [event for event in happened if isinstance(event, events.RoundEnded)]
    if most := _leaders(Counter(end.holder for end in rounds), state):
        detail = ngettext("{count} round with Boomy", "{count} rounds with Boomy", most[1])
        yield Honour("boomy-worried", _("Hot hands"), most[0], detail.format(count=most[1]))
    escapes = (one.holder for one, two in pairwise(rounds) if one.timer == 1 and two.holder != one.holder)
    if most := _leaders(Counter(escapes), state):
        detail = ngettext("{count} escape at timer 1", "{count} escapes at timer 1", most[1])
        yield Honour("timer", _("Close shave"), most[0], detail.format(count=most[1]))
    if most := _leaders(Counter(_burners(happened)), state):
        detail = ngettext("burned {count} time card", "burned {count} time cards", most[1])
        yield Honour("burn2", _("Firebug"), most[0], detail.format(count=most[1]))


def _burners(happened: list[Event]) -> Iterator[int]:
    """A seat for each time card that its card burned."""
    seat = None
    for event in happened:
        if isinstance(event, events.CardActed):
            seat = event.seat
        elif isinstance(event, events.TimeBurned) and seat is not None:
            yield seat


def _leaders(counts: Counter[int], state: State) -> tuple[tuple[int, ...], int] | None:
    """The seats with the highest count, and that count. What most of the table shares is no honour."""
    most = max(counts.values(), default=0)
    seats = tuple(seat for seat in state.seats if counts[seat] == most)
    return (seats, most) if 2 * len(seats) <= len(state.seats) else None
