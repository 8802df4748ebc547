"""What the voice says in Go Bomb! It names only cards that are face up, and never a total."""

from collections.abc import Iterator

from companion.core.language import N_, _
from companion.core.move import Event
from companion.core.parts.calls import LEAVES, TAKES_TURN, WINS, Call, CallKind, fill
from companion.core.position import Position
from companion.games.gobomb import events
from companion.games.gobomb.rules import turn
from companion.games.gobomb.state import CARDS, HIGHEST_TIME_CARD, PLAYING, State
from companion.games.gobomb.words import card_title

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
    _SHARES := N_("{name} shares the win!"),
)

_Line = tuple[CallKind, str, tuple[int, ...]]


def calls(position: Position[State], screen_counts: bool) -> list[Call]:
    state = position.state
    said = []
    if position.before:
        before = position.before.state
        for event in position.events:
            lines = (*_news(event), *_pieces(event, before, state, screen_counts))
            said += [Call(event, *line) for line in lines]
    if position.move is None or not position.move.is_correction or _passes_the_turn(position):
        said += [Call(None, *line) for line in _next_up(state)]
    return said


def sentences() -> Iterator[str]:
    yield from map(_, (*_FIXED, WINS, LEAVES))
    for timer in range(1, HIGHEST_TIME_CARD + 1):
        yield from (_timer(timer, to_be_set=True), _timer(timer, to_be_set=False))
    yield from (fill(_(_PLAYS), card=card_title(card)) for card in CARDS)


def _news(event: Event) -> Iterator[_Line]:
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
            yield CallKind.HIGHLIGHT, _(_SCORING), ()
        case events.Won(seats):
            yield from ((CallKind.HIGHLIGHT, _(_SHARES if seats[1:] else WINS), (seat,)) for seat in seats)


def _pieces(event: Event, before: State, state: State, screen_counts: bool) -> Iterator[_Line]:
    if state.phase != PLAYING:
        return
    # A table that counts has already moved Boomy and the time cards itself.
    counted = state.house.counting
    match event:
        case events.RoundEnded(holder, timer) if timer:
            yield CallKind.HIGHLIGHT, _(_HOLDS if counted or holder == before.boomy else _TAKE), (holder,)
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


def _passes_the_turn(position: Position[State]) -> bool:
    return position.before is not None and turn(position.before.state) != turn(position.state)


def _next_up(state: State) -> Iterator[_Line]:
    if state.phase != PLAYING:
        return
    seat = turn(state)
    if not state.row:
        yield CallKind.TURN if seat is None else CallKind.STEP, _(_FACE_DOWN), (state.boomy,)
    if seat is not None:
        yield CallKind.TURN, _(_TURN_OVER) if seat == state.boomy else TAKES_TURN, (seat,)
