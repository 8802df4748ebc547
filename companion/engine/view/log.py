"""The game as lines of plain sentences, undone moves included, and what a line could be changed to."""

from typing import NamedTuple

from companion.core.language import _
from companion.core.parts.view import Offer, Scene, final_offers, views_of
from companion.core.rules import Move
from companion.engine import line, notes
from companion.engine.state import LiveGame, Purpose, State
from companion.engine.view.veil import Veil


class LogLine(NamedTuple):
    """One line of the log. `number` counts the moves up to and including it; 0 is the start.

    A move can be put before one that is `insertable`. Those that a change has `dropped` come last.
    """

    number: int
    text: str
    outcome: str = ""
    seat: int | None = None
    correction: bool = False
    by_stand_in: bool = False
    undone: bool = False
    changeable: bool = False
    insertable: bool = False
    changed: bool = False
    dropped: bool = False


class Alternative(NamedTuple):
    """What an earlier move could have been. With no `move`, it is taken out. `seat` is whom it is about."""

    move: Move | None
    text: str
    art: str = ""
    seat: int | None = None


def log_lines(state: State, numbers: range) -> tuple[LogLine, ...]:
    """Words only the lines asked for, and replays undone moves only as far as those."""
    if (live := state.live) is None:
        return ()
    veil, changes = Veil(live), notes.standing_changes(live)
    entries = (*live.entries, *notes.dropped_moves(changes))
    numbers = range(max(0, numbers.start), min(numbers.stop, len(entries) + 1))
    positions = line.replay(
        live.game, live.position, live.entries[live.number : max(0, numbers.stop - 1)]
    ).line()

    def word(number: int) -> LogLine:
        if number == 0:
            return LogLine(0, _("The game begins"))
        (move, by_stand_in), dropped = entries[number - 1], number > len(live.entries)
        text, *outcome = [veil.move_words(number, move)] if dropped else veil.narrate(positions[number])
        return LogLine(
            number,
            text,
            " ".join(outcome),
            move.seat,
            move.is_correction,
            by_stand_in,
            undone=number > live.number,
            changeable=not why_not_change(live, number),
            insertable=not why_not_change(live, number, insert=True),
            changed=any(change.number == number and not change.removed for change in changes),
            dropped=dropped,
        )

    return tuple(map(word, numbers))


def why_not_change(live: LiveGame, number: int, *, insert: bool = False) -> str:
    """Says why the move of that number cannot be changed, or have one put before it."""
    if live.purpose is not Purpose.PLAY or not 1 <= number <= live.number + insert:
        return _("Only a move that stands in a real game can be changed.")
    if number <= live.number and line.by_the_table(live.game, line.back_to(live.position, number)):
        return _("Only the table makes that move.")
    if insert:
        return ""
    move, by_stand_in = live.entries[number - 1]
    if by_stand_in:
        return _("A stand-in’s move cannot be changed.")
    return _("A secret move cannot be changed.") if Veil(live).hides(move, number) else ""


def alternatives(state: State, number: int, *, insert: bool = False) -> tuple[Alternative, ...]:
    """Lists what could stand in place of that move, or before it.

    They come from the veiled position, so that a card's absence gives no hand away.
    """
    if (live := state.live) is None or why_not_change(live, number, insert=insert):
        return ()
    veil, views = Veil(live), views_of(live.game)
    made = None if insert else live.entries[number - 1].move
    before = veil.position(line.back_to(live.position, number - 1))
    legal = [move for move in live.game.rules.legal(before.state) if move.seat]
    if made and (made.is_correction or not legal):
        return (Alternative(None, _("Take it out"), "bin"),)
    keys = views.offers(Scene(before, veil.names)) if views else ()
    offers = {offer.move: offer for offer in final_offers(keys)}

    def alternative(move: Move) -> Alternative:
        offer = offers.get(move) or Offer("", move, "")
        return Alternative(move, live.game.words.move(move, veil.names), offer.art, offer.target or move.seat)

    return tuple(alternative(move) for move in legal if move != made)
