"""A stand-in for Go Bomb! It remembers the cards played, and sees no face-down one and no hidden fuse."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from companion.bots import EASY
from companion.bots.search import averages, near_best
from companion.core.language import _
from companion.core.parts.standin import Budget, Decision
from companion.core.rules import Move, Position
from companion.core.setup import Names, Value
from companion.games.gobomb.rules import card_move
from companion.games.gobomb.secrets import before_the_row
from companion.games.gobomb.state import HIDDEN, LIKELY_HAND, SCORING, Player, State

NEAR_EQUAL = 1.02
"""Tighter than in Race, since one card moves the odds little."""
# The tokens' numbers are secret, so these are guesses.
EXPLOSION_POINTS = 2
SHRAPNEL_POINTS = 1

Guess = tuple[str, ...]
"""A whole row but for the seat's own card."""
Standings = tuple[tuple[int, int], ...]
"""Points and tokens, leftwards from the seat that is choosing."""


class Knowledge(NamedTuple):
    """What a seat knows: a state with only what was played face up."""

    state: State
    seat: int


class Forecast(NamedTuple):
    """How many of the equally likely `endings` of a round, each a row and a timer, explode on each seat."""

    endings: int
    explosions: dict[int, int]


def objection(house_rules: Mapping[str, Value]) -> str | None:
    if house_rules["entry"] == "cards":
        return None
    return _("Stand-ins need every card to be entered, so they cannot play when you only count.")


def view(position: Position[State], seat: int) -> Knowledge:
    """The holder chooses before any card is face up, however late it is asked."""
    state = (before_the_row(position) if seat == position.state.boomy else position).state
    return Knowledge(state._replace(timer=HIDDEN) if state.house.hidden_fuse else state, seat)


def choose(view: Knowledge, level: str, budget: Budget, chance: Random) -> Decision:
    """The strong level tries every row that could come about; the easy level guesses at one."""
    outlook = Outlook(view)
    guesses = [outlook.guess(chance)] if level == EASY else outlook.every_guess(chance)
    cards = chance.sample(outlook.hand, len(outlook.hand))
    worth = averages(cards, guesses, outlook.worth, budget)
    card = (
        max(worth, key=lambda card: round(worth[card], 9))
        if level == EASY
        else near_best(worth, NEAR_EQUAL, chance)
    )
    return Decision(card_move(view.state, view.seat, card), outlook.forecast(card, guesses))


def reason(view: Knowledge, choice: Decision, names: Names) -> str:
    forecast = choice.grounds
    assert isinstance(forecast, Forecast)
    others = {seat: endings for seat, endings in forecast.explosions.items() if seat != view.seat}
    own = forecast.explosions.get(view.seat, 0)
    if not forecast.explosions:
        return _("With this card, Boomy should not explode in this round.")
    if own >= max(others.values(), default=0):
        text = _("The risk of an explosion on you is {risk}%, and no card does much better.")
        return text.format(risk=_percent(own, forecast))
    victim = max(others, key=others.__getitem__)
    text = _("The chance of an explosion is {chance}% on {name} and {risk}% on you.")
    return text.format(
        chance=_percent(others[victim], forecast), name=names[victim], risk=_percent(own, forecast)
    )


def _percent(endings: int, forecast: Forecast) -> int:
    """Only what is impossible is 0, and only what is certain is 100."""
    return 100 * endings // forecast.endings or min(endings, 1)


def chore(state: State) -> Move | None:
    """Returns a total for tokens that nobody drew."""
    if state.phase != SCORING:
        return None
    seat = state.unscored[0]
    return Move(seat, "score", (_points(state.player(seat)),))


def _points(player: Player) -> int:
    return EXPLOSION_POINTS * player.explosions + SHRAPNEL_POINTS * player.shrapnel


def _likely_hand(state: State, seat: int) -> tuple[str, ...]:
    """Returns what is left of the chosen deck, or else of the best guess at one."""
    hand = state.hand(seat)
    return hand if state.house.deck else tuple(card for card in hand if card in LIKELY_HAND)


class Outlook:
    """The ways in which a round may end, as one seat sees them, and what each is worth to that seat."""

    def __init__(self, view: Knowledge) -> None:
        self._state = state = view.state
        self.hand = _likely_hand(state, view.seat)
        self._place = state.order.index(view.seat)
        self._timers = state.possible_timers
        laid, others = state.laid, (seat for seat in state.order if seat != view.seat)
        self._others = [(laid[seat],) if seat in laid else _likely_hand(state, seat) for seat in others]
        self._if_exploding = _chances_by_victim(state, view.seat)
        self._if_quiet = sum(self._if_exploding.values()) / len(state.ring)

    def guess(self, chance: Random) -> Guess:
        return tuple(chance.choice(cards) for cards in self._others)

    def every_guess(self, chance: Random) -> list[Guess]:
        """Lists them shuffled, so that the first few are a fair sample."""
        guesses = list(product(*self._others))
        chance.shuffle(guesses)
        return guesses

    def worth(self, card: str, guess: Guess) -> float:
        """Returns the seat's chance of winning the game."""
        holder, fatal = self._ending(card, guess)
        risk = fatal / len(self._timers)
        return risk * self._if_exploding[holder] + (1 - risk) * self._if_quiet

    def forecast(self, card: str, guesses: Sequence[Guess]) -> Forecast:
        explosions = defaultdict[int, int](int)
        for holder, fatal in (self._ending(card, guess) for guess in guesses):
            if fatal:
                explosions[holder] += fatal
        return Forecast(len(guesses) * len(self._timers), dict(explosions))

    def _ending(self, card: str, guess: Guess) -> tuple[int, int]:
        """Returns who ends up with Boomy, and at how many of the possible timers he explodes."""
        holder, burns = self._state.resolve((*guess[: self._place], card, *guess[self._place :]))
        return holder, len(range(self._timers.start, min(burns + 1, self._timers.stop)))


def _chances_by_victim(state: State, seat: int) -> dict[int, float]:
    """Gives the seat's chance of winning by the next explosion's victim, if the rest fall anywhere."""
    ring = state.ring
    if state.house.blow_up:
        return {victim: 0.0 if victim == seat else 1 / (len(ring) - 1) for victim in ring}
    circle = ring[ring.index(seat) :] + ring[: ring.index(seat)]
    standings = tuple((_points(player), player.tokens) for player in map(state.player, circle))
    to_come = state.house.explosions - state.explosions - 1
    return {victim: _share(_exploded(standings, circle.index(victim)), to_come) for victim in ring}


def _exploded(standings: Standings, victim: int) -> Standings:
    after = list(standings)
    for place, gained in ((victim, EXPLOSION_POINTS), ((victim + 1) % len(after), SHRAPNEL_POINTS)):
        after[place] = (after[place][0] + gained, after[place][1] + 1)
    return tuple(after)


@lru_cache(maxsize=1 << 13)
def _share(standings: Standings, to_come: int) -> float:
    if to_come <= 0:
        best = min(standings)
        return 1 / standings.count(best) if standings[0] == best else 0.0
    shares = [_share(_exploded(standings, victim), to_come - 1) for victim in range(len(standings))]
    return sum(shares) / len(shares)
