"""What the text table says about each change to the game."""

from itertools import groupby

from companion.core.forms import NumberSlot
from companion.core.house_rules import spell
from companion.core.language import _, listed, ngettext
from companion.core.move import Move
from companion.core.record.notation import usage
from companion.core.recount import recount
from companion.parts.cues import TICK
from companion.view.snapshot import Cause, Snapshot


def narrate(now: Snapshot) -> list[str]:
    """What happened, what to do with the pieces, which cues fired, and where the game stands."""
    if now.cause is Cause.DRAFTED:
        return [*_cues(now), *_holds(now)]
    if now.cause is Cause.MOVED:
        return ["", *_move(now), *_cues(now), *standing(now)]
    if now.cause is Cause.JUMPED:
        return ["", *_jump(now), *standing(now)]
    if now.cause is Cause.OPENED:
        return [*_opening(now), *_pieces(now.instructions()), *standing(now)]
    return []


def standing(now: Snapshot) -> list[str]:
    words = now.game.words
    lines = [
        *(f"  {line}" for line in words.picture(now.state, now.names)),
        words.prompt(now.state, now.names),
    ]
    if not now.is_stand_in(now.turn) and (moves := _offers(now)):
        lines.append(_("Moves: {moves}").format(moves=", ".join(moves)))
    return lines


def log(now: Snapshot) -> list[str]:
    moves = enumerate(now.position.moves(), 1)
    lines = [f"{number}. {now.game.words.move(move, now.names)}" for number, move in moves]
    return lines or [_("No move has been made yet.")]


def _opening(now: Snapshot) -> list[str]:
    lines = [_("{game}, with {players}.").format(game=now.game.title, players=listed([*now.names.values()]))]
    changed = [
        f"{rule.name} = {spell(now.setup.house_rules[rule.name])}"
        for rule in now.game.rules.HOUSE_RULES
        if now.setup.house_rules[rule.name] != rule.default
    ]
    if changed:
        lines.append(_("House rules: {rules}").format(rules=", ".join(changed)))
    if now.position.move:
        count, last = now.position.number, now.game.words.move(now.position.move, now.names)
        text = ngettext("After {count} move. Last: {move}", "After {count} moves. Last: {move}", count)
        lines.append(text.format(count=count, move=last))
    return lines


def _move(now: Snapshot) -> list[str]:
    # The turn's earlier instructions are still in sight above; said again, they might be done again.
    return [*recount(now.game, now.position, now.names), *_pieces(now.instructions_after(now.position))]


def _jump(now: Snapshot) -> list[str]:
    if now.came_from is None:
        return [_("The count so far is cleared.")]
    start, end = now.came_from.number, now.position.number
    if start < end:
        text, entries = _("Redone: {move}"), now.entries[start:end]
    else:
        text, entries = _("Undone: {move}"), now.entries[end:start][::-1]
    moves = [text.format(move=now.game.words.move(entry.move, now.names)) for entry in entries]
    return [*moves, *_pieces(now.instructions())]


def _pieces(instructions: list[str]) -> list[str]:
    return [f"* {line}" for line in instructions]


def _cues(now: Snapshot) -> list[str]:
    told = []
    for cue, run in groupby((beat for beat in now.beats if beat.cue), lambda beat: beat.cue):
        assert cue is not None
        beats = list(run)
        if cue is TICK:
            told.append(" ".join([_(cue.title), *(str(beat.left) for beat in beats)]))
        else:
            told.append(_(cue.title) if len(beats) == 1 else f"{_(cue.title)} ×{len(beats)}")
    return [_("Cue: {cues}").format(cues=", ".join(told))] if told else []


def _holds(now: Snapshot) -> list[str]:
    holds = {seat: now.meanings(seat, now.since).hold for seat in now.setup.seats}
    text = _("{name}, hold your button for: {action}")
    return [text.format(name=now.names[seat], action=hold.label) for seat, hold in holds.items() if hold]


def _offers(now: Snapshot) -> list[str]:
    """The moves open now, as they are typed, with `|` between choices for the last word."""
    endings: dict[Move, list[str]] = {}
    for move in now.game.rules.legal(now.state):
        stem = move._replace(seat=None if move.seat == now.turn else move.seat, args=move.args[:-1])
        endings.setdefault(stem, []).extend(word for arg in move.args[-1:] for word in _veiled(now, arg))
    offers = [f"{stem} {'|'.join(dict.fromkeys(words))}".rstrip() for stem, words in endings.items()]
    return offers or _numbers_wanted(now)


def _veiled(now: Snapshot, arg: int | str) -> tuple[str, ...]:
    """What is left of a hand is for its player to remember, so any one card stands for them all."""
    hands = (value for value in now.setup.house_rules.values() if isinstance(value, tuple))
    return next((hand for hand in hands if arg in hand), (str(arg),))


def _numbers_wanted(now: Snapshot) -> list[str]:
    """The rules do not list a move that may take any number, such as a score."""
    rules = now.game.rules
    return [
        f"{seat} {usage(form)}"
        for form in rules.FORMS
        if list(map(type, form.slots)) == [NumberSlot]
        for seat in rules.seats_in(now.state)
        if not (move := Move(seat, form.verb, (0,))).is_correction and rules.check(now.state, move) is None
    ]
