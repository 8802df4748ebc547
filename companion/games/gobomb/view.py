"""The keys and the board of Go Bomb!, as plain data."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.core.language import _
from companion.core.move import Event, Move
from companion.core.parts.view import Offer, Scene
from companion.games.gobomb import events
from companion.games.gobomb.drafts import Count, Highlight
from companion.games.gobomb.rules import card_move, turn
from companion.games.gobomb.state import COPY, EFFECTS, HIDDEN, OVER, PLAYING, SCORING, State, neighbour
from companion.games.gobomb.words import card_effect, card_title, describe_seat, progress

FACE_DOWN = "face-down"


class HandCard(NamedTuple):
    card: str
    title: str
    played: bool


class SeatView(NamedTuple):
    """A player's place. `card` is what they have laid in this round: nothing, a card, or `FACE_DOWN`.

    `hand` is empty unless it is the viewer's own, or the memory aid is on. `total` is None until the viewer
    may know it, even once it is `entered`. `help` is all this in a sentence.
    """

    seat: int
    out: bool
    explosions: int
    shrapnel: int
    card: str
    hand: tuple[HandCard, ...]
    entered: bool
    total: int | None
    help: str


class RowCard(NamedTuple):
    """A card of the round that has just ended, and what it `did`: "Boomy to Cy". The fuse has no seat.

    `holder` and `timer` are where it left things, and a `fatal` card took the timer to 0.
    """

    seat: int | None
    card: str
    acts_as: str
    title: str
    did: str
    holder: int
    timer: int
    fatal: bool


class Hit(NamedTuple):
    """What an explosion means for one player: "draws a shrapnel token"."""

    seat: int
    art: str
    text: str


class BoardView(NamedTuple):
    """`holder` has Boomy, and is `laying` the face-down card until the round's first card is entered.

    The timer starts from `full_timer`. `explosions` have happened, of the `length` that ends a points game.
    `cards` is the size of a hand before this round. `last_round` stays until the next move, and so do the
    `hits` of its explosion, the holder's first. `ranking` is the scored seats from worst to best, once the
    game is over. `highlight` is the card, and `counted` the seat and timer, that a button has picked.
    """

    phase: str
    counting: bool
    blow_up: bool
    holder: int
    laying: bool
    timer: int
    full_timer: int
    explosions: int
    length: int
    cards: int
    progress: str
    progress_before: str
    seats: tuple[SeatView, ...]
    last_round: tuple[RowCard, ...]
    hits: tuple[Hit, ...]
    ranking: tuple[int, ...]
    highlight: str
    counted: tuple[int, int] | None


def offers(scene: Scene[State]) -> tuple[Offer, ...]:
    """One offer a kind of card. When counting or scoring it is one a seat, and the timers are choices."""
    state = scene.position.state
    seats = [seat for seat in state.ring if scene.seat in (None, seat)]
    if state.phase == SCORING:
        return tuple(
            Offer(f"score {seat}", Move(seat, "score"), _("Enter"), target=seat, takes_number=True)
            for seat in seats
            if seat in state.unscored
        )
    if state.phase != PLAYING or not seats:
        return ()
    if state.house.counting:
        return tuple(
            _counts(state, seat, _("I ended up with Boomy") if scene.seat else scene.names[seat])
            for seat in seats
        )
    seat = scene.seat or turn(state) or state.boomy
    return tuple(
        Offer(
            card,
            card_move(state, seat, card),
            card_title(card),
            art=card,
            help=card_effect(card, state.house.copy),
            muted=card not in state.hand(seat),
        )
        for card in state.house.offered
    )


def _counts(state: State, seat: int, label: str) -> Offer:
    counts = tuple(
        Offer(
            f"holds {seat} {timer}",
            Move(seat, "holds", (timer,)),
            str(timer),
            help=_("The round ended with the timer at {timer}.").format(timer=timer),
        )
        for timer in reversed(range(state.timer))
    )
    return Offer(
        f"holds {seat}",
        Move(seat, "holds"),
        label,
        target=seat,
        choices=counts,
        question=_("What is the timer at?"),
    )


def board(scene: Scene[State]) -> BoardView:
    state, draft = scene.position.state, scene.draft
    return BoardView(
        phase=state.phase,
        counting=state.house.counting,
        blow_up=state.house.blow_up,
        holder=state.boomy,
        laying=turn(state) is not None and not state.row,
        timer=state.timer,
        full_timer=max(state.full_timer, state.timer),
        explosions=state.explosions,
        length=state.house.explosions,
        cards=state.cards,
        progress=progress(state),
        progress_before=progress((scene.position.before or scene.position).state),
        seats=tuple(_seat(scene, seat) for seat in state.seats),
        last_round=tuple(_last_round(scene)),
        hits=tuple(hit for event in scene.position.events for hit in _hits(event, state)),
        ranking=state.ranking,
        highlight=draft.card if isinstance(draft, Highlight) else "",
        counted=(draft.seat, draft.timer) if isinstance(draft, Count) else None,
    )


def _seat(scene: Scene[State], seat: int) -> SeatView:
    state = scene.position.state
    player, out = state.player(seat), seat not in state.ring
    knows_hand = turn(state) is not None and not out and (scene.memory_aid or seat == scene.seat)
    return SeatView(
        seat=seat,
        out=out,
        explosions=player.explosions,
        shrapnel=player.shrapnel,
        card=FACE_DOWN if state.row and seat == state.boomy else state.laid.get(seat, ""),
        hand=tuple(_hand(state, seat)) if knows_hand else (),
        entered=player.score is not None,
        total=None if player.score == HIDDEN else player.score,
        help=describe_seat(state, seat, scene.names),
    )


def _hand(state: State, seat: int) -> Iterator[HandCard]:
    left = Counter(state.hand(seat))
    if seat in state.laid:
        left[state.laid[seat]] -= 1
    for card in state.house.deck or state.house.offered:
        yield HandCard(card, card_title(card), played=left[card] <= 0)
        left[card] -= 1


def _last_round(scene: Scene[State]) -> Iterator[RowCard]:
    if scene.position.before is None:
        return
    before = scene.position.before.state
    holder, timer = before.boomy, before.timer
    for event in scene.position.events:
        if not isinstance(event, events.CardActed):
            continue
        steps, burns = EFFECTS[event.acts_as]
        fatal = 0 < timer <= burns
        holder, timer = neighbour(before.ring, holder, steps), max(0, timer - burns)
        if event.acts_as == COPY:
            did = _("no effect")
        elif steps:
            did = _("Boomy to {name}").format(name=scene.names[holder])
        else:
            did = _("timer {timer}").format(timer=timer)
        yield RowCard(*event, card_title(event.card), did, holder, timer, fatal)


def _hits(event: Event, state: State) -> tuple[Hit, ...]:
    match event:
        case events.Exploded(seat, int(beside)):
            return (
                Hit(seat, "burst", _("draws an explosion token")),
                Hit(beside, "shrapnel", _("draws a shrapnel token")),
            )
        case events.KnockedOut(seat, heir):
            last = state.phase == OVER
            return (
                Hit(seat, "burst", _("is out")),
                Hit(heir, "trophy", _("is the last one in"))
                if last
                else Hit(heir, "boomy", _("takes Boomy")),
            )
    return ()
