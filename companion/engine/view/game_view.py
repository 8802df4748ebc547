"""Makes the view of a game for one viewer."""

from typing import Any

from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.corrections import corrections_of
from companion.core.parts.cues import Glow, cues_of
from companion.core.parts.story import stories_of
from companion.core.parts.view import Offer, Scene, views_of
from companion.engine.view.aim import aim_view
from companion.engine.view.card import instruction_card
from companion.engine.view.changed_moves import change_to_undo, standing_changes
from companion.engine.view.ledger import Occasion
from companion.engine.view.lesson import lesson_view
from companion.engine.view.model import (
    ButtonView,
    Cause,
    ChangeView,
    CorrectionView,
    GameView,
    LessonView,
    Purpose,
    ResultView,
    SeatCorrections,
    Viewer,
)
from companion.engine.view.snapshot import Snapshot
from companion.engine.view.spoken import spoken_lines
from companion.engine.view.veil import Veil
from companion.storage.settings import Settings


def game_view(now: Snapshot, viewer: Viewer, settings: Settings, *, paused: bool = False) -> GameView:
    """Words the game in the current language."""
    veil, seen, scene = _through_the_veil(now, viewer, settings)
    game, names, number = now.game, veil.names, now.position.number
    views, cues = views_of(game), cues_of(game)
    beats = now.beats if now.cause in (Cause.MOVED, Cause.DRAFTED) else ()
    if seen.position.move != now.position.move:
        beats = tuple(beat._replace(event=None) for beat in beats)
    is_news = now.cause is Cause.MOVED or (now.cause is Cause.OPENED and not number)
    offers, players = ((), ()) if viewer.looks else (_offers(seen, scene), now.setup.seats)
    lesson = lesson_view(now, scene.count_on_screen) if now.purpose is Purpose.LESSON else None
    return GameView(
        key=game.key,
        id=now.id,
        purpose=now.purpose,
        cause=now.cause,
        revision=now.revision,
        turn_id=now.turn_id,
        setup=now.setup,
        names=names,
        seats=now.seats,
        seats_in=game.rules.seats_in(now.state),
        stand_ins=now.stand_ins,
        moves=number,
        moves_with_undone=len(now.entries),
        last_move=seen.position.move,
        elapsed=now.elapsed,
        turn=now.turn,
        winners=now.winners,
        headline=game.words.prompt(seen.state, names),
        told=tuple(_told(now, veil)),
        picture=tuple(game.words.picture(seen.state, names)),
        board=views.board(scene) if views else game.rules.facts(seen.state),
        offers=offers,
        buttons={seat: _button(seen, seat, settings, lesson) for seat in players},
        aim=None if paused else aim_view(seen, offers),
        card=instruction_card(now, scene),
        change=ChangeView(changes[-1].dropped, change_to_undo(now) is not None)
        if (changes := standing_changes(now))
        else None,
        undo=_undo_words(now, veil, viewer),
        redo=veil.move_words(number + 1) if number < len(now.entries) else "",
        beats=beats,
        since=now.since,
        ends=now.ends,
        glow=cues.glow(seen.state, now.draft) if cues else Glow(now.winners or (now.turn or 0,)),
        spoken=spoken_lines(game, seen.position, beats, settings) if viewer.speaks and is_news else (),
        hints=now.offers_hints,
        waiting=now.waiting,
        seconds_left=now.seconds_left,
        corrections=_corrections(seen) if paused else {},
        lesson=lesson,
        result=result_view(now._replace(setup=veil.setup)) if now.winners else None,
    )


def own_offers(now: Snapshot, seat: int, settings: Settings) -> tuple[Offer, ...]:
    """Gives the offers of a seat's view, without the rest of it."""
    return _offers(*_through_the_veil(now, Viewer(seat), settings)[1:])


def result_view(end: Snapshot) -> ResultView:
    stories = stories_of(end.game)
    return ResultView(stories.story(end.position, end.names) if stories else None, next_starter(end)[1])


