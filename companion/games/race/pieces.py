"""Where the real pieces of Race to the Boom belong, and how to tell people to move them."""

from collections.abc import Collection, Iterator

from companion.core.language import N_, _, listed, ngettext
from companion.core.parts.pieces import Amount, Difference, Instruction, Layout, Spot
from companion.core.parts.view import Scene
from companion.core.position import Position
from companion.core.setup import Names
from companion.games.race.rules import events
from companion.games.race.rules.state import AGENTS, SHOT_DAMAGE, State, in_order
from companion.games.race.words import agent_title

HIRED, STANDING = "hired", "standing"
_OUTCOMES = (
    (events.Won, N_("Victory!")),
    (events.AgentCaptured, N_("Captured!")),
    (events.GoldTaken, N_("Plunder!")),
    (events.WallBreached, N_("Breach!")),
    (events.ShotStopped, N_("Blocked!")),
    (events.WallHit, N_("Hit!")),
    (events.AgentHired, N_("Hired!")),
)
_Open = dict[Spot, tuple[Amount, Amount]]
"""The part of a difference that has no step yet."""


def layout(position: Position[State], count_on_screen: bool) -> Layout:
    state, spots = position.state, dict[Spot, Amount]()
    used = {event.seat: event.agent for event in position.events if isinstance(event, events.AbilityUsed)}
    for seat, nation in enumerate(state.nations, 1):
        spots[seat, "in"] = int(seat in state.seats)
        spots[seat, "compass"] = nation.compass or 0
        for agent in AGENTS:
            spots[seat, agent] = STANDING if agent == nation.standing else HIRED * (agent in nation.agents)
        if not count_on_screen:
            spots[seat, "gold"], spots[seat, "wall"] = nation.gold, nation.wall
            # An agent that does not stand goes forward to be named, and straight back.
            if used.get(seat, nation.standing) != nation.standing:
                spots[seat, "used"] = used[seat]
    return spots


def moved_already(position: Position[State], by_stand_in: bool) -> Layout:
    move = position.move
    if move is None or not move.verb.startswith("set "):
        return {}
    what = AGENTS if move.verb == "set agents" else (move.verb.removeprefix("set "),)
    return {
        spot: amount
        for spot, amount in layout(position, False).items()
        if spot[0] == move.seat and spot[1] in what
    }


def outcome(scene: Scene[State]) -> str:
    happened = set(map(type, scene.position.events))
    return next((_(word) for kind, word in _OUTCOMES if kind in happened), "")


def prompt(scene: Scene[State]) -> Instruction | None:
    return None


def pauses(position: Position[State], stand_ins: Collection[int]) -> tuple[str, ...]:
    return ()


def steps(difference: Difference, scene: Scene[State]) -> list[Instruction]:
    state, names = scene.position.state, scene.names
    unknown = {
        seat for (seat, what), (before, after) in difference.items() if before is None and what != "used"
    }
    found = [*_set_up(state, unknown & {*state.seats}, scene)]
    if any(after is None and what == "gold" for (_seat, what), (_before, after) in difference.items()):
        found.append(Instruction(_("Put all gold and blocks back in the box"), art="coin"))
    left = {spot[0] for spot, (_before, after) in difference.items() if spot[1] == "in" and not after}
    found += (_for(seat, names, _("{name}: put all your pieces away")) for seat in sorted(left - unknown))
    rest = {
        spot: amounts
        for spot, amounts in difference.items()
        if amounts[1] is not None and spot[0] not in unknown | left
    }
    found += _all_agents_back(state, rest)
    return [*found, *_hand_overs(rest, names), *_hires(rest, names), *_singles(rest, names)]


def _set_up(state: State, seats: set[int], scene: Scene[State]) -> Iterator[Instruction]:
    """Says all that these seats should have. Where nothing is known, a difference cannot be given."""
    holdings = {seat: _holdings(state, seat, scene) for seat in sorted(seats)}
    if len(seats) == len(state.seats) and len(set(holdings.values())) == 1:
        if everything := holdings[state.seats[0]]:
            yield Instruction(_("Everyone: {pieces}").format(pieces=everything), seats=state.seats)
        return
    for seat, everything in holdings.items():
        yield _for(seat, scene.names, _("{name}: {pieces}"), pieces=everything or _("no agents"))


def _holdings(state: State, seat: int, scene: Scene[State]) -> str:
    nation, found = state.nation(seat), []
    for agent in in_order(nation.agents):
        title = agent_title(agent)
        found.append(_("{agent} standing").format(agent=title) if agent == nation.standing else title)
    if nation.compass is not None:
        found.append(_("compass against {name}").format(name=scene.names[nation.compass]))
    if scene.count_on_screen:
        return listed(found)
    blocks = ngettext("{count} block", "{count} blocks", nation.wall).format(count=nation.wall)
    # "No gold and Treasurer" would read as neither.
    gold = _("{gold} gold").format(gold=nation.gold) if nation.gold or found else _("no gold")
    return listed([blocks, gold, *found])


