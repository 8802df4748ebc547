"""Where the real pieces belong, the card's lines about them, and the controls that correct them."""

from collections.abc import Collection, Iterator

from companion.core.language import _, listed, ngettext
from companion.core.parts.view import Control, Instruction, Layout, Remedy, Scene, Spot, Stepper, Switch, Wait
from companion.core.rules import Event, Move, Position
from companion.core.setup import Names
from companion.games.race import words
from companion.games.race.rules import events
from companion.games.race.rules.state import AGENTS, MOST_GOLD_TO_SET, State, in_order
from companion.games.race.words import agent_title

_JOINER = " · "
_GOLD_LEAP = 5


def layout(state: State, count_on_screen: bool) -> Layout:
    """Gives what belongs at each spot: a number for a count, a word for a compass or standing agent."""
    spots: dict[Spot, int | str] = {}
    for seat, nation in enumerate(state.nations, 1):
        spots[seat, "in"] = int(seat in state.seats)
        if not count_on_screen:
            spots[seat, "gold"], spots[seat, "wall"] = nation.gold, nation.wall
        spots.update({(seat, agent): int(agent in nation.agents) for agent in AGENTS})
        spots[seat, "standing"], spots[seat, "compass"] = nation.standing or "", str(nation.compass or "")
    return spots


def ends_turn(position: Position[State]) -> bool:
    return any(isinstance(event, events.TurnStarted) for event in position.events)


def baseline(position: Position[State], seat: int) -> Position[State]:
    """Finds the end of the seat's last turn, or else its arrival."""
    while (before := position.before) and seat in position.state.seats and seat in before.state.seats:
        if before.state.turn.seat == seat and ends_turn(position):
            break
        position = before
    return position


def prompt(scene: Scene[State]) -> Instruction | None:
    return None


def wait(scene: Scene[State]) -> Wait | None:
    return None


def set_up_again(scene: Scene[State]) -> str:
    return _("Set up again, and put the agents back in the middle")


def steps(scene: Scene[State]) -> list[Instruction]:
    """Gives the action's line, and then one for all the pieces that go back as the turn passes."""
    position, lines = scene.position, _Lines(scene)
    action = [line for event in position.events if (line := lines.counter(event) or lines.piece(event))]
    upkeep = [line for event in position.events if (line := lines.upkeep(event))]
    if len(upkeep) > 1:
        seats = tuple(dict.fromkeys(seat for line in upkeep for seat in line.seats))
        sets = {spot: amount for line in upkeep for spot, amount in line.sets.items()}
        upkeep = [Instruction(_JOINER.join(line.text for line in upkeep), seats=seats, sets=sets)]
    first, *others = *action, *upkeep
    return [first._replace(lead=_who_did_what(position, scene.names)), *others]


def _who_did_what(position: Position[State], names: Names) -> str:
    """Gives the weightiest thing that came of a move. Where the line will say who, a word does."""
    assert position.move is not None
    for event in reversed(position.events):
        match event:
            case events.Won(seat):
                return _("{name} builds the bomb!").format(name=names[seat])
            case events.AgentCaptured(attacker, target):
                return _("{name} raids {target}!").format(name=names[attacker], target=names[target])
            case events.GoldTaken(attacker, target):
                return _("{name} plunders {target}!").format(name=names[attacker], target=names[target])
            case events.WallBreached(attacker, target):
                return _("{name} breaches {target}’s wall!").format(
                    name=names[attacker], target=names[target]
                )
    if position.move.verb == "fire":
        return f"{words.move(position.move, names)}."
    return f"{words.action_title(position.move.verb)}!"


