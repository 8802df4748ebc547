"""The one list of offers: for the tray, for each button's stops, and for each phone."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from companion.core.game import Game, legal_moves
from companion.core.language import _, current_catalogue
from companion.core.parts.cues import STOP_UNDO
from companion.core.parts.guide import LEARNER, Coaching
from companion.core.parts.secrets import secrets_of
from companion.core.parts.view import (
    Count,
    Offer,
    Remedy,
    Scene,
    Stop,
    Wait,
    final_offers,
    pieces_of,
    views_of,
)
from companion.core.rules import AnyPosition, Move, Reason
from companion.core.setup import Setup
from companion.engine import line, notes
from companion.engine.commands import GO_ON, REMATCH, UNDO
from companion.engine.state import LiveGame, Mode, Purpose, State
from companion.engine.view.veil import Veil

INSIST, SEAL, TOKEN, REPLACE = "insist", "seal ", "token ", "replace "
"""The id of a refused move's remedy, and how those begin that seal, note a value, or replace a move."""


class PhoneOffers(NamedTuple):
    keys: tuple[Offer, ...]
    tokens: tuple[Offer, ...]
    repairs: tuple[Offer, ...]


def why_not(live: LiveGame, state: Any, move: Move, setup: Setup | None = None) -> str:
    """Says why a person cannot make this move in that state of the game. It is empty if they can."""
    return _why_not(live.game, state, move, tuple((setup or live.setup).names.values()), live.stand_ins)


def _why_not(game: Game, state: Any, move: Move, names: tuple[str, ...], stand_ins: tuple[int, ...]) -> str:
    if line.is_the_tables(game, state, move):
        return _("Only the table makes that move.")
    if (reason := game.rules.check(state, move)) is not None:
        return _refusal_words(game, reason, names, current_catalogue())
    if move.seat in stand_ins and move in legal_moves(game, state):
        return _("{name} is a stand-in, and plays by itself.").format(name=names[move.seat - 1])
    return ""


@lru_cache(maxsize=128, typed=True)
def _refusal_words(game: Game, reason: Reason, names: tuple[str, ...], _language: object) -> str:
    """Words a reason once, since every key of every waiting seat has the same one."""
    return game.words.refusal(reason, dict(enumerate(names, 1)))


def judged(game: Game, scene: Scene[Any]) -> tuple[Offer, ...]:
    """Gives the game's offers, each judged by the veiled state, so that no reason gives a secret away."""
    return _judged(game, tuple(scene.names.values()), scene[:1] + scene[2:], current_catalogue())


@lru_cache(maxsize=32)
def _judged(
    game: Game, names: tuple[str, ...], rest: tuple[Any, ...], _language: object
) -> tuple[Offer, ...]:
    """Caches `judged`, since a position's offers are the same at each step of a button."""
    scene, views = Scene(rest[0], dict(enumerate(names, 1)), *rest[1:]), views_of(game)

    def judge(offer: Offer) -> Offer:
        if offer.choices:
            choices = tuple(map(judge, offer.choices))
            why = choices[-1].why if all(choice.why for choice in choices) else ""
            return offer._replace(choices=choices, why=why)
        if offer.move is None:
            return offer
        move = offer.move._replace(args=(0,)) if offer.takes_number else offer.move
        why = _why_not(game, scene.position.state, move, names, scene.stand_ins)
        return offer._replace(why=why) if why else offer

    return tuple(map(judge, views.offers(scene) if views else _plain_offers(game, scene)))


def _plain_offers(game: Game, scene: Scene[Any]) -> Iterator[Offer]:
    """Offers each legal move, for a game with no `view` part."""
    for rank, move in enumerate(legal_moves(game, scene.position.state)):
        if scene.seat in (None, move.seat):
            name = str(move._replace(seat=None))
            yield Offer(name, move, game.words.move(move, scene.names), stop=Stop(rank, name))


