"""The view of a game that a whole table shares, whether it is live or stored."""

from dataclasses import replace

from companion.core.game import Game
from companion.core.language import _
from companion.core.parts.cues import Beat, Glow, cues_of
from companion.core.parts.guide import stories_of
from companion.core.parts.view import Stop, pieces_of, views_of
from companion.core.rules import Move
from companion.core.setup import Setup, nameless
from companion.engine import line, notes
from companion.engine.state import Cause, LiveGame, Mode, State
from companion.engine.view import card
from companion.engine.view.lobby import why_full
from companion.engine.view.model import (
    TOUCHSCREEN,
    ArrivalView,
    ChangeView,
    ClockView,
    CorrectionView,
    GameView,
    Highlight,
    LessonView,
    ResultView,
    SeatCorrections,
    Viewer,
)
from companion.engine.view.names import brief_setup, coloured
from companion.engine.view.offers import Offers, offers_of, why_not
from companion.engine.view.veil import Veil
from companion.storage.exporting import bg_stats_link
from companion.storage.model import Progress, Settings
from companion.storage.players import Roster
from companion.storage.rows import scores_at
from companion.storage.store import Store

STOP_SECONDS = 0.7
"""The length of a stop's cue."""


def game_view(state: State, viewer: Viewer) -> GameView:
    """Words the live game in the current language. A phone's offers are in its own view instead."""
    live, settings, cause = state.game, state.settings, state.cause
    game, offers, at_table = live.game, offers_of(state), viewer.phone is None
    veil, scene = offers.veil, offers.scene
    if viewer.aided and settings.memory_aid:
        veil = Veil(live, memory_aid=True)
        scene = scene._replace(position=veil.position(live.position), memory_aid=True)
    seen, names, views, cues = scene.position.state, veil.names, views_of(game), cues_of(game)
    playing, in_menu = at_table and state.mode is Mode.PLAYING, at_table and state.mode is Mode.PAUSED
    is_news = cause is Cause.MOVED or (cause is Cause.OPENED and line.last_by_a_person(live) is None)
    changes, countdown = notes.standing_changes(live), live.countdown
    counts = ((seat, offers.count(seat, live.since)) for seat in live.setup.seats if live.draft is not None)
    progress = live.lesson.progress(live.position) if live.lesson else 0.0
    return GameView(
        key=game.key,
        title=game.title,
        id=live.id,
        purpose=live.purpose,
        cause=cause,
        revision=state.revision,
        turn_id=live.turn_id,
        setup=live.setup,
        names=names,
        seats=live.seats,
        seats_in=game.rules.seats_in(live.state),
        stand_ins=live.stand_ins,
        moves=live.number,
        moves_with_undone=len(live.entries),
        last_move=scene.position.move,
        elapsed=live.elapsed,
        turn=live.turn,
        acting=offers.acting,
        winners=live.winners,
        headline=game.words.prompt(seen, names),
        told=tuple(_told(live, veil)),
        picture=tuple(game.words.picture(seen, names)),
        board=views.board(scene) if views else game.rules.facts(seen),
        offers=offers.tray(scene) if at_table else (),
        wait=offers.wait_offer(),
        highlights=_highlights(live, offers) if playing else (),
        counts={seat: count.label for seat, count in counts if count and count.move},
        card=card.card(live, veil, scene, settings),
        changes=card.changes(live),
        change=ChangeView(changes[-1].dropped, notes.change_to_undo(live) is not None) if changes else None,
        undo=offers.undo_words(),
        redo=veil.move_words(live.number + 1) if live.number < len(live.entries) else "",
        beats=live.beats if cause in (Cause.MOVED, Cause.DRAFTED) else (),
        since=live.since,
        ends=live.ends,
        locked=live.locked,
        glow=cues.glow(seen, live.draft, offers.acting) if cues else Glow(live.winners or (live.turn or 0,)),
        spoken=card.spoken_lines(live, veil, settings) if viewer.speaks and is_news else (),
        hints=live.notes.get(notes.HINTS) == "yes",
        clock=countdown
        and ClockView(
            countdown.seat, countdown.seconds, countdown.left, countdown.runs_from, bool(countdown.move)
        ),
        corrections=_corrections(live, veil, seen) if in_menu else {},
        arrival=arrival_view(live) if in_menu else None,
        lesson=LessonView(progress, offers.coaching, progress >= 1) if offers.coaching else None,
        result=_result(live, veil.setup) if live.winners else None,
    )


def next_starter(end: LiveGame) -> tuple[int, str]:
    """Gives the seat that starts a rematch, and why: the game's own rule, or else as before."""
    stories, left = stories_of(end.game), seats_that_left(end)
    staying = {seat: name for seat, name in end.names.items() if seat not in left}
    if stories and (ruled := stories.next_starter(end.position, staying)):
        return ruled
    seats = list(end.setup.seats)
    first = next(seat for seat in seats[end.setup.first - 1 :] + seats if seat not in left)
    sentence = _("{name} starts, as before.") if first == end.setup.first else _("{name} starts.")
    return first, sentence.format(name=end.names[first])


def seats_that_left(live: LiveGame) -> tuple[int, ...]:
    """Gives the seats with nobody in them, unlike those that play has put out."""
    gone = set(live.setup.arrives)
    for move, _by_stand_in in live.entries[: live.number]:
        if move.verb in ("leave", "join") and move.seat:
            (gone.add if move.verb == "leave" else gone.discard)(move.seat)
    return tuple(sorted(gone))


