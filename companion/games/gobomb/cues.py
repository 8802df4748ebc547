"""A move of Go Bomb! as beats and as the voice's calls, and the lights and the fuse between moves.

All of it follows only what people are told. The voice names no face-down card, and never a total.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from companion.core.language import N_, _
from companion.core.parts.cues import (
    ATTACK,
    CLIMAX,
    COUNTDOWN,
    LEAVES,
    ORDINARY,
    TAKES_TURN,
    TICK,
    WIN,
    WINS,
    Beat,
    Call,
    CallKind,
    Cue,
    CuePattern,
    Glow,
    fill,
    notes,
    slide,
)
from companion.core.rules import Event, Position
from companion.games.gobomb import events
from companion.games.gobomb.rules import turn, winners
from companion.games.gobomb.secrets import shown_deal
from companion.games.gobomb.state import CARDS, HIGHEST_TIME_CARD, PLAYING, Fuse, State
from companion.games.gobomb.words import card_title
from hardware.panel import FULL

HOP = Cue("hop", N_("hop"), CuePattern(ORDINARY, ((0.05, 698),), ((1.0, FULL),)))
# A buzzer has no noise, but pitches that jump about come close: a crack, a roar, and a stutter as it dies.
_RUMBLE = (
    *notes(0.025, 620, 190, 480, 140, 390, 110),
    *notes(0.03, 230, 82, 175, 66, 205, 98, 150, 62, 185, 74, 128, 90, 168, 64, 112, 78, 145, 61, 104, 70),
    *notes(0.04, 120, 63, 0, 96, 68, 0, 110, 60, 0, 84, 0, 66, 92, 0, 61, 0, 0, 74, 0, 0, 62),
)
# Its first seat is the holder, and its second takes the shrapnel.
EXPLOSION = Cue(
    "explosion",
    N_("explosion"),
    CuePattern(
        CLIMAX,
        tune=_RUMBLE,
        first=((1.2, FULL),),
        second=((0.3, FULL), (0.9, 0), (0.5, FULL)),
        others=((0.3, FULL),),
    ),
    locks_buttons=True,
)
LATE = Cue(
    "late", N_("too slow"), CuePattern(COUNTDOWN, ((0.18, 196), (0.05, 0), (0.45, 131)), ((0.7, FULL),))
)
# Its first seat is the late player, and its second the one that Boomy leaves.
LEAP = Cue(
    "leap",
    N_("Boomy’s leap"),
    CuePattern(
        COUNTDOWN,
        tune=(*slide(0.35, 330, 1400), *slide(0.3, 1400, 500), (0.05, 0), (0.15, 147)),
        first=((0.6, 0), (0.4, FULL)),
        second=((0.3, FULL),),
    ),
)
TOKEN = Cue("deal", N_("token turned over"), CuePattern(ATTACK, notes(0.07, 523, 659), ((0.4, FULL),)))
CUES = (HOP, EXPLOSION, LATE, LEAP, TOKEN)

# A tick flashes the holder's light, and nothing may flash more than three times a second.
TICK_SECONDS = 0.34
ROUND_SECONDS = 2.95
HOP_SECONDS = 0.36
GLANCE_SECONDS = 0.3
EXPLOSION_SECONDS = 1.8
WIN_SECONDS = 2.0
BREATH_SECONDS = 0.8
TOTAL_SECONDS = 1.1
TOKEN_SECONDS = 0.75
LATE_SECONDS = 0.7
LEAP_SECONDS = 1.0
FUSE_SECONDS = 1.2

LOW_COUNT = 2
"""One card can burn this much, so from here down the fuse ticks and the last card is waited for."""
RISE = (0, 2, 4, 5, 7, 9, 11)
"""Semitones, for each card of a row from the fuse on."""


_PLAYS = N_("{name} has played {card}.")
_FIXED = (
    _HOLDS := N_("{name} has Boomy."),
    _TAKE := N_("{name}, take Boomy."),
    _FACE_DOWN := N_("{name}, lay your face-down card."),
    _TURN_OVER := N_("{name}, turn your card over."),
    _BOOM := N_("Boom! {name} takes an explosion. {other} takes shrapnel."),
    _OUT := N_("Boom! {name} is out of the game."),
    _HANDS_BACK := N_("Everyone, take your cards back."),
    _RESTART := N_("Take back this round’s cards."),
    _SCORING := N_("That was the last one. Turn your tokens over."),
    _DEALING := N_("That was the last one. Here come the tokens."),
    _UNBEATABLE := N_("{name} has no token, and cannot be beaten."),
    _TOO_SLOW := N_("Too slow, {name}!"),
    _JOINS := N_("{name} joins the game."),
    _SHARES := N_("{name} shares the win!"),
)

_Line = tuple[CallKind, str, tuple[int, ...]]


class Counted(NamedTuple):
    """A draft of a counted round: who has Boomy, what is left of the timer, and when the last press came."""

    seat: int
    timer: int
    pressed_at: float


class HeldBreath(NamedTuple):
    """The event of the pause before a round's ending is known. The rules know nothing of it."""

    holder: int