class _Lines:
    """The line for each event of one move. Where the screen counts, a line only reports gold and blocks."""

    def __init__(self, scene: Scene[State]) -> None:
        self.position, self.names, self.by_hand = scene.position, scene.names, not scene.count_on_screen
        self.state = scene.position.state
        self.layout = layout(self.state, scene.count_on_screen)

    def counter(self, event: Event) -> Instruction | None:
        match event:
            case events.GoldRaised(seat, gold):
                text = _("{name}: take {count} gold") if self.by_hand else _("{name} gains {count} gold")
                return self._counted(text, gold, "gold", seat)
            case events.WallBuilt(seat, blocks) if blocks:
                add = ngettext("{name}: add {count} block", "{name}: add {count} blocks", blocks)
                gain = ngettext("{name} gains {count} block", "{name} gains {count} blocks", blocks)
                return self._counted(add if self.by_hand else gain, blocks, "wall", seat)
            case events.WallHit(target=target, blocks=blocks) if blocks:
                remove = ngettext("{name}: remove {count} block", "{name}: remove {count} blocks", blocks)
                lose = ngettext("{name} loses {count} block", "{name} loses {count} blocks", blocks)
                return self._counted(remove if self.by_hand else lose, blocks, "wall", target)
            case events.GoldTaken(attacker, target, gold):
                hand, lose = _("{name}: hand {count} gold to {other}"), _("{name} loses {count} gold")
                return self._counted(hand if self.by_hand else lose, gold, "gold", target, attacker)
            case events.AgentHired(seat, agent, price):
                pay, take = _("{name}: pay {count} gold, take the {agent}"), _("{name}: take the {agent}")
                line = self._counted(pay if self.by_hand else take, price, "gold", seat, agent=agent)
                return line._replace(sets={**line.sets, (seat, agent): 1})
        return None

    def piece(self, event: Event) -> Instruction | None:
        match event:
            case events.AgentCaptured(attacker, target, agent):
                stood = self.position.before and self.position.before.state.nation(target).standing == agent
                spots = [(target, agent), (attacker, agent), *([(target, "standing")] if stood else [])]
                text = _("{name}: hand the {agent} to {other}")
                return self._line(text, agent, (target, attacker), spots, agent=agent)
            case events.CompassPointed(seat, target):
                text = _("{name}: point your compass at {other}")
                return self._line(text, "compass", (seat, target), [(seat, "compass")])._replace(
                    seats=(seat,)
                )
            case events.AbilityUsed(seat, "general" | "strategist" as agent):
                text = _("{name}: stand the {agent} in front")
                return self._line(text, agent, (seat,), [(seat, "standing")], agent=agent)
            case events.ShotStopped(target=target):
                return self._line(_("{name}’s compass stops the shot"), "compass", (target,), [])
            case events.WallHit(target=target, blocks=0) if not self._took_something():
                return self._line(_("{name} has nothing to lose"), "cannon", (target,), [])
            case events.WallBuilt(seat, 0):
                return self._line(_("{name}’s wall is already full"), "block", (seat,), [])
            case events.Passed(seat):
                return self._line(_("{name}’s turn is over"), "", (seat,), [])
        return None

    def upkeep(self, event: Event) -> Instruction | None:
        match event:
            case events.AgentSteppedBack(seat, agent):
                text = _("{name}: move the {agent} back")
                return self._line(text, agent, (seat,), [(seat, "standing")], agent=agent)
            case events.CompassPutAway(seat):
                return self._line(_("{name}: put your compass away"), "compass", (seat,), [(seat, "compass")])
        return None

    def _took_something(self) -> bool:
        return any(
            isinstance(event, events.GoldTaken | events.AgentCaptured) for event in self.position.events
        )

    def _counted(self, text: str, count: int, what: str, *seats: int, agent: str = "") -> Instruction:
        art = "coin" if what == "gold" else "block"
        line = self._line(text, art, seats, [(seat, what) for seat in seats], count, agent)
        amounts = (f"{self.names[seat]} {getattr(self.state.nation(seat), what)}" for seat in seats)
        return line._replace(total=_JOINER.join(amounts))

    def _line(
        self, text: str, art: str, seats: tuple[int, ...], spots: list[Spot], count: int = 0, agent: str = ""
    ) -> Instruction:
        name, other = self.names[seats[0]], self.names[seats[-1]]
        worded = text.format(name=name, other=other, count=count, agent=agent and agent_title(agent))
        sets = {spot: self.layout[spot] for spot in spots if spot in self.layout}
        return Instruction(worded, art=art, seats=seats, sets=sets)


def totals(spots: Collection[Spot], scene: Scene[State]) -> list[Instruction]:
    """Gives at most three lines: the gold, the walls, and all the other pieces."""
    state, names = scene.position.state, scene.names
    wanted = {spot: amount for spot, amount in layout(state, scene.count_on_screen).items() if spot in spots}
    lines = []
    for what, art in (("gold", "coin"), ("wall", "block")):
        sets = {(seat, what): wanted.pop((seat, what)) for seat in state.seats if (seat, what) in wanted}
        if amounts := [([names[seat]], str(count)) for (seat, _what), count in sets.items()]:
            first, count = amounts[0]
            amounts[0] = first, _("{gold} gold").format(gold=count) if what == "gold" else _blocks(int(count))
            lines.append(_should_have(amounts, art, sets))
    owners: dict[str, list[str]] = {}
    for seat in dict.fromkeys(seat for seat, _what in wanted):
        owners.setdefault(listed(list(_holdings(state, seat, wanted, names))), []).append(names[seat])
    if owners:
        lines.append(_should_have([(who, pieces) for pieces, who in owners.items()], "leader", wanted))
    return lines


