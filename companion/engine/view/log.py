"""A game as lines of plain sentences, undone moves included, and what a line could be changed to."""

from typing import NamedTuple

from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.view import Offer, Scene, final_offers, views_of
from companion.engine.view.changed_moves import standing_changes
from companion.engine.view.model import Purpose, Viewer
from companion.engine.view.snapshot import Snapshot
from companion.engine.view.veil import Veil


class LogLine(NamedTuple):
    """One line of the log. `number` counts the moves up to and including it; 0 is the start.

    The moves that a change has `dropped` come after all the others.
    """

    number: int
    text: str
    outcome: str = ""
    seat: int | None = None
    correction: bool = False
    by_stand_in: bool = False
    undone: bool = False
    changeable: bool = False
    changed: bool = False
    dropped: bool = False


class Alternative(NamedTuple):
    """What an earlier move could have been. With no `move`, it is taken out. `seat` is whom it is about."""

    move: Move | None
    text: str
    art: str = ""
    seat: int | None = None


def log_lines(now: Snapshot, viewer: Viewer, numbers: range) -> tuple[LogLine, ...]:
    """Words only the lines asked for, and replays undone moves only as far as those."""
    veil, positions, changes = Veil(now, viewer), now.position.line(), standing_changes(now)
    dropped = changes[-1].dropped_moves if changes else ()
    numbers = range(max(0, numbers.start), min(numbers.stop, len(now.entries) + len(dropped) + 1))
    for entry in now.entries[now.position.number : max(0, numbers.stop - 1)]:
        positions.append(positions[-1].after(now.game.rules, entry.move))

    def line(number: int) -> LogLine:
        if number == 0:
            return LogLine(0, _("The game begins"))
        is_dropped = number > len(now.entries)
        move, by_stand_in = dropped[number - len(now.entries) - 1] if is_dropped else now.entries[number - 1]
        text, *outcome = [veil.words(move, number)] if is_dropped else veil.recount(positions[number])
        return LogLine(
            number,
            text,
            " ".join(outcome),
            move.seat,
            move.is_correction,
            by_stand_in,
            undone=number > now.position.number,
            changeable=not why_not_change(now, number),
            changed=any(change.number == number and not change.removed for change in changes),
            dropped=is_dropped,
        )

    return tuple(map(line, numbers))


def why_not_change(now: Snapshot, number: int) -> str:
    """Says why the move of that number cannot be changed. It is empty if it can."""
    if now.purpose is not Purpose.PLAY or not 1 <= number <= now.position.number:
        return _("Only a move that stands in a real game can be changed.")
    move, by_stand_in = now.entries[number - 1]
    if by_stand_in:
        return _("A stand-in’s move cannot be changed.")
    return _("A secret move cannot be changed.") if Veil(now, Viewer()).hides(move, number) else ""


def alternatives(now: Snapshot, viewer: Viewer, number: int) -> tuple[Alternative, ...]:
    """Lists them by the veiled position, so that a card's absence gives no hand away."""
    if why_not_change(now, number):
        return ()
    made, veil, views = now.entries[number - 1].move, Veil(now, viewer), views_of(now.game)
    before = veil.position(now.position.line()[number - 1])
    legal = now.game.rules.legal(before.state)
    if made.is_correction or not legal:
        return (Alternative(None, _("Take it out"), "bin"),)
    scene = Scene(before, None, veil.names, None, (), memory_aid=False, count_on_screen=False)
    offers = {offer.move: offer for offer in final_offers(views.offers(scene))} if views else {}

    def alternative(move: Move) -> Alternative:
        offer = offers.get(move) or Offer("", move, "")
        text = now.game.words.move(move, veil.names)
        return Alternative(move, text, offer.art, offer.target or move.seat)

    return tuple(alternative(move) for move in legal if move != made)
