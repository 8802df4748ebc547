"""The instruction card, the changes beside players' numbers, and what the voice says."""

from typing import Any

from companion.core.language import N_, _
from companion.core.parts.cues import CallKind, cues_of
from companion.core.parts.view import Layout, Scene, pieces_of
from companion.core.rules import AnyPosition
from companion.engine import line
from companion.engine.state import LiveGame, Opening
from companion.engine.view.model import Card, SpokenLine
from companion.engine.view.veil import Veil
from companion.storage.model import Settings

_NOTICES: dict[Opening | None, str] = {
    Opening.NEW: N_("Set the table up"),
    Opening.RESUMED: N_("Check the table against the screen"),
}
SHOWN_SHARE = 0.7
"""How far into a beat the screen has shown its outcome, and its effect is past its loudest."""


def layout(live: LiveGame, position: AnyPosition, settings: Settings) -> Layout:
    """Gives where the real pieces belong, as everybody may know it."""
    pieces = pieces_of(live.game)
    return pieces.layout(Veil(live).state(position), settings.count_on == "screen") if pieces else {}


def card(live: LiveGame, veil: Veil, scene: Scene[Any], settings: Settings) -> Card:
    if (pieces := pieces_of(live.game)) is None:
        return Card(heading=_heading(live))
    steps = tuple(
        step
        for position in line.since(live.position, live.steps_from)
        if position.move and not position.move.is_correction
        for step in pieces.steps(scene._replace(position=veil.position(position)))
    )
    in_use = layout(live, live.position, settings) if live.unsure else {}
    spots = tuple(spot for spot in in_use if spot in live.unsure)
    # A step gives what belongs in the middle of the table as a total already.
    unsaid = [spot for spot in spots if spot[0] or not any(spot in step.sets for step in steps)]
    notice = (
        pieces.set_up_again(scene) if live.opening is Opening.REMATCH else _(_NOTICES.get(live.opening, ""))
    )
    return Card(
        notice=notice,
        set_up=live.opening in (Opening.NEW, Opening.REMATCH),
        steps=steps,
        heading=_heading(live),
        totals=tuple(pieces.totals(unsaid, scene)) if unsaid else (),
        rings=spots,
        prompt=pieces.prompt(scene),
    )


def _heading(live: LiveGame) -> str:
    jump, move = live.jump, live.position.move
    if jump is None:
        return _("Put right") if move and move.is_correction and not live.opening else ""
    return _("Put right") if jump.rewrote else _("Redone") if jump.came_from < live.number else _("Undone")


def changes(live: LiveGame) -> dict[int, dict[str, int]]:
    """Gives, by seat, how each of its numbers differs since its last turn, or a stand-in's with that turn."""
    if (pieces := pieces_of(live.game)) is None:
        return {}
    veil, found = Veil(live), dict[int, dict[str, int]]()
    baselines = {seat: pieces.baseline(live.position, seat) for seat in live.game.rules.seats_in(live.state)}
    for seat in baselines.keys() & live.stand_ins if baselines.keys() - live.stand_ins else ():
        baselines[seat] = line.back_to(baselines[seat], line.before_stand_ins_run(live, seat))
    # They show wherever the count is kept.
    layouts = {each: pieces.layout(veil.state(each), False) for each in {live.position, *baselines.values()}}
    for seat, baseline in baselines.items():
        for (owner, what), then in layouts[baseline].items() if baseline is not live.position else ():
            now = layouts[live.position].get((owner, what)) if owner == seat else None
            if isinstance(now, int) and isinstance(then, int) and now != then:
                found.setdefault(seat, {})[what] = now - then
    return found


def spoken_lines(live: LiveGame, veil: Veil, settings: Settings) -> tuple[SpokenLine, ...]:
    """Gives the lines for the last command's moves. An event with no beat shows with the one before."""
    if settings.voice == "off" or (part := cues_of(live.game)) is None:
        return ()
    shown, end = dict[object, float](), 0.0
    for beat in live.beats:  # With its type, since events of different kinds can be equal as tuples.
        shown.setdefault((type(beat.event), beat.event), end + SHOWN_SHARE * beat.seconds)
        end += beat.seconds
    lines, latest = list[SpokenLine](), 0.0
    for position in map(veil.position, line.since(live.position, live.moved_from) or [live.position]):
        for event in position.events:
            latest = shown.setdefault((type(event), event), latest)
        said = [
            SpokenLine(
                shown.get((type(event), event), end) if event is not None else end, sentence, seats, turn
            )
            for event, kind, sentence, seats in part.calls(position, settings.count_on == "screen")
            if (turn := kind is CallKind.TURN) or kind is CallKind.HIGHLIGHT or settings.voice == "steps"
        ]
        # Only the last move says whose turn it is.
        lines = [each for each in lines if not (each.ends_turn and each.delay == end)] + said
    return tuple(lines)