class TotalsBegin(NamedTuple):
    """The event of the moment in which no total is known yet."""


class TokenShown(NamedTuple):
    """The event of a dealt token being turned over. `place` is its place among that seat's values."""

    seat: int
    place: int
    value: int


class TotalShown(NamedTuple):
    """The event of a loser's total being revealed, `place` from the bottom. The win reveals the rest."""

    seat: int
    place: int


def beats(position: Position[State], draft: object) -> tuple[Beat, ...]:
    if position.state.ranking:
        return (Beat(TotalsBegin(), BREATH_SECONDS, effect="breath"), *_totals(position.state))
    happened = [event for event in position.events if not _already_counted(event, position.state, draft)]
    script = [_beat(event, following) for event, following in zip_longest(happened, happened[1:])]
    cards = [index for index, beat in enumerate(script) if isinstance(beat.event, events.CardActed)]
    if not cards or position.before is None:
        return _paced(script, _haste(script))
    if position.state.house.hidden_fuse:
        return _breath_after_the_row(_rising(script))
    return _breath_before_the_last_card(_rising(script), cards[-1], position.before.state)


def _breath_before_the_last_card(script: list[Beat], last: int, before: State) -> tuple[Beat, ...]:
    lead_up, ending = script[:last], script[last:]
    holder = [before.boomy, *(beat.seats[0] for beat in lead_up if beat.cue is HOP)][-1]
    timer = [before.timer, *(beat.left for beat in lead_up if beat.cue is TICK)][-1]
    if timer > LOW_COUNT:
        return _paced(script, _haste(script))
    # The pace leaves room for any last card, or it would tell which one is coming.
    longest = ([Beat(None, HOP_SECONDS, HOP)] * 2, [Beat(None, TICK_SECONDS, TICK)] * timer)
    haste = min(_haste(lead_up + card) for card in longest)
    return (*_paced(lead_up, haste), _breath(holder, BREATH_SECONDS), *_paced(ending, haste))


def _breath_after_the_row(script: list[Beat]) -> tuple[Beat, ...]:
    """A hidden fuse is waited for whenever it may have run out."""
    end = next(index for index, beat in enumerate(script) if isinstance(beat.event, events.RoundEnded))
    row, ended = script[:end], script[end].event
    assert isinstance(ended, events.RoundEnded)
    fuse = [beat.event.fuse for beat in row if isinstance(beat.event, events.FuseBurned)][-1]
    pause = [_breath(ended.holder, FUSE_SECONDS)] if fuse.burned >= fuse.shortest else []
    return (*_paced(row, _haste(row)), *pause, *script[end:])


def _breath(holder: int, seconds: float) -> Beat:
    return Beat(HeldBreath(holder), seconds, seats=(holder,), effect="breath")


def tick(event: events.TimeBurned) -> Beat:
    return Beat(event, TICK_SECONDS, TICK, (event.holder,), event.timer)


def glow(state: State, draft: object, acting: int | None) -> Glow:
    lit = (acting,) if acting else ()
    if state.phase != PLAYING:
        return Glow(steady=winners(state) or lit or state.unscored)
    holder, timer = draft[:2] if isinstance(draft, Counted) else (state.boomy, state.likely_timer)
    urgency = min(1.0, (HIGHEST_TIME_CARD - timer) / (HIGHEST_TIME_CARD - 1))
    # The tick quickens with each card that is laid, and goes on from there at the next count down.
    fuse = (LOW_COUNT - timer + (len(state.row) + 1) / len(state.ring)) / LOW_COUNT
    return Glow(lit, holder, urgency, fuse if 0 < timer <= LOW_COUNT else 0.0)


