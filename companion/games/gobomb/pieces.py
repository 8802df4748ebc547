"""Where the real pieces of Go Bomb! belong, how people are told to move them, and how they are corrected.

No real card is ever ordered back, and none of an earlier round is named: remembering is part of the game.
"""

from collections.abc import Collection, Iterator

from companion.core.language import _, ngettext
from companion.core.parts.view import Control, Instruction, Layout, Remedy, Scene, Spot, Stepper, Switch, Wait
from companion.core.rules import Move, Position
from companion.core.setup import Names
from companion.games.gobomb import events
from companion.games.gobomb.rules import check, turn
from companion.games.gobomb.state import HAND_SIZE, PLAYING, SCORING, State
from companion.games.gobomb.view import acting, round_just_ended
from companion.games.gobomb.words import card_title, everyone, tie_break, unbeatable, victory

BOOMY, TIMER, HAND = ((0, what) for what in ("boomy", "timer", "cards"))
_BETWEEN = " · "


def layout(state: State, count_on_screen: bool) -> Layout:
    spots = {(seat, "in"): int(seat in state.ring) for seat in state.seats}
    if not state.house.blow_up:
        for seat, player in enumerate(state.players, 1):
            spots |= {(seat, "explosions"): player.explosions, (seat, "shrapnel"): player.shrapnel}
    if state.phase == PLAYING:
        spots |= {BOOMY: state.boomy, HAND: state.cards}
        if not (count_on_screen or state.house.hidden_fuse):
            spots[TIMER] = state.timer
    return spots


def steps(scene: Scene[State]) -> list[Instruction]:
    position, names = scene.position, scene.names
    state, wanted = position.state, layout(position.state, scene.count_on_screen)
    lines: list[Instruction] = []
    if blast := events.first(events.Exploded, position.events):
        lines += _explosion_steps(blast, scene, wanted)
    if ends_turn(position) and state.phase == PLAYING:
        lines += _round_steps(scene, wanted)
    if won := events.first(events.Won, position.events):
        lines.append(Instruction(tie_break(state), art="trophy", lead=victory(won.seats, names)))
    return lines


def _explosion_steps(blast: events.Exploded, scene: Scene[State], wanted: Layout) -> Iterator[Instruction]:
    names, seat, beside, boom = scene.names, blast.seat, blast.shrapnel, _("Boom!")
    if beside is None:
        yield Instruction(
            _("{name} is out").format(name=names[seat]), "", "", (seat,), boom, {(seat, "in"): 0}
        )
        return
    spots = (seat, "explosions"), (beside, "shrapnel")
    if scene.position.state.house.dealt:
        text = _("Explosion for {name}, shrapnel for {beside}").format(name=names[seat], beside=names[beside])
        held = _BETWEEN.join(
            _("{name} has {count}").format(name=names[at[0]], count=wanted[at]) for at in spots
        )
        yield Instruction(text, held, lead=boom, sets={spot: wanted[spot] for spot in spots})
        return
    texts = _("{name}: draw an explosion token"), _("{name}: draw a shrapnel token")
    for spot, text, lead in zip(spots, texts, (boom, ""), strict=True):
        total = _("that makes {count}").format(count=wanted[spot])
        yield Instruction(text.format(name=names[spot[0]]), total, "", spot[:1], lead, {spot: wanted[spot]})


def _round_steps(scene: Scene[State], wanted: Layout) -> Iterator[Instruction]:
    position, state = scene.position, scene.position.state
    exploded = events.first(events.Exploded, position.events)
    kept = not exploded and position.before is not None and position.before.state.boomy == state.boomy
    said = [(_("{name} keeps Boomy") if kept else _("Boomy to {name}")).format(name=scene.names[state.boomy])]
    if TIMER in wanted:
        boxed = exploded and state.house.blow_up
        timer = _("Timer to {timer}, higher cards to the box") if boxed else _("Timer to {timer}")
        said.append(timer.format(timer=state.timer))
    if fuse := events.first(events.FuseRevealed, position.events):
        said.append(_("That fuse was {length} long").format(length=fuse.length))
    lead = _("Too slow!") if events.first(events.BoomyJumped, position.events) and not exploded else ""
    sets = {spot: wanted[spot] for spot in (BOOMY, TIMER) if spot in wanted}
    yield Instruction(_BETWEEN.join(said), lead=lead, sets=sets)
    text = _("Everyone: take your cards back") if state.cards == HAND_SIZE else _("Put played cards aside")
    yield Instruction(text, _("{count} in hand").format(count=state.cards), sets={HAND: state.cards})


