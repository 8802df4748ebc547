"""How a round may end, as one seat sees it, and what each ending is worth to that seat."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from companion.games.gobomb.state import LIKELY_HAND, Player, State, neighbour

# The tokens' numbers are secret, so these are guesses.
EXPLOSION_POINTS = 2
SHRAPNEL_POINTS = 1

Guess = tuple[str, ...]
"""A whole row but for the seat's own card."""


class Knowledge(NamedTuple):
    """A state holds only what was played face up."""

    state: State
    seat: int


class Forecast(NamedTuple):
    """How many of the `rows` that could come about explode on each seat."""

    rows: int
    explosions: dict[int, int]


def points(player: Player) -> int:
    return EXPLOSION_POINTS * player.explosions + SHRAPNEL_POINTS * player.shrapnel


def likely_hand(state: State, seat: int) -> tuple[str, ...]:
    """What is left of the chosen deck, or else of the best guess at one."""
    hand = state.hand(seat)
    return hand if state.house.deck else tuple(card for card in hand if card in LIKELY_HAND)


class Outlook:
    def __init__(self, view: Knowledge) -> None:
        self._state = state = view.state
        self.hand = likely_hand(state, view.seat)
        self._place = state.order.index(view.seat)
        self._others = [
            (state.laid[seat],) if seat in state.laid else likely_hand(state, seat)
            for seat in state.order
            if seat != view.seat
        ]
        self._if_exploding = {holder: _chance_after(state, view.seat, holder) for holder in state.ring}
        self._if_quiet = sum(self._if_exploding.values()) / len(state.ring)

    def guess(self, chance: Random) -> Guess:
        return tuple(chance.choice(cards) for cards in self._others)

    def every_guess(self, chance: Random) -> list[Guess]:
        """Shuffled, so that the first few are a fair sample."""
        guesses = list(product(*self._others))
        chance.shuffle(guesses)
        return guesses

    def worth(self, card: str, guess: Guess) -> float:
        """The seat's chance of winning the game."""
        holder, timer = self._ending(card, guess)
        return self._if_quiet if timer else self._if_exploding[holder]

    def forecast(self, card: str, guesses: Sequence[Guess]) -> Forecast:
        endings = (self._ending(card, guess) for guess in guesses)
        return Forecast(len(guesses), dict(Counter(holder for holder, timer in endings if not timer)))

    def _ending(self, card: str, guess: Guess) -> tuple[int, int]:
        state = self._state
        row = (*guess[: self._place], card, *guess[self._place :])
        holder, burns = state.resolve(row)
        return holder, max(0, state.timer - burns)


def _chance_after(state: State, seat: int, victim: int) -> float:
    """Gives the chance of winning if the next explosion is the victim's and the rest fall anywhere."""
    if state.house.blow_up:
        return 0.0 if victim == seat else 1 / (len(state.ring) - 1)
    circle = [neighbour(state.ring, seat, steps) for steps in range(len(state.ring))]
    standings = tuple((points(state.player(other)), state.player(other).tokens) for other in circle)
    return _share(_exploded(standings, circle.index(victim)), state.house.explosions - state.explosions - 1)


Standings = tuple[tuple[int, int], ...]
"""Points and tokens, leftwards from the seat that is choosing."""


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
