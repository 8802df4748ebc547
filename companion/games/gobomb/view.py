"""The offers and the board of Go Bomb!, as plain data, and what a button does when it counts."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.core.language import _
from companion.core.parts.cues import STOP_LEFT, STOP_PLAIN, STOP_RIGHT, STOP_UNDO
from companion.core.parts.view import Count, Offer, Scene, Stop
from companion.core.rules import Move, Position
from companion.games.gobomb import events
from companion.games.gobomb.cues import Counted, tick
from companion.games.gobomb.rules import card_move, turn
from companion.games.gobomb.secrets import makes, shown_deal
from companion.games.gobomb.state import (
    CARDS,
    COPY,
    EFFECTS,
    HIDDEN,
    HIGHEST_SCORE,
    PLAYING,
    SCORING,
    Fuse,
    State,
    neighbour,
)
from companion.games.gobomb.words import card_effect, card_title, describe_seat, fuse_words, progress

FACE_DOWN = "face-down"
COLOUR_KEYS = 4
CLAIM_SECONDS = 2.0
"""How long after its last press a count still belongs to its presser."""
_RISES = (-5, 0, 3)
"""A stop's semitones, by the number on its card. A Copy has none."""


class Tally(NamedTuple):
    """A draft of a seat's total: its tokens' values so far, and the `tens` that wait for their digit."""

    seat: int
    values: tuple[int, ...] = ()
    tens: int = 0

    @property
    def total(self) -> int:
        return sum(self.values) + self.tens


class HandCard(NamedTuple):
    card: str
    title: str
    played: bool


class SeatView(NamedTuple):
    """A player's place. `card` is what they have laid in this round: nothing, a card, or `FACE_DOWN`.

    Boomy will jump to the seat that is `late`. `hand` is empty unless it is the viewer's own, or the memory
    aid is on. `total` is None until the viewer may know it, even once it is `entered`. `values` are its dealt
    tokens, explosions first, once the game is over. `help` is all this in a sentence.
    """

    seat: int
    out: bool
    explosions: int
    shrapnel: int
    card: str
    late: bool
    hand: tuple[HandCard, ...]
    entered: bool
    total: int | None
    values: tuple[int, ...]
    help: str


class RowCard(NamedTuple):
    """A card of the round that has just ended, and what it `did`: "Boomy to Cy". The fuse has no seat."""

    seat: int | None
    card: str
    acts_as: str
    title: str
    did: str


class BoardView(NamedTuple):
    """The table. `holder` has Boomy, whose art is `mood`, and may still be `laying` the face-down card.

    There is either a `timer`, which starts from `full_timer`, or a hidden `fuse`; `timer_help` tells it.
    `explosions` have happened, of the `length` that ends the game. `last_round` stays until the next card,
    and `before` is the table as that round's last move found it; it may have brought the `cards_back`.
    `ranking` is the scored seats from worst to best, once the game is over. `counted` is the seat and timer
    that a button has counted to, and `tally` the total that is being added up in public.
    """

    phase: str
    counting: bool
    holder: int
    mood: str
    laying: bool
    timer: int | None
    full_timer: int
    fuse: Fuse | None
    timer_help: str
    explosions: int
    length: int
    progress: str
    seats: tuple[SeatView, ...]
    last_round: tuple[RowCard, ...]
    ranking: tuple[int, ...]
    counted: tuple[int, int] | None
    tally: Tally | None
    before: "BoardView | None" = None
    cards_back: bool = False


def acting(scene: Scene[State]) -> int | None:
    state = scene.position.state
    if state.phase != SCORING or state.house.dealt:
        return turn(state)
    if isinstance(scene.draft, Tally) and scene.draft.seat in state.unscored:
        return scene.draft.seat
    return next((seat for seat in state.unscored if seat not in scene.phones), None)


def starts_highlighted(state: State) -> bool:
    """No card is, so that a stray hold plays none. A token starts at 0, so each press adds one."""
    return state.phase == SCORING


def stop_words() -> Iterator[str]:
    yield from (*map(card_title, CARDS), *map(str, range(10)), _("10 more"), _("Back"), _("My tokens"))


def offers(scene: Scene[State]) -> tuple[Offer, ...]:
    state = scene.position.state
    seats = [seat for seat in state.ring if scene.seat in (None, seat)]
    if state.phase == SCORING and not state.house.dealt:
        return tuple(_scoring_offers(scene))
    if state.phase != PLAYING or state.draw_due or not seats:
        return ()
    if state.house.counting:
        question = _("{name} has Boomy. What is the timer at?")
        labels = {seat: _("I ended up with Boomy") if scene.seat else scene.names[seat] for seat in seats}
        return tuple(
            round_offer(seat, state.timer, label, question.format(name=scene.names[seat]))
            for seat, label in labels.items()
        )
    return tuple(_card_offers(scene, scene.seat or turn(state) or state.boomy))


