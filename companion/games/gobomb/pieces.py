"""Where the real pieces of Go Bomb! belong, and how to tell people to move them.

Cards of earlier rounds are never named, since remembering them is part of the game.
"""

from collections.abc import Collection, Iterator

from companion.core.language import _, ngettext
from companion.core.parts.pieces import Amount, Difference, Instruction, Layout, Spot
from companion.core.parts.view import Scene
from companion.core.position import Position
from companion.games.gobomb import events
from companion.games.gobomb.rules import turn
from companion.games.gobomb.state import HAND_SIZE, OVER, PLAYING, SCORING, State
from companion.games.gobomb.words import card_title, everyone

EXPLOSION, FACE_DOWN = "explosion", "face-down"
"""What the card can wait for."""
_BOOMY, _TIMER, _HAND, _DOWN = ((0, what) for what in ("boomy", "timer", "cards", "down"))


def layout(position: Position[State], count_on_screen: bool) -> Layout:
    state, spots = position.state, dict[Spot, Amount]()
    for seat in state.seats:
        spots[seat, "in"] = int(seat in state.ring)
        spots[seat, "explosions"] = state.player(seat).explosions
        spots[seat, "shrapnel"] = state.player(seat).shrapnel
        spots[seat, "card"] = state.laid.get(seat, "")
    spots[_DOWN] = state.boomy if state.row else 0
    if state.phase == PLAYING:
        spots[_BOOMY], spots[_HAND] = state.boomy, state.cards
        if not count_on_screen:
            spots[_TIMER] = state.timer
    return spots


def moved_already(position: Position[State], by_stand_in: bool) -> Layout:
    state, found = position.state, dict[Spot, Amount]()
    for event in position.events:
        match event:
            case events.CardPlayed(seat, card):
                found |= {_DOWN: state.boomy} | ({} if by_stand_in else {(seat, "card"): card})
            case events.RoundEnded(holder, timer) if position.before is not None:
                found |= {(seat, "card"): "" for seat in state.seats}
                found |= {_DOWN: 0, _HAND: position.before.state.cards - 1}
                if state.house.counting:  # Such a table has moved Boomy and the time cards itself.
                    found |= {_BOOMY: holder, _TIMER: timer}
            case events.Corrected("boomy", seat):
                found[_BOOMY] = seat
            case events.Corrected(what, seat, value):
                found[seat or 0, what] = value
    return found


def outcome(scene: Scene[State]) -> str:
    return _("Boom!") if _exploded(scene.position) else ""


def prompt(scene: Scene[State]) -> Instruction | None:
    state, names = scene.position.state, scene.names
    if state.phase == SCORING:
        text = _("{names}: turn your tokens over").format(names=everyone(state.unscored, names))
        return Instruction(text, seats=state.unscored)
    seat, holder = turn(state), state.boomy
    if state.phase == OVER or (state.row and seat in scene.stand_ins):
        return None
    if seat is not None and state.row:
        sentence = _("{name}: turn your card over") if seat == holder else _("{name}: lay a card face up")
        return Instruction(sentence.format(name=names[seat]), seats=(seat,))
    if holder in scene.stand_ins:  # Nobody could lay its card face down without seeing it.
        text, seats = _("Leave a gap for {name}’s secret card"), tuple[int, ...]()
    else:
        text, seats = _("{name}: lay a card face down"), (holder,)
    aside = (
        "" if seat is None or seat in scene.stand_ins else _("then {name}’s card").format(name=names[seat])
    )
    return Instruction(text.format(name=names[holder]), aside, seats=seats)


def pauses(position: Position[State], stand_ins: Collection[int]) -> tuple[str, ...]:
    state = position.state
    blast = (EXPLOSION,) * (_exploded(position) and state.phase != OVER)
    blind = not state.row and state.boomy not in stand_ins and turn(state) in stand_ins
    return blast + (FACE_DOWN,) * blind