def arrival_view(live: LiveGame) -> ArrivalView:
    left, waiting = seats_that_left(live), notes.next_game_guests(live)
    full = len(live.seats) - len(left) + len(waiting) >= live.game.players[-1]
    names = tuple(guest.name or _("A newcomer") for _after, guest in waiting)
    return ArrivalView(left, why_full(live.game) if full else "", _why_no_arrival(live, left), names)


def _why_no_arrival(live: LiveGame, left: tuple[int, ...]) -> str:
    """Asks the rules about a seat that was left, or else about one more after the last."""
    game, setup, state = live.game, live.setup._replace(colours=()), live.state
    if not _has_verb(game, "join") or (len(live.seats) >= game.players[-1] and not left):
        return _("Nobody can join this game once it has begun.")
    seat = left[0] if left else len(live.seats) + 1
    if not left:
        setup = setup._replace(players=(*setup.players, nameless(seat)), arrives=(*setup.arrives, seat))
        state = line.replay(game, game.opening(setup), live.entries[: live.number]).state
    return why_not(live, state, Move(seat, "join"), setup)


def _has_verb(game: Game, verb: str) -> bool:
    return any(form.verb == verb for form in game.rules.FORMS)


def _result(live: LiveGame, as_shown: Setup) -> ResultView:
    end, stories, link = replace(live, setup=as_shown), stories_of(live.game), ""
    if live.id and live.winners:
        progress = Progress(live.number, live.elapsed, live.winners)
        scores = scores_at(live.game, live.setup, live.position)
        link = bg_stats_link(live.game, live.id, live.setup, progress, scores)
    return ResultView(stories.story(end.position) if stories else None, next_starter(end)[1], link)


def _told(live: LiveGame, veil: Veil) -> list[str]:
    def is_news(number: int) -> bool:
        move = live.entries[number - 1].move
        return bool(move.seat) or not veil.hides(move, number)

    if (jump := live.jump) is None:
        moved = line.since(live.position, live.moved_from)
        return [text for position in moved if is_news(position.number) for text in veil.narrate(position)]
    start, end = jump.came_from, live.number
    if jump.rewrote or start == end:
        return [_("An earlier move has been changed.") if jump.rewrote else _("The count so far is cleared.")]
    sentence = _("Redone: {move}") if start < end else _("Undone: {move}")
    numbers = range(start + 1, end + 1) if start < end else range(start, end, -1)
    return [sentence.format(move=veil.move_words(number)) for number in numbers if is_news(number)]


def _highlights(live: LiveGame, offers: Offers) -> tuple[Highlight, ...]:
    found = []
    for seat in dict.fromkeys([*(seat for seat, _at in live.highlights), offers.acting]):
        if seat is not None and (at := offers.highlighted(seat)) is not None:
            offer, key = offers.stops(seat)[at]
            stop = offer.stop or Stop(0, offer.label)
            seats = (seat,) if offer.target is None or offer.target == seat else (seat, offer.target)
            beat = Beat(None, STOP_SECONDS, stop.cue, seats, rise=stop.rise)
            title = stop.title or offer.label
            found.append(Highlight(seat, at, len(offers.stops(seat)), offer, key, title, stop.word, beat))
    return tuple(found)


def _corrections(live: LiveGame, veil: Veil, seen: object) -> dict[int, SeatCorrections]:
    part = pieces_of(live.game)

    def of_seat(seat: int) -> SeatCorrections:
        controls = (
            CorrectionView(
                each, {step: why_not(live, seen, move, veil.setup) for step, move in each.moves.items()}
            )
            for each in (part.controls(seen, seat, veil.names) if part else ())
        )
        if not _has_verb(live.game, "leave"):
            return SeatCorrections(tuple(controls), _("Nobody can leave this game."))
        return SeatCorrections(tuple(controls), why_not(live, seen, Move(seat, "leave"), veil.setup))

    return {seat: of_seat(seat) for seat in live.game.rules.seats_in(live.state)}


class PastGame:
    """A stored game, to look through, with the players as they are called now.

    Raises `KeyError` if it is gone.
    """

    def __init__(self, store: Store, game_id: str) -> None:
        saved, end = store.load_with_end(game_id)
        roster, setup = Roster(store), saved.setup
        named = zip(setup.players, saved.seats, strict=True)
        players = tuple(roster.name(name, seat.player) for name, seat in named)
        self.moves = saved.progress.cursor
        self._line = end.line()
        self._end = LiveGame(
            store.games[setup.game],
            game_id,
            coloured(setup._replace(players=players), saved.seats),
            tuple(seat._replace(button=None) for seat in saved.seats),
            self._line[self.moves],
            saved.entries[: self.moves],
            {key: note for key, note in saved.notes.items() if key == notes.DRAWS_SHOWN},
            saved.progress.elapsed,
            cleared=True,
        )

    def after(self, moves: int) -> GameView:
        live = replace(self._end, position=self._line[moves], moved_from=moves - 1, steps_from=moves)
        return game_view(State(Settings(), live=live), TOUCHSCREEN)._replace(highlights=())

    def ending(self) -> GameView:
        """Gives the last position, with its story even if the game was abandoned."""
        return self.after(self.moves)._replace(result=_result(self._end, brief_setup(self._end.setup)))