def _card_offers(scene: Scene[State], seat: int) -> Iterator[Offer]:
    state = scene.position.state
    for place, card in enumerate(state.house.offered, 1):
        steps, burns = EFFECTS[card]
        colour_key = place if place <= COLOUR_KEYS else 0
        cue = STOP_LEFT if steps > 0 else STOP_RIGHT if steps < 0 else STOP_PLAIN
        rank = place + len(CARDS) * bool(scene.handset and colour_key)
        played = state.hands_known and card not in state.hand(seat)
        doubted = played and scene.seat is not None and state.house.deck is None
        yield Offer(
            card,
            card_move(state, seat, card),
            card_title(card),
            detail=_("already played") if played else "",
            art=card,
            help=card_effect(card, state.house.copy),
            muted=played,
            question=_("You have already played {card}.").format(card=card_title(card)) if doubted else "",
            stop=Stop(rank, card_title(card), cue, _RISES[abs(steps) or burns]),
            colour_key=colour_key,
        )


def round_offer(seat: int, timer: int, label: str, question: str) -> Offer:
    """Returns the offer to enter a whole round, which began at that timer and left Boomy with the seat."""
    counts = tuple(
        Offer(
            f"holds {seat} {left}",
            Move(seat, "holds", (left,)),
            str(left),
            help=_("The round ended with the timer at {timer}.").format(timer=left),
        )
        for left in reversed(range(timer))
    )
    return Offer(
        f"holds {seat}",
        Move(seat, "holds"),
        label,
        art="boomy",
        target=seat,
        choices=counts,
        question=question,
    )


def _tally(scene: Scene[State]) -> Tally | None:
    seat = acting(scene)
    if seat is None or scene.position.state.phase != SCORING:
        return None
    return scene.draft if isinstance(scene.draft, Tally) and scene.draft.seat == seat else Tally(seat)


def _scoring_offers(scene: Scene[State]) -> Iterator[Offer]:
    """A phone enters a whole total in secret. At the table, one seat at a time enters token by token."""
    state, tally, own = scene.position.state, _tally(scene), scene.seat
    if own is not None and own in state.unscored:
        yield Offer(f"score {own}", Move(own, "score"), _("Enter"), target=own, takes_number=True)
    if tally and own in (None, tally.seat):
        keys = _token_offers(tally, state.player(tally.seat).tokens)
        yield from (offer._replace(button_only=own is not None) for offer in keys)
    for seat in state.unscored:
        start = Offer(f"tally {seat}", None, scene.names[seat], target=seat, draft=Tally(seat))
        if own is None and seat != acting(scene):
            yield start
        elif own == seat and tally is None:
            yield start._replace(label=_("My tokens"), stop=Stop(0, _("My tokens")), button_only=True)


def _token_offers(tally: Tally, tokens: int) -> Iterator[Offer]:
    def too_much(amount: int) -> str:
        return _("Nobody’s tokens add up to that much.") if tally.total + amount > HIGHEST_SCORE else ""

    for digit in range(10):
        after = Tally(tally.seat, (*tally.values, tally.tens + digit))
        last = len(after.values) >= tokens
        yield Offer(
            f"digit {digit}",
            Move(tally.seat, "score", (after.total,)) if last else None,
            str(digit),
            help=_("Enter the number on each token, and they are added up."),
            why=too_much(digit),
            stop=Stop(digit, str(digit), rise=digit, title=str(tally.tens + digit)),
            draft=None if last else after,
        )
    yield Offer(
        "ten-more",
        None,
        "+10",
        help=_("For a token of 10 or more: this, and then its last digit."),
        why=too_much(10),
        stop=Stop(10, _("10 more"), rise=12, title=_("10 more")),
        draft=tally._replace(tens=tally.tens + 10),
    )
    yield Offer(
        "back",
        None,
        _("Back"),
        art="erase",
        help=_("Take back the last number"),
        why=_("Enter a token’s number first.") if tally == Tally(tally.seat) else "",
        stop=Stop(11, _("Back"), STOP_UNDO),
        draft=Tally(tally.seat, tally.values if tally.tens else tally.values[:-1]),
    )


