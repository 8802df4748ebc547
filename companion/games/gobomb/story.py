"""What can be told of a game of Go Bomb!: who held Boomy, and where he blew up."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from companion.core.language import _, ngettext
from companion.core.parts.guide import Honour, LaneChart, Mark, Story
from companion.core.rules import Event, Position
from companion.core.setup import Names
from companion.games.gobomb import events
from companion.games.gobomb.rules import winners
from companion.games.gobomb.state import State
from companion.games.gobomb.words import tie_break

MOST_HONOURS = 3


def story(end: Position[State]) -> Story:
    line = end.line()
    happened = [event for position in line for event in position.events]
    honours = tuple(islice(_honours(end.state, happened), MOST_HONOURS))
    return Story(tuple(_standings(end.state, happened)), _chart(line), honours)


def _chart(line: list[Position[State]]) -> LaneChart:
    holders, marks = [line[0].state.boomy], list[Mark]()
    for before, position in pairwise(line):
        if ended := events.first(events.RoundEnded, position.events):
            holders.append(ended.holder)
        step = len(holders) - 1
        if events.first(events.BoomyJumped, position.events):
            marks += [Mark(step, seat, "timer") for seat in before.state.late]
        if blast := events.first(events.Exploded, position.events):
            fuse = events.first(events.FuseRevealed, position.events)
            marks.append(Mark(step, blast.seat, "burst", str(fuse.length) if fuse else ""))
        match events.first(events.Corrected, position.events):
            case events.Corrected("explosions", int(seat), int(count)):
                own = [mark for mark in marks if (mark.seat, mark.art) == (seat, "burst")]
                marks = [mark for mark in marks if mark not in own]
                marks += [*own, *[Mark(step, seat, "burst")] * count][:count]
    rounds = ngettext("{count} round", "{count} rounds", len(holders) - 1).format(count=len(holders) - 1)
    return LaneChart(
        _("Who held Boomy"), rounds, tuple(holders), tuple(sorted(marks, key=lambda mark: mark.step))
    )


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
    gone = {seat: _("did not play") for seat in state.seats if seat not in state.ring}
    for event in happened:
        if isinstance(event, events.KnockedOut | events.Left) and event.seat in gone:
            del gone[event.seat]
            gone[event.seat] = _("left the game") if isinstance(event, events.Left) else _("blown up")
    yield from reversed(gone.items())


def _honours(state: State, happened: list[Event]) -> Iterator[Honour]:
    if tie_break(state):
        yield Honour("equals", _("Tie-break"), winners(state), _("same total, fewer tokens"))
    if state.unbeatable:
        yield Honour("heart", _("Untouched"), state.unbeatable, _("no token, so unbeatable"))
    if most := _leaders(
        Counter(event.seat for event in happened if isinstance(event, events.WasLate)), state
    ):
        detail = ngettext("{count} late card", "{count} late cards", most[1])
        yield Honour("timer", _("Deep thinker"), most[0], detail.format(count=most[1]))
    rounds = [event for event in happened if isinstance(event, events.RoundEnded)]
    if most := _leaders(Counter(end.holder for end in rounds), state):
        detail = ngettext("{count} round with Boomy", "{count} rounds with Boomy", most[1])
        yield Honour("boomy-worried", _("Hot hands"), most[0], detail.format(count=most[1]))
    escapes = (one.holder for one, two in pairwise(rounds) if one.timer == 1 and two.holder != one.holder)
    if most := _leaders(Counter(escapes), state):
        detail = ngettext("{count} escape at timer 1", "{count} escapes at timer 1", most[1])
        yield Honour("timer", _("Close shave"), most[0], detail.format(count=most[1]))
    if most := _leaders(Counter(_burners(happened)), state):
        detail = ngettext("burned {count} off the timer", "burned {count} off the timer", most[1])
        yield Honour("burn2", _("Firebug"), most[0], detail.format(count=most[1]))


def _burners(happened: list[Event]) -> Iterator[int]:
    """Yields a seat for each time card that its card burned."""
    seat = None
    for event in happened:
        if isinstance(event, events.CardActed):
            seat = event.seat
        elif isinstance(event, events.TimeBurned) and seat is not None:
            yield seat
        elif isinstance(event, events.FuseBurned) and seat is not None:
            yield from [seat] * event.amount
        elif isinstance(event, events.RoundEnded):
            seat = None


def _leaders(counts: Counter[int], state: State) -> tuple[tuple[int, ...], int] | None:
    """Returns the seats with the highest count, and that count. What most share is no honour."""
    most = max(counts.values(), default=0)
    seats = tuple(seat for seat in state.seats if counts[seat] == most)
    return (seats, most) if 2 * len(seats) <= len(state.seats) else None