def _totals(state: State) -> Iterator[Beat]:
    """Turns dealt tokens over round the table, shrapnel first, or else shows totals from worst to best."""
    won, deal = winners(state), shown_deal(state)
    turned = sorted(
        (place < state.player(seat).explosions, -place, seat)
        for seat in state.ring
        for place in range(len(deal.get(seat, ())))
    )
    for _explosion, back, seat in turned:
        value = deal[seat][-back]
        yield Beat(TokenShown(seat, -back, value), TOKEN_SECONDS, TOKEN, (seat,), rise=RISE[value])
    for place, seat in enumerate(state.ranking):
        if not deal and seat not in won:
            yield Beat(TotalShown(seat, place), TOTAL_SECONDS, seats=(seat,), effect=f"note-{place}")
    yield _beat(events.Won(won), None)


def _already_counted(event: Event, state: State, draft: object) -> bool:
    if not state.house.counting or not isinstance(draft, Counted):
        return False
    if isinstance(event, events.TimeBurned):
        return event.holder == draft.seat and event.timer >= draft.timer
    return isinstance(event, events.BoomyMoved) and event.target == draft.seat


def _beat(event: Event, following: Event) -> Beat:
    match event:
        case events.TimeBurned():
            return tick(event)
        case events.BoomyMoved(target=seat):
            return Beat(event, HOP_SECONDS, HOP, (seat,))
        case events.FuseBurned(holder, _amount, fuse):
            return Beat(event, TICK_SECONDS, TICK, (holder,), fuse.likely_left)
        case events.WasLate(seat):
            return Beat(event, LATE_SECONDS, LATE, (seat,))
        case events.BoomyJumped(source, target):
            return Beat(event, LEAP_SECONDS, LEAP, (target,) if source == target else (target, source))
        case events.FuseRevealed():
            return Beat(event, FUSE_SECONDS)
        case events.FuseDrawn():
            return Beat(event, GLANCE_SECONDS, effect="fuse-lit")
        case events.Exploded(seat, beside):
            return Beat(event, EXPLOSION_SECONDS, EXPLOSION, (seat,) if beside is None else (seat, beside))
        case events.Won(seats):
            return Beat(event, WIN_SECONDS, WIN, seats)
        case events.CardPlayed() | events.CardRevealed():
            return Beat(event, GLANCE_SECONDS, effect="card")
        case events.RoundEnded() if not isinstance(following, events.Exploded):
            return Beat(event, 0.0, effect="turn")
        # A card that acts is seen during its hops or ticks; one that does nothing needs a moment of its own.
        case events.CardActed() if not isinstance(
            following, events.TimeBurned | events.FuseBurned | events.BoomyMoved
        ):
            return Beat(event, GLANCE_SECONDS)
    return Beat(event, 0.0)


def _rising(script: list[Beat]) -> list[Beat]:
    """Gives each card a note above the last one's, and lifts its hops to match."""
    risen, place = [], -1
    for beat in script:
        if isinstance(beat.event, events.CardActed):
            place += 1
            beat = beat._replace(effect=f"note-{place}")
        risen.append(beat._replace(rise=RISE[place]) if beat.cue is HOP else beat)
    return risen


def _haste(script: list[Beat]) -> float:
    """Returns the factor on hops and glances that makes the round fit its time. Ticks keep theirs."""
    wanted = sum(beat.seconds for beat in script if beat.cue in (None, HOP))
    spare = ROUND_SECONDS - sum(beat.seconds for beat in script if beat.cue is TICK)
    return spare / wanted if wanted > spare else 1.0


def _paced(script: list[Beat], haste: float) -> tuple[Beat, ...]:
    return tuple(
        beat._replace(seconds=beat.seconds * haste) if beat.cue in (None, HOP) else beat for beat in script
    )


