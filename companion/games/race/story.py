"""What can be told of a game: the standings, each nation's way to the bomb, and a few honours."""

from collections import Counter
from collections.abc import Callable

from companion.core.language import N_, _, ngettext
from companion.core.parts.guide import Honour, LineChart, Mark, Story
from companion.core.rules import Event, Position
from companion.core.setup import Names
from companion.games.race.pieces import ends_turn
from companion.games.race.rules import events, progress
from companion.games.race.rules.state import State, in_order

_MOST_HONOURS = 3
_HONOURS: tuple[tuple[str, str, Callable[[int], str]], ...] = (
    (
        "strategist",
        N_("Spymaster"),
        lambda n: ngettext("{count} agent captured", "{count} agents captured", n),
    ),
    ("coin", N_("Raider"), lambda n: ngettext("{count} gold taken", "{count} gold taken", n)),
    ("compass", N_("Mind reader"), lambda n: ngettext("{count} shot stopped", "{count} shots stopped", n)),
    ("cannon", N_("Gunner"), lambda n: ngettext("{count} shot landed", "{count} shots landed", n)),
    ("wall", N_("Mason"), lambda n: ngettext("{count} block built", "{count} blocks built", n)),
)
"""Art, title and detail, the rarest feat first."""


def story(end: Position[State]) -> Story:
    line = end.line()
    return Story(_standings(end.state), _chart(line), _honours(line))


def next_starter(end: Position[State], names: Names) -> tuple[int, str] | None:
    held = {seat: nation.agents for seat, nation in enumerate(end.state.nations, 1) if seat in names}
    fewest = min(map(len, held.values()))
    behind = [seat for seat, agents in held.items() if len(agents) == fewest]
    if len(behind) == 1:
        text = _("{name} had the fewest agents last time, and so starts.")
        return behind[0], text.format(name=names[behind[0]])
    latest = max(_last_arrival(end, seat) for seat in behind)
    tied = [seat for seat in behind if _last_arrival(end, seat) == latest]
    if len(tied) == 1:
        text = _("{name} tied for the fewest agents, and starts as the last to get one.")
        return tied[0], text.format(name=names[tied[0]])
    if (winner := end.state.winner) is None:
        return None
    seat = min(tied, key=lambda each: (each - winner) % len(end.state.nations))
    text = _("{name} tied for the fewest agents, and starts from the winner’s left.")
    return seat, text.format(name=names[seat])


def _last_arrival(end: Position[State], seat: int) -> int:
    """The move that brought the newest of the agents that `seat` ended with, or 0 with none."""
    kept, position = end.state.nation(seat).agents, end
    while position.before is not None and kept <= position.before.state.nation(seat).agents:
        position = position.before
    return position.number


def _standings(state: State) -> tuple[tuple[int, str], ...]:
    def rank(seat: int) -> tuple[bool, int, float]:
        return seat in state.seats, len(state.nation(seat).agents), progress(state.nation(seat))

    seats = sorted(range(1, len(state.nations) + 1), key=rank, reverse=True)
    return tuple((seat, _ending(state, seat)) for seat in seats)


def _ending(state: State, seat: int) -> str:
    if seat == state.winner:
        return _("built the bomb")
    if seat not in state.seats:
        return _("not in the game")
    nation = state.nation(seat)
    text = ngettext("{count} agent, {gold} gold", "{count} agents, {gold} gold", len(nation.agents))
    return text.format(count=len(nation.agents), gold=nation.gold)


def _chart(line: list[Position[State]]) -> LineChart:
    ends = [position.state for position in line[1:] if ends_turn(position) or position is line[-1]]
    states = [line[0].state, *ends]
    seats = range(1, len(states[0].nations) + 1)
    lines = {seat: tuple(progress(state.nation(seat)) for state in states) for seat in seats}
    marks = tuple(
        Mark(step, seat, agent)
        for step in range(1, len(states))
        for seat in seats
        for agent in in_order(states[step].nation(seat).agents - states[step - 1].nation(seat).agents)
    )
    steps = ngettext("{count} turn", "{count} turns", len(ends)).format(count=len(ends))
    return LineChart(_("The race to the bomb"), steps, _("The bomb"), lines, marks)


def _honours(line: list[Position[State]]) -> tuple[Honour, ...]:
    """A feat is honoured when some, but not all, did it most."""
    feats: dict[str, Counter[int]] = {art: Counter() for art, _title, _detail in _HONOURS}
    for position in line:
        for art, seat, amount in filter(None, map(_feat, position.events)):
            feats[art][seat] += amount
    honours = []
    for art, title, detail in _HONOURS:
        most = max(feats[art].values(), default=0)
        best = tuple(sorted(seat for seat, amount in feats[art].items() if amount == most))
        if most and len(best) < len(line[0].state.nations):
            honours.append(Honour(art, _(title), best, detail(most).format(count=most)))
    return tuple(honours[:_MOST_HONOURS])


def _feat(event: Event) -> tuple[str, int, int] | None:
    """The art of the honour that it counts towards, for whom, and how much."""
    match event:
        case events.AgentCaptured(attacker):
            return "strategist", attacker, 1
        case events.GoldTaken(attacker, _, gold):
            return "coin", attacker, gold
        case events.ShotStopped(_, target):
            return "compass", target, 1
        case events.WallHit(attacker):
            return "cannon", attacker, 1
        case events.WallBuilt(seat, blocks):
            return "wall", seat, blocks
    return None