def _should_have(amounts: list[tuple[list[str], str]], art: str, sets: Layout) -> Instruction:
    """Only the first of the `amounts`, each some names and their pieces, is a whole sentence."""
    (first, pieces), *others = amounts
    sentence = ngettext("{names} should have {pieces}", "{names} should have {pieces}", len(first))
    parts = (
        sentence.format(names=listed(first), pieces=pieces),
        *(f"{listed(who)} {what}" for who, what in others),
    )
    seats = tuple(dict.fromkeys(seat for seat, _what in sets))
    return Instruction(_JOINER.join(parts), art=art, seats=seats, sets=sets)


def _blocks(count: int) -> str:
    return ngettext("{count} block", "{count} blocks", count).format(count=count)


def _holdings(state: State, seat: int, spots: Collection[Spot], names: Names) -> Iterator[str]:
    """Words what a seat should have at those spots, other than gold and blocks."""
    nation = state.nation(seat)
    if seat not in state.seats:
        yield _("no pieces on the table")
        return
    if (seat, "in") in spots:
        yield _("a leader")
    for agent in AGENTS:
        if agent == nation.standing and ((seat, "standing") in spots or (seat, agent) in spots):
            yield _("the {agent} in front").format(agent=agent_title(agent))
        elif (seat, agent) in spots:
            text = _("the {agent}") if agent in nation.agents else _("no {agent}")
            yield text.format(agent=agent_title(agent))
    if (seat, "standing") in spots and nation.standing is None:
        yield _("no agent in front")
    if (seat, "compass") in spots and nation.compass is not None:
        yield _("the compass at {name}").format(name=names[nation.compass])
    elif (seat, "compass") in spots:
        yield _("no compass out")


def controls(state: State, seat: int, names: Names) -> list[Control]:
    nation = state.nation(seat)
    lower, higher = (Move(seat, "set wall", (nation.wall + step,)) for step in (-1, 1))
    return [
        Stepper("wall", _("Wall"), "wall", str(nation.wall), lower, higher),
        _gold(seat, nation.gold),
        _compass(state, seat, names),
        *(_agent(seat, nation.agents, agent) for agent in AGENTS),
        Switch("turn", _("Has the turn"), "turn", state.turn.seat == seat, Move(seat, "set turn")),
    ]


def remedy(state: State, refused: Move) -> Remedy | None:
    """Every number is on the board, so a wrong one is seen and corrected there."""
    return None


def _gold(seat: int, gold: int) -> Stepper:
    def stepped(step: int) -> Move:
        """Stops at the limit; from the limit it goes past, to be refused."""
        within = max(0, min(gold + step, MOST_GOLD_TO_SET))
        return Move(seat, "set gold", (within if (within - gold) * step > 0 else gold + step,))

    leaps = stepped(-_GOLD_LEAP), stepped(_GOLD_LEAP)
    return Stepper("gold", _("Gold"), "coin", str(gold), stepped(-1), stepped(1), leaps, _GOLD_LEAP)


def _compass(state: State, seat: int, names: Names) -> Stepper:
    """Turns round the table. Where it would point at its owner, it is put away."""

    def pointed(target: int) -> Move:
        return Move(seat, "set compass", ("none" if target == seat else target,))

    compass = state.nation(seat).compass
    value = _("put away") if compass is None else names[compass]
    if seat not in state.seats:
        return Stepper("compass", _("Compass"), "compass", value, pointed(seat), pointed(seat))
    now = compass or seat
    return Stepper(
        "compass", _("Compass"), "compass", value, pointed(state.right_of(now)), pointed(state.left_of(now))
    )


def _agent(seat: int, held: frozenset[str], agent: str) -> Switch:
    toggled = tuple(in_order(held ^ {agent})) or ("none",)
    return Switch(agent, agent_title(agent), agent, agent in held, Move(seat, "set agents", toggled))