def next_starter(end: Snapshot) -> tuple[int, str]:
    """Gives the seat that starts a rematch, and why: the game's own rule, or else as before."""
    stories = stories_of(end.game)
    ruled = stories.next_starter(end.position, end.names) if stories else None
    return ruled or (end.setup.first, _("{name} starts, as before.").format(name=end.names[end.setup.first]))


def _through_the_veil(now: Snapshot, viewer: Viewer, settings: Settings) -> tuple[Veil, Snapshot, Scene[Any]]:
    memory_aid, on_screen = viewer.aided and settings.memory_aid, settings.count_on == "screen"
    veil = Veil(now, viewer, memory_aid)
    seen = now._replace(setup=veil.setup, position=veil.position(now.position))
    return (
        veil,
        seen,
        Scene(seen.position, now.draft, veil.names, viewer.seat, now.stand_ins, memory_aid, on_screen),
    )


def _offers(seen: Snapshot, scene: Scene[Any]) -> tuple[Offer, ...]:
    views = views_of(seen.game)
    return tuple(
        _judged(offer, seen) for offer in (views.offers(scene) if views else _plain_offers(seen, scene))
    )


def _told(now: Snapshot, veil: Veil) -> list[str]:
    if now.cause is not Cause.JUMPED:
        return veil.recount(now.position)
    if now.came_from is None:
        return [_("The count so far is cleared.")]
    if now.ledger.occasion is Occasion.REWRITE:
        return [_("An earlier move has been changed.")]
    start, end = now.came_from, now.position.number
    if start < end:
        return [_("Redone: {move}").format(move=veil.move_words(n)) for n in range(start + 1, end + 1)]
    return [_("Undone: {move}").format(move=veil.move_words(n)) for n in range(start, end, -1)]


def _undo_words(now: Snapshot, veil: Veil, viewer: Viewer) -> str:
    if now.undoes_draft:
        return _("the count so far")
    if viewer.seat is None and (change := change_to_undo(now)):
        return _("the change to move {number}").format(number=change.number)
    target = now.undo_target()
    return veil.move_words(target.number) if target else ""


def _plain_offers(seen: Snapshot, scene: Scene[Any]) -> list[Offer]:
    """Offers each legal move, for a game with no `view` part."""
    moves = (move for move in seen.game.rules.legal(seen.state) if scene.seat in (None, move.seat))
    return [
        Offer(str(move._replace(seat=None)), move, seen.game.words.move(move, scene.names)) for move in moves
    ]


def _judged(offer: Offer, seen: Snapshot) -> Offer:
    """Adds why an offer is refused. The rules judge the veiled state, so no reason gives a secret away."""
    if offer.choices:
        choices = tuple(_judged(choice, seen) for choice in offer.choices)
        return offer._replace(
            choices=choices, why=choices[-1].why if all(each.why for each in choices) else ""
        )
    why = seen.why_not(offer.move._replace(args=(0,)) if offer.takes_number else offer.move)
    return offer._replace(why=why) if why else offer


def _button(seen: Snapshot, seat: int, settings: Settings, lesson: LessonView | None) -> ButtonView:
    """While a lesson's remark is being read, a press only reads on."""
    if lesson and lesson.reading:
        return ButtonView()
    press, hold, not_before = seen.button_actions(seat, seen.since, aiming=settings.aiming)
    labels = (press.label if press else "", hold.label if hold else "")
    moves = (press.move if press else None, hold.move if hold else None)
    return ButtonView(*labels, *moves, not_before, aims=bool(hold and hold.aims))


def _corrections(seen: Snapshot) -> dict[int, SeatCorrections]:
    corrections = corrections_of(seen.game)
    return {
        seat: SeatCorrections(
            tuple(
                CorrectionView(control, {step: seen.why_not(move) for step, move in control.moves.items()})
                for control in (corrections.controls(seen.state, seat, seen.names) if corrections else ())
            ),
            seen.why_not(Move(seat, "leave")),
        )
        for seat in seen.game.rules.seats_in(seen.state)
    }