def _all_agents_back(state: State, rest: _Open) -> Iterator[Instruction]:
    """Takes the agents out of `rest` when several go and none stays, as in a rematch."""
    spots = [spot for spot in rest if spot[1] in AGENTS and not rest[spot][1]]
    if len(spots) > 1 and not any(nation.agents for nation in state.nations):
        for spot in spots:
            del rest[spot]
        yield Instruction(_("Everyone: return your agents"), seats=state.seats)


def _hand_overs(rest: _Open, names: Names) -> Iterator[Instruction]:
    """Takes out of `rest` whatever can go from one player to another, and not by way of the sack."""
    for giver, what in list(rest):
        lost = -_gain(rest, (giver, what))
        if not (what == "gold" or what in AGENTS) or not 0 < lost <= SHOT_DAMAGE:
            continue
        taker = next((seat for seat in names if _gain(rest, (seat, what)) == lost), None)
        if taker is None or STANDING in rest[taker, what]:
            continue
        fields = {"name": names[giver], "other": names[taker]}
        totals = " · ".join(f"{names[seat]} {rest.pop((seat, what))[1]}" for seat in (giver, taker))
        if what == "gold":
            text = _("{name}: hand {gold} gold to {other}").format(gold=lost, **fields)
            yield Instruction(text, totals, "coin", (giver, taker))
        else:
            text = _("{name}: hand the {agent} to {other}").format(agent=agent_title(what), **fields)
            yield Instruction(text, art=what, seats=(giver, taker))


def _hires(rest: _Open, names: Names) -> Iterator[Instruction]:
    """Takes out of `rest` each agent that comes with a payment, and each ability with what it brings."""
    for seat, what in list(rest):
        if what in AGENTS and rest[seat, what] == ("", HIRED) and (paid := -_gain(rest, (seat, "gold"))) > 0:
            del rest[seat, what]
            text, total = _("{name}: pay {gold} gold, take the {agent}"), rest.pop((seat, "gold"))[1]
            yield _for(seat, names, text, total, "coin", gold=paid, agent=agent_title(what))
        elif what == "used":
            agent = str(rest.pop((seat, what))[1])
            yield _for(
                seat,
                names,
                _("{name}: move the {agent} forward and back"),
                art=agent,
                agent=agent_title(agent),
            )


def _singles(rest: _Open, names: Names) -> Iterator[Instruction]:
    for spot, (before, after) in rest.items():
        (seat, what), count = spot, abs(_gain(rest, spot))
        if what == "gold":
            yield _for(seat, names, _gold(_gain(rest, spot)), after, "coin", gold=count)
        elif what == "wall":
            yield _for(seat, names, _blocks(_gain(rest, spot)), after, "block", count=count)
        elif what == "compass" and after:
            text = _("{name}: point your compass at {other}")
            yield _for(seat, names, text, art="compass", other=names[int(after)])
        elif what == "compass":
            yield _for(seat, names, _("{name}: put your compass away"), art="compass")
        elif what == "in":
            yield _for(seat, names, _("{name}: rejoin the game"))
        else:
            yield _for(seat, names, _agent(before, after), art=what, agent=agent_title(what))


def _gain(rest: _Open, spot: Spot) -> int:
    before, after = (amount if isinstance(amount, int) else bool(amount) for amount in rest.get(spot, (0, 0)))
    return after - before


def _gold(gain: int) -> str:
    if gain == 0:
        return _("{name}: check your gold")
    return _("{name}: take {gold} gold") if gain > 0 else _("{name}: return {gold} gold")


def _blocks(gain: int) -> str:
    if gain > 0:
        return ngettext("{name}: add {count} block", "{name}: add {count} blocks", gain)
    if gain < 0:
        return ngettext("{name}: remove {count} block", "{name}: remove {count} blocks", -gain)
    return _("{name}: check your wall")


def _agent(before: Amount, after: Amount) -> str:
    if after == STANDING:
        return _("{name}: stand the {agent} in front")
    if after == HIRED:
        return _("{name}: move the {agent} back") if before == STANDING else _("{name}: take the {agent}")
    return _("{name}: return the {agent}")


def _for(
    seat: int, names: Names, sentence: str, total: Amount = None, art: str = "", **fields: object
) -> Instruction:
    name = names[seat]
    return Instruction(
        sentence.format(name=name, **fields), "" if total is None else f"{name} {total}", art, (seat,)
    )