def totals(spots: Collection[Spot], scene: Scene[State]) -> list[Instruction]:
    state, names = scene.position.state, scene.names
    wanted = {spot: amount for spot, amount in layout(state, scene.count_on_screen).items() if spot in spots}
    lines = []
    for seat in state.seats:
        if own := {spot: amount for spot, amount in wanted.items() if spot[0] == seat}:
            lines.append(Instruction(_seat_totals(state, seat, own, names), seats=(seat,), sets=own))
    hands = _("This round began with {count} cards each") if state.row else _("{count} cards in each hand")
    middle = {
        BOOMY: _("{name} should have Boomy").format(name=names[state.boomy]),
        TIMER: _("Timer at {timer}").format(timer=state.timer),
        HAND: hands.format(count=state.cards),
    }
    if shared := {spot: wanted[spot] for spot in middle if spot in wanted}:
        lines.append(Instruction(_BETWEEN.join(middle[spot] for spot in shared), sets=shared))
    return lines


def _seat_totals(state: State, seat: int, spots: Layout, names: Names) -> str:
    player, said = state.player(seat), []
    if (seat, "in") in spots:
        said.append(_("{name} is in the game") if seat in state.ring else _("{name} is out"))
    counts = {
        "explosions": ngettext("{count} explosion token", "{count} explosion tokens", player.explosions),
        "shrapnel": ngettext("{count} shrapnel token", "{count} shrapnel tokens", player.shrapnel),
    }
    held = [text.format(count=spots[seat, kind]) for kind, text in counts.items() if (seat, kind) in spots]
    if held:
        said.append(_("{name} has {tokens}") if state.house.dealt else _("{name} should have {tokens}"))
    return _BETWEEN.join(said).format(name=names[seat], tokens=", ".join(held))


def ends_turn(position: Position[State]) -> bool:
    return events.first(events.RoundEnded, position.events) is not None


def baseline(position: Position[State], seat: int) -> Position[State]:
    """Everyone plays in every round, so all changes show from the last round's end until the next one's."""
    while position.before and not ends_turn(position):
        position = position.before
    return position.before or position


def prompt(scene: Scene[State]) -> Instruction | None:
    state, names, seat = scene.position.state, scene.names, acting(scene)
    if state.phase == SCORING and not state.house.dealt:
        seats = (seat,) if seat else state.unscored
        text = _("{names}: turn your tokens over").format(names=everyone(seats, names))
        if seat in scene.stand_ins:
            text = _("Turn over {name}’s tokens").format(name=everyone(seats, names))
        return Instruction(text, unbeatable(state, names), seats=seats)
    if state.phase != PLAYING:
        return None
    if state.house.counting or (scene.wait and scene.wait.seat):
        again = events.first(events.RoundRestarted, scene.position.events)
        text = _("{name}: lay a card face down").format(name=names[state.boomy])
        return Instruction(text, _("the round starts again") if again else "", seats=(state.boomy,))
    if seat is None or seat in scene.stand_ins:
        return None
    text = _("{name}: turn your card over") if seat == state.boomy else _("{name}: lay a card face up")
    last = events.first(events.CardPlayed, scene.position.events)
    aside = (
        _("{name} played {card}").format(name=names[last.seat], card=card_title(last.card)) if last else ""
    )
    lead = _("Too slow!") if seat in state.late else ""
    return Instruction(text.format(name=names[seat]), aside, seats=(seat,), lead=lead)


def wait(scene: Scene[State]) -> Wait | None:
    state = scene.position.state
    if turn(state) is None or state.under_way:
        return None
    if state.boomy not in scene.stand_ins:
        return Wait(_("{name}’s card is down").format(name=scene.names[state.boomy]), state.boomy)
    ended = round_just_ended(scene.position)
    return Wait(_("Go on")) if ended and events.first(events.Exploded, ended.events) else None


def set_up_again(scene: Scene[State]) -> str:
    if scene.position.state.house.real_tokens:
        return _("Set up again, and shuffle the tokens")
    return _("Set up again, with five cards each")


def controls(state: State, seat: int, names: Names) -> list[Control]:
    player = state.player(seat)
    shown: list[Control] = [
        Switch("boomy", _("Holds Boomy"), "fuse", seat == state.boomy, Move(seat, "set boomy"))
    ]
    if not state.house.blow_up:
        shown.append(_stepper(_("Explosions"), "burst", seat, "explosions", player.explosions))
        shown.append(_stepper(_("Shrapnel"), "shrapnel", seat, "shrapnel", player.shrapnel))
    if not state.house.hidden_fuse:
        shown.append(_stepper(_("Timer"), "timer", None, "timer", state.timer))
    return [*shown, _stepper(_("Cards in hand"), "cards", None, "cards", state.cards)]


def _stepper(label: str, icon: str, seat: int | None, what: str, value: int) -> Stepper:
    down, up = (Move(seat, f"set {what}", (value + step,)) for step in (-1, 1))
    return Stepper(what, label, icon, str(value), down, up)


def remedy(state: State, refused: Move) -> Remedy | None:
    if (refusal := check(state, refused)) is None or refusal.why is not events.Why.NOT_IN_HAND:
        return None
    return Remedy(_("It is in my hand"), (Move(None, "set cards", (state.cards,)),))
