"""Picks the calls that the voice is to make, and times each by the beats."""

from collections.abc import Sequence

from companion.core.game import Game
from companion.core.parts.calls import CallKind, calls_of
from companion.core.parts.cues import Beat
from companion.core.position import AnyPosition
from companion.engine.view.model import SpokenLine
from companion.storage.settings import Settings

SHOWN_SHARE = 0.7
"""How far into a beat the screen has shown its outcome, and its effect is past its loudest."""


def spoken_lines(
    game: Game, position: AnyPosition, beats: Sequence[Beat], settings: Settings
) -> tuple[SpokenLine, ...]:
    """Gives the lines for the last move. An event with no beat shows with the one before."""
    part = None if settings.voice == "off" else calls_of(game)
    if part is None:
        return ()
    # By identity, since events of different kinds can be equal as tuples.
    shown, end = {}, 0.0
    for beat in beats:
        shown[id(beat.event)] = end + SHOWN_SHARE * beat.seconds
        end += beat.seconds
    latest = 0.0
    for event in position.events:
        latest = shown.setdefault(id(event), latest)
    return tuple(
        SpokenLine(end if event is None else shown[id(event)], sentence, seats, kind is CallKind.TURN)
        for event, kind, sentence, seats in part.calls(position, settings.count_on == "screen")
        if kind is not CallKind.STEP or settings.voice == "steps"
    )