def why_not_seal(live: LiveGame, move: Move) -> str:
    secrets, choice = secrets_of(live.game), notes.blind_choice(live)
    if secrets is None or choice is None or choice.seat != move.seat:
        return _("You have no face-down card just now.")
    is_another = notes.seal_note(live) not in (None, str(move))
    if is_another and live.turn != move.seat and notes.card_is_up(live, choice):
        return _("A card is face up, so yours cannot be changed.")
    due = secrets.when_due(live.state)
    if why := why_not(live, due, move):
        return why
    return "" if move in legal_moves(live.game, due) else _("Only a card can be laid face down.")


def remedy_for(live: LiveGame, state: Any, refused: Move) -> Remedy | None:
    pieces = pieces_of(live.game)
    return pieces.remedy(state, refused) if pieces and not live.is_stand_in(refused.seat) else None


def _rematch() -> Offer:
    return Offer(REMATCH, None, _("Rematch"), art="restart", stop=Stop(0, _("Rematch")))


def offers_of(state: State) -> "Offers":
    """Gives the live game's offers in the current language. Each state's are worked out once."""
    return _offers_of(state, current_catalogue())


@lru_cache(maxsize=8)
def _offers_of(state: State, _language: object) -> "Offers":
    return Offers(state)


class Offers:
    """What the live game waits for, whose input counts, and what each seat may choose."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._live = state.game
        self._views = views_of(self._live.game)
        self._stops: dict[int, tuple[tuple[Offer, str], ...]] = {}
        self.veil = Veil(self._live)

    @cached_property
    def _plain_scene(self) -> Scene[Any]:
        state, live = self._state, self._live
        return Scene(
            self.veil.position(live.position),
            self.veil.names,
            draft=live.draft,
            stand_ins=live.stand_ins,
            phones=tuple(seat for seat, key in state.seat_keys.items() if key in state.connected),
            count_on_screen=state.settings.count_on == "screen",
        )

    @cached_property
    def scene(self) -> Scene[Any]:
        """The game as everybody may know it."""
        return self._plain_scene._replace(wait=self.wait)

    @cached_property
    def coaching(self) -> Coaching | None:
        live = self._live
        retrying, on_screen = live.number < len(live.entries), self._state.settings.count_on == "screen"
        return live.lesson.coach(live.position, retrying, on_screen) if live.lesson else None

    @cached_property
    def game_wait(self) -> Wait | None:
        """What the game itself would wait for here."""
        pieces = pieces_of(self._live.game)
        return pieces.wait(self._plain_scene) if pieces else None

    @cached_property
    def unmet_wait(self) -> Wait | None:
        """What nobody has yet said is done."""
        live, wait = self._live, self.game_wait
        if live.cleared or live.purpose is Purpose.DEMO:
            return None
        if self.coaching is not None:
            if wait and wait.seat == LEARNER:
                return wait
            return Wait(_("Go on")) if self.coaching.waits else None
        if wait and wait.seat and notes.seal(live):
            wait = None
        if live.turn is None or not live.is_stand_in(live.turn):
            return wait if wait and wait.seat else None
        let_it_play = Wait(_("Let {name} play").format(name=self.veil.names[live.turn]))
        # Its move would throw the undone ones away, and play over whatever was being mended.
        undone = let_it_play if live.number < len(live.entries) else None
        if self._state.options.hurry or len(live.stand_ins) == len(live.seats):
            return undone
        setting_up = live.opening and live.steps_from == live.number and pieces_of(live.game)
        return wait or undone or (let_it_play if setting_up else None)

    @cached_property
    def wait(self) -> Wait | None:
        """What the table is shown to wait for. The next person's own button passes it."""
        passed = any(seat == self._live.turn for seat, _at in self._live.highlights)
        return None if passed else self.unmet_wait

    @cached_property
    def acting(self) -> int | None:
        """The seat whose input counts."""
        if self.wait and self.wait.seat:
            return self.wait.seat
        return self._views.acting(self.scene) if self._views else self._live.turn

    @cached_property
    def serves_any_button(self) -> bool:
        """Says whether people act for that seat: a stand-in with tokens to add up, or a lesson's."""
        live = self._live
        if live.lesson is not None:
            return self.acting is not None and (bool(self.wait) or live.lesson.reply(live.position) is None)
        return live.purpose is Purpose.PLAY and live.is_stand_in(self.acting) and live.turn is None

    def seat_served_by(self, button: int) -> int | None:
        live = self._live
        if live.lesson is not None:
            return self.acting if self.serves_any_button else LEARNER
        return self.acting if self.serves_any_button else live.seat_at(button)

    def count(self, seat: int, second: float) -> Count | None:
        views, live = self._views, self._live
        return views.count(self.scene.position.state, seat, live.draft, second) if views else None

    def wait_offer(self) -> Offer | None:
        return Offer(GO_ON, None, self.wait.label, art="check", target=self.wait.seat) if self.wait else None

    def tray(self, scene: Scene[Any] | None = None) -> tuple[Offer, ...]:
        return tuple(offer for offer in judged(self._live.game, scene or self.scene) if not offer.button_only)

    def of_button(self, seat: int) -> tuple[Offer, ...]:
        handset = self._live.seats[seat - 1].button in self._state.handsets
        return judged(self._live.game, self.scene._replace(seat=seat, handset=handset))

    def stops(self, seat: int) -> tuple[tuple[Offer, str], ...]:
        """Lists a seat's stops in order, each with the id of the key that it is on."""
        if seat not in self._stops:
            self._stops[seat] = tuple(self._find_stops(seat))
        return self._stops[seat]

    def highlighted(self, seat: int) -> int | None:
        """Gives the index of the stop that a seat's hold would play."""
        live = self._live
        at = dict(live.highlights).get(seat)
        if at is None and seat == self.acting and not self.wait and not live.winners:
            is_lit = self._views is None or self._views.starts_highlighted(self.scene.position.state)
            at = 0 if is_lit else None
        if at is None or not (stops := self.stops(seat)):
            return None
        return min(at, len(stops) - 1)

    def live_buttons(self) -> frozenset[int]:
        """Gives the buttons whose press means something, without working out every seat's stops."""
        live, buttons = self._live, self._state.settings.button_order
        if self._state.mode is not Mode.PLAYING or live.purpose is Purpose.DEMO:
            return frozenset()
        if live.lesson is not None:
            return frozenset(buttons if self.wait or self.serves_any_button else ())
        if self._anyone_undoes or (self.unmet_wait and not self.unmet_wait.seat):
            return frozenset(buttons)
        able = {self.acting, self.unmet_wait and self.unmet_wait.seat, *self._undoers}
        able |= {move.seat for move in legal_moves(live.game, self.scene.position.state)}
        able |= {seat for seat in live.setup.seats if self.count(seat, live.since)}
        able -= set(live.stand_ins)
        return frozenset(
            button for button in buttons if (seat := live.seat_at(button)) is None or seat in able
        )

    def undo_words(self, seat: int | None = None) -> str:
        """Names what an undo by that seat, or by the table, would take back."""
        live, veil = self._live, Veil(self._live, seat) if seat else self.veil
        if seat is None and live.draft is not None:
            return _("the count so far")
        if seat is None and (change := notes.change_to_undo(live)):
            return _("the change to move {number}").format(number=change.number)
        if line.rematch_to_undo(live):
            return _("the rematch")
        target = line.undo_target(live) if seat is None or seat in self._undoers else None
        return veil.move_words(target.number) if target else ""

    def of_phone(self, seat: int) -> PhoneOffers:
        live = self._live
        scene = self.scene._replace(seat=seat, position=Veil(live, seat).position(live.position))
        if live.winners:
            keys = [_rematch()._replace(stop=None, question=_("Start a rematch for everyone?"))]
        else:
            keys = [key for offer in self.tray(scene) for key in self._phone_keys(offer, seat)]
        if self.wait and not self.wait.seat and (go_on := self.wait_offer()):
            keys.insert(0, go_on)
        tokens = []
        for token in () if live.winners else notes.tokens(live, seat):
            value = "" if token.value is None else str(token.value)
            tokens.append(Offer(f"{TOKEN}{token.id}", None, token.title, value, token.art, takes_number=True))
        return PhoneOffers(tuple(keys), tuple(tokens), tuple(self._repairs(seat, scene)))

    @cached_property
    def _undoers(self) -> tuple[int, ...]:
        return line.undoers(self._live) or ()

    @cached_property
    def _anyone_undoes(self) -> bool:
        """Says whether every button has Undo, as at the result and around a stand-in's total."""
        live, last = self._live, self._live.position.move
        was_served = last is not None and line.is_total(live.game, last) and live.is_stand_in(last.seat)
        return bool(live.winners) or was_served or (self.serves_any_button and live.lesson is None)

    @cached_property
    def _last_reveal(self) -> AnyPosition | None:
        return line.last_reveal(self._live)

    def _find_stops(self, seat: int) -> Iterator[tuple[Offer, str]]:
        live = self._live
        if live.purpose is Purpose.DEMO or self.count(seat, live.since):
            return
        queried = live.queried
        if queried and queried.seat == seat and (remedy := remedy_for(live, live.state, queried)):
            why = why_not(live, live.state, queried, self.veil.setup)
            yield Offer(INSIST, queried, remedy.label, why, "hand", stop=Stop(0, remedy.label)), INSIST
        if live.winners and live.purpose is Purpose.PLAY:
            yield _rematch(), REMATCH
        elif live.lesson is None or self.serves_any_button:
            found = [
                (offer.muted, offer.stop.rank, offer, key.id)
                for key in self.of_button(seat)
                for offer in final_offers([key])
                if offer.stop and not offer.why
            ]
            yield from (stop[2:] for stop in sorted(found, key=lambda stop: stop[:2]))
        if (self._anyone_undoes or seat in self._undoers) and (target := line.undo_target(live)):
            stop, words = Stop(0, _("Undo"), STOP_UNDO), self.veil.move_words(target.number)
            yield Offer(UNDO, None, _("Undo"), words, "undo", stop=stop), UNDO

    def _phone_keys(self, offer: Offer, seat: int) -> Iterator[Offer]:
        """Gives an offer as its own seat's phone has it: a card to seal, or a total from its tokens."""
        live, move = self._live, offer.move
        if move is None:
            yield offer
        elif offer.takes_number and line.is_total(live.game, move):
            total = notes.noted_total(live, seat)
            if total is not None:
                yield Offer("total", move._replace(args=(total,)), _("Reveal my total"), str(total), "eye")
            yield offer._replace(label=_("Type my total"), target=None, muted=total is not None)
        elif offer.why and live.turn != seat and (choice := notes.blind_choice(live)) and choice.seat == seat:
            chosen = move == notes.seal(live)
            yield offer._replace(id=f"{SEAL}{offer.id}", why=why_not_seal(live, move), chosen=chosen)
        else:
            yield offer

    def _repairs(self, seat: int, scene: Scene[Any]) -> Iterator[Offer]:
        live, total, reveal = self._live, line.own_total(self._live, seat), self._last_reveal
        if total and total.move:
            blank, entered = total.move._replace(args=()), str(total.move.args[0])
            yield Offer(f"{REPLACE}{total.number}", blank, _("Change my total"), entered, takes_number=True)
        is_own = reveal and reveal.move and reveal.move.seat == seat
        if is_own and reveal and reveal.before and not live.entries[reveal.number - 1].by_stand_in:
            then = scene._replace(position=Veil(live, seat).position(reveal.before), draft=None, wait=None)
            cards = tuple(
                offer._replace(id=f"{REPLACE}{reveal.number} {offer.id}", question="")
                for offer in self.tray(then)
                if offer.move != reveal.move and not offer.why
            )
            label, question = _("That was not my card"), _("Which card did you lay?")
            if cards:
                yield Offer("not-my-card", None, label, art="pencil", choices=cards, question=question)