def calls(position: Position[State], screen_counts: bool) -> list[Call]:
    state = position.state
    said = []
    if position.before:
        for event in position.events:
            lines = (*_news(event, state), *_pieces(event, position.before.state, state, screen_counts))
            said += [Call(event, *line) for line in lines]
    if _calls_the_next_player(position):
        said += [Call(None, *line) for line in _next_up(state)]
    return said


def sentences() -> Iterator[str]:
    yield from map(_, (*_FIXED, WINS, LEAVES))
    for timer in range(1, HIGHEST_TIME_CARD + 1):
        yield from (_timer(timer, to_be_set=True), _timer(timer, to_be_set=False))
    yield from map(_fuse_was, range(Fuse.for_players(2).shortest, Fuse.for_players(6).longest + 1))
    yield from (fill(_(_PLAYS), card=card_title(card)) for card in CARDS)


def _news(event: Event, state: State) -> Iterator[_Line]:
    match event:
        case events.CardPlayed(seat, card) | events.CardRevealed(seat, card):
            yield CallKind.STEP, fill(_(_PLAYS), card=card_title(card)), (seat,)
        case events.Exploded(seat, int(beside)):
            yield CallKind.HIGHLIGHT, _(_BOOM), (seat, beside)
        case events.Exploded(seat):
            yield CallKind.HIGHLIGHT, _(_OUT), (seat,)
        case events.Left(seat):
            yield CallKind.HIGHLIGHT, _(LEAVES), (seat,)
        case events.ScoringBegan():
            yield CallKind.HIGHLIGHT, _(_DEALING if state.house.dealt else _SCORING), ()
            if state.house.real_tokens:
                yield from ((CallKind.HIGHLIGHT, _(_UNBEATABLE), (seat,)) for seat in state.unbeatable)
        case events.Joined(seat):
            yield CallKind.HIGHLIGHT, _(_JOINS), (seat,)
        case events.WasLate(seat):
            yield CallKind.HIGHLIGHT, _(_TOO_SLOW), (seat,)
        case events.FuseRevealed(length):
            yield CallKind.HIGHLIGHT, _fuse_was(length), ()
        case events.Won(seats):
            yield from ((CallKind.HIGHLIGHT, _(_SHARES if seats[1:] else WINS), (seat,)) for seat in seats)


def _pieces(event: Event, before: State, state: State, screen_counts: bool) -> Iterator[_Line]:
    if state.phase != PLAYING:
        return
    # A table that counts has already moved Boomy and the time cards itself.
    counted = state.house.counting
    match event:
        case events.RoundEnded(holder, timer) if state.blasts == before.blasts:
            yield CallKind.HIGHLIGHT, _(_HOLDS if counted or holder == before.boomy else _TAKE), (holder,)
            if timer:
                yield CallKind.HIGHLIGHT, _timer(timer, to_be_set=not (counted or screen_counts)), ()
        case events.Exploded(seat, int()) if seat != before.boomy and not counted:
            yield CallKind.STEP, _(_TAKE), (seat,)
        case events.KnockedOut(heir=heir) | events.Left(heir=int(heir)):
            yield CallKind.HIGHLIGHT, _(_TAKE), (heir,)
        case events.TimerReset(timer):
            yield CallKind.STEP, _timer(timer, to_be_set=not screen_counts), ()
        case events.HandsReturned():
            yield CallKind.HIGHLIGHT, _(_HANDS_BACK), ()
        case events.RoundRestarted():
            yield CallKind.HIGHLIGHT, _(_RESTART), ()


def _timer(timer: int, *, to_be_set: bool) -> str:
    return fill(_("Set the timer to {timer}.") if to_be_set else _("The count is {timer}."), timer=timer)


def _fuse_was(length: int) -> str:
    return fill(_("That fuse was {length} long."), length=length)


def _calls_the_next_player(position: Position[State]) -> bool:
    move, before = position.move, position.before
    if move is None or before is None or not (move.is_correction or move.verb == "late"):
        return True
    return turn(before.state) != turn(position.state)


def _next_up(state: State) -> Iterator[_Line]:
    if state.phase != PLAYING or state.draw_due:
        return
    seat = turn(state)
    if seat is None or not state.under_way:
        yield CallKind.TURN, _(_FACE_DOWN), (state.boomy,)
    else:
        yield CallKind.TURN, _(_TURN_OVER) if seat == state.boomy else TAKES_TURN, (seat,)