def steps(difference: Difference, scene: Scene[State]) -> list[Instruction]:
    wanted = {spot: amounts for spot, amounts in difference.items() if amounts[1] is not None}
    found = [step for seat in scene.names for step in _own_steps(seat, wanted, scene)]
    if _TIMER in difference and _TIMER not in wanted and scene.position.state.phase == PLAYING:
        found.append(Instruction(_("Put the time cards back in the box"), art="timer"))
    return [*found, *_shared_steps(wanted, scene), *_card_steps(wanted, scene)]


def _own_steps(seat: int, difference: Difference, scene: Scene[State]) -> Iterator[Instruction]:
    name = scene.names[seat]
    if (seating := difference.get((seat, "in"))) not in (None, (None, 1)):
        text = _("{name}: come back in") if seating[1] else _("{name}: sit out")
        yield Instruction(text.format(name=name), seats=(seat,))
    for kind, art in (("explosions", "burst"), ("shrapnel", "shrapnel")):
        before, after = difference.get((seat, kind), (None, 0))
        if before is not None or after:
            gain = int(after or 0) - int(before or 0)
            text = _tokens(kind, gain).format(name=name, count=abs(gain))
            yield Instruction(text, f"{name} {after}", art, (seat,))


def _tokens(kind: str, gain: int) -> str:
    if gain == 0:
        return _("{name}: check your tokens")
    if kind == "explosions" and gain > 0:
        return ngettext("{name}: draw an explosion token", "{name}: draw {count} explosion tokens", gain)
    if kind == "explosions":
        return ngettext("{name}: return an explosion token", "{name}: return {count} explosion tokens", -gain)
    if gain > 0:
        return ngettext("{name}: draw a shrapnel token", "{name}: draw {count} shrapnel tokens", gain)
    return ngettext("{name}: return a shrapnel token", "{name}: return {count} shrapnel tokens", -gain)


def _shared_steps(difference: Difference, scene: Scene[State]) -> Iterator[Instruction]:
    state = scene.position.state
    if _BOOMY in difference:
        holder = int(difference[_BOOMY][1] or 0)
        yield Instruction(
            _("{name}: take Boomy").format(name=scene.names[holder]), art="boomy", seats=(holder,)
        )
    if _TIMER in difference:
        before, timer = difference[_TIMER]
        if before is None and timer == state.full_timer:
            text = _("Stack time cards 0 to {timer}")
        elif not _exploded(scene.position):
            text = _("Timer to {timer}")
        else:
            text = (
                _("Timer to {timer}, higher cards to the box")
                if state.house.blow_up
                else _("Timer back to {timer}")
            )
        yield Instruction(text.format(timer=timer), art="timer")
    if _HAND in difference:
        before, cards = difference[_HAND]
        if cards != HAND_SIZE:
            text = _("Everyone: begin this round with {cards} cards")
        else:
            text = (
                _("Everyone: take your five cards") if before is None else _("Everyone: take your cards back")
            )
        yield Instruction(text.format(cards=cards), art="cards", seats=state.ring)


def _card_steps(difference: Difference, scene: Scene[State]) -> Iterator[Instruction]:
    names = scene.names
    before, after = (int(seat or 0) for seat in difference.get(_DOWN, (0, 0)))
    if before and before != scene.position.state.boomy:
        yield Instruction(
            _("{name}: take back your face-down card").format(name=names[before]), seats=(before,)
        )
    if after and after not in scene.stand_ins:
        yield Instruction(
            _("{name}: lay your card face down again").format(name=names[after]), seats=(after,)
        )
    for seat, name in names.items():
        laid, card = difference.get((seat, "card"), (None, ""))
        if card:
            text = _("Lay {card} for {name}") if seat in scene.stand_ins else _("{name}: lay {card} face up")
            yield Instruction(
                text.format(name=name, card=card_title(str(card))), art=str(card), seats=(seat,)
            )
        elif laid is not None:
            yield Instruction(_("{name}: take back your face-up card").format(name=name), seats=(seat,))


def _exploded(position: Position[State]) -> bool:
    return any(isinstance(event, events.Exploded) for event in position.events)
