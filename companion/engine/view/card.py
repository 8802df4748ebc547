"""Makes the instruction card: the difference between the real pieces and the game."""

from typing import Any

from companion.core.language import N_, _
from companion.core.parts.lesson import REMARK
from companion.core.parts.pieces import pieces_of
from companion.core.parts.view import Scene
from companion.core.position import AnyPosition, Position
from companion.engine.view.ledger import Occasion
from companion.engine.view.lesson import unread_remarks
from companion.engine.view.model import InstructionCard, Purpose
from companion.engine.view.snapshot import Snapshot

SET_UP = "set-up"
_HEADINGS = {
    Occasion.SET_UP: N_("Set the table like this"),
    Occasion.REMATCH: N_("Rematch!"),
    Occasion.BACK: N_("Undone"),
    Occasion.FORWARD: N_("Redone"),
    Occasion.REWRITE: N_("Put right"),
}


def instruction_card(now: Snapshot, scene: Scene[Any]) -> InstructionCard:
    pieces, ledger = pieces_of(now.game), now.ledger
    if pieces is None:
        return InstructionCard()
    scene = scene._replace(position=as_told(scene.position, ledger.occasion))
    steps = tuple(
        step._replace(done=ticked)
        for ticked in (True, False)
        for difference in ledger.differences(ticked=ticked)
        for step in pieces.steps(difference, scene)
    )
    if ledger.cleared:
        outcome = ""
    elif ledger.from_nothing and steps:
        outcome = _(_HEADINGS[Occasion.SET_UP])
    elif ledger.occasion is Occasion.MOVE:
        outcome = pieces.outcome(scene)
    else:
        outcome = _(_HEADINGS.get(ledger.occasion, "")) if steps else ""
    pause = awaited(now)
    return InstructionCard(outcome, steps, pieces.prompt(scene), bool(pause), pause)


def awaited(now: Snapshot) -> str:
    """Names the slow or secret thing that the card waits for. It is empty if there is none."""
    pieces, ledger = pieces_of(now.game), now.ledger
    if now.purpose is Purpose.LESSON:
        return REMARK if unread_remarks(now) else ""
    if pieces is None:
        return ""
    with_people = now.purpose is Purpose.PLAY
    pauses = pieces.pauses(as_told(now.position, ledger.occasion), now.stand_ins if with_people else ())
    laying_out = ledger.occasion in (Occasion.SET_UP, Occasion.REMATCH) and ledger.changes
    if not pauses and laying_out and with_people and now.is_stand_in(now.turn):
        pauses = (SET_UP,)
    return next(iter(pauses[ledger.cleared :]), "")


def as_told(position: AnyPosition, occasion: Occasion) -> AnyPosition:
    """Drops a position's events unless its move has just been made."""
    return position if occasion is Occasion.MOVE else Position(position.state)