def count(state: State, seat: int, draft: object, now: float) -> Count | None:
    """When counting only, each press burns a time card, and a hold enters the round."""
    if not (state.house.counting and state.phase == PLAYING and seat in state.ring):
        return None
    own = draft if isinstance(draft, Counted) and draft.seat == seat else None
    timer = own.timer if own else state.timer
    left = max(0, timer - 1)
    press = Count(Counted(seat, left, now), (tick(events.TimeBurned(seat, left)),) if timer else ())
    if own:
        label = _("Enter {timer}").format(timer=timer) if timer else _("Explode")
        return press._replace(move=Move(seat, "holds", (timer,)), label=label)
    return (
        press._replace(not_before=draft.pressed_at + CLAIM_SECONDS) if isinstance(draft, Counted) else press
    )


def mood(timer: int) -> str:
    """Returns Boomy's art."""
    return "boomy" if timer > 2 else "boomy-worried" if timer == 2 else "boomy-panicked"


def board(scene: Scene[State]) -> BoardView:
    ended = round_just_ended(scene.position)
    if ended is None or ended.before is None:
        return _table(scene)
    before = _table(scene._replace(position=ended.before, draft=None, wait=None))
    return _table(scene)._replace(
        last_round=tuple(_row(ended, ended.before.state, scene)),
        before=before,
        cards_back=events.first(events.HandsReturned, ended.events) is not None,
    )


def round_just_ended(position: Position[State]) -> Position[State] | None:
    """Finds the move that ended a round, if only the table's own draws and totals have followed it."""
    while position.before and position.move and makes(position.state, position.move):
        if position.move.verb == "late":
            return None
        position = position.before
    return position if events.first(events.RoundEnded, position.events) else None


def _table(scene: Scene[State]) -> BoardView:
    state, draft = scene.position.state, scene.draft
    fuse, laying = state.known_fuse, bool(scene.wait and scene.wait.seat)
    timer_help = _("The top time card. The fuse burns 1 each round, and at 0 Boomy explodes.")
    return BoardView(
        phase=state.phase,
        counting=state.house.counting,
        holder=state.boomy,
        mood=mood(state.likely_timer),
        laying=laying,
        timer=None if state.house.hidden_fuse else state.timer,
        full_timer=max(state.full_timer, state.timer),
        fuse=fuse,
        timer_help=fuse_words(fuse) if fuse else timer_help,
        explosions=state.explosions,
        length=state.blasts + len(state.ring) - 1 if state.house.blow_up else state.house.explosions,
        progress=progress(state),
        seats=tuple(_seat(scene, seat, laying=laying) for seat in state.seats),
        last_round=(),
        ranking=state.ranking,
        counted=(draft.seat, draft.timer) if isinstance(draft, Counted) else None,
        tally=_tally(scene),
    )


def _seat(scene: Scene[State], seat: int, *, laying: bool) -> SeatView:
    state = scene.position.state
    player, out, with_cards = state.player(seat), seat not in state.ring, turn(state) is not None
    knows_hand = with_cards and state.hands_known and not out and (scene.memory_aid or seat == scene.seat)
    return SeatView(
        seat=seat,
        out=out,
        explosions=player.explosions,
        shrapnel=player.shrapnel,
        card=FACE_DOWN if with_cards and seat == state.boomy and not laying else state.laid.get(seat, ""),
        late=state.late[-1:] == (seat,),
        hand=tuple(_hand(state, seat)) if knows_hand else (),
        entered=player.score is not None,
        total=None if player.score == HIDDEN else player.score,
        values=shown_deal(state).get(seat, ()) if state.ranking else (),
        help=describe_seat(state, seat, scene.names),
    )


def _hand(state: State, seat: int) -> Iterator[HandCard]:
    left = Counter(state.hand(seat))
    if seat in state.laid:
        left[state.laid[seat]] -= 1
    for card in state.house.deck or state.house.offered:
        yield HandCard(card, card_title(card), played=left[card] <= 0)
        left[card] -= 1


def _row(ended: Position[State], before: State, scene: Scene[State]) -> Iterator[RowCard]:
    holder, timer = before.boomy, before.timer
    for event in ended.events:
        if not isinstance(event, events.CardActed):
            continue
        steps, burns = EFFECTS[event.acts_as]
        holder, timer = neighbour(before.ring, holder, steps), max(0, timer - burns)
        if event.acts_as == COPY:
            did = _("no effect")
        elif steps:
            did = _("Boomy to {name}").format(name=scene.names[holder])
        elif before.house.hidden_fuse:
            did = _("burns {count}").format(count=burns)
        else:
            did = _("timer {timer}").format(timer=timer)
        yield RowCard(*event, card_title(event.card), did)
