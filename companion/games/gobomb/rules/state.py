"""A position of Go Bomb!, and what can be read from one."""

from typing import NamedTuple

from companion.core.house_rules import ChoiceRule, HandRule, HouseRule, NumberRule
from companion.core.setup import Setup
from companion.games.gobomb.rules.cards import CARDS, HAND_SIZE, USUAL_CARDS, neighbour

PLAYING, SCORING, OVER = "playing", "scoring", "over"
HIGHEST_TIME_CARD = 7
HIGHEST_SCORE = 99
HIDDEN_SCORE = -1
"""In a state made for one seat's eyes: a total that has been entered, and is not theirs to know."""

HOUSE_RULES: tuple[HouseRule, ...] = (
    ChoiceRule("mode", "points", ("points", "blow-up")),
    ChoiceRule("entry", "cards", ("cards", "count")),
    HandRule("deck", "any", CARDS, HAND_SIZE),
    ChoiceRule("copy", "first", ("first", "previous")),
    ChoiceRule("fresh-hands", "no", ("no", "yes")),
    NumberRule("explosions", 5, 1, 5),
)


class House(NamedTuple):
    """The house rules in force. `deck` is None when any card goes."""

    blow_up: bool
    counting: bool
    deck: tuple[str, ...] | None
    copy: str
    fresh_hands: bool
    explosions: int

    @property
    def offered(self) -> tuple[str, ...]:
        """The kinds of card in this game, each once."""
        return USUAL_CARDS if self.deck is None else tuple(card for card in CARDS if card in self.deck)


class Player(NamedTuple):
    """`played` holds the cards of finished rounds since hands last came back, as far as they are known."""

    explosions: int = 0
    shrapnel: int = 0
    score: int | None = None
    played: tuple[str, ...] = ()

    @property
    def tokens(self) -> int:
        return self.explosions + self.shrapnel


class State(NamedTuple):
    """`ring` is the seats still in, ascending. `row` is this round's face-up cards."""

    house: House
    players: tuple[Player, ...]
    ring: tuple[int, ...]
    boomy: int
    timer: int
    cards: int = HAND_SIZE
    row: tuple[str, ...] = ()
    phase: str = PLAYING

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def full_timer(self) -> int:
        return len(self.ring) + 1

    @property
    def explosions(self) -> int:
        """So far, in a points game."""
        return sum(player.explosions for player in self.players)

    @property
    def order(self) -> tuple[int, ...]:
        """The seats in the order of the row: the holder, then leftwards."""
        first = self.ring.index(self.boomy)
        return self.ring[first:] + self.ring[:first]

    @property
    def laid(self) -> dict[int, str]:
        """This round's face-up cards, by seat."""
        return dict(zip(self.order[1:], self.row, strict=False))

    @property
    def unscored(self) -> tuple[int, ...]:
        """The seats in the game whose total is not known."""
        return tuple(seat for seat in self.ring if self.player(seat).score is None)

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, player: Player) -> "State":
        return self._replace(players=(*self.players[: seat - 1], player, *self.players[seat:]))

    def hand(self, seat: int) -> tuple[str, ...]:
        """A seat's cards before this round's. With no known deck, the usual cards that it has not played."""
        cards = list(self.house.deck or USUAL_CARDS)
        for card in self.player(seat).played:
            if card in cards:
                cards.remove(card)
        return tuple(cards)


def start(setup: Setup) -> State:
    chosen = setup.house_rules
    deck = chosen["deck"]
    house = House(
        blow_up=chosen["mode"] == "blow-up",
        counting=chosen["entry"] == "count",
        deck=deck if isinstance(deck, tuple) else None,
        copy=str(chosen["copy"]),
        fresh_hands=chosen["fresh-hands"] == "yes",
        explosions=int(str(chosen["explosions"])),
    )
    ring = tuple(setup.seats)
    return State(house, (Player(),) * len(ring), ring, boomy=setup.first, timer=len(ring) + 1)


def turn(state: State) -> int | None:
    if state.phase != PLAYING or state.house.counting:
        return None
    return neighbour(state.ring, state.boomy, len(state.row) + 1)


def winners(state: State) -> tuple[int, ...]:
    if state.phase != OVER:
        return ()
    # In Blow-up only the last player is left in the ring.
    best = min(_standing(state, seat) for seat in state.ring)
    return tuple(seat for seat in state.ring if _standing(state, seat) == best)


def ranking(state: State) -> tuple[int, ...]:
    """The seats of a finished points game, from worst to best."""
    if state.phase != OVER or state.house.blow_up:
        return ()
    return tuple(sorted(state.ring, key=lambda seat: _standing(state, seat), reverse=True))


def _standing(state: State, seat: int) -> tuple[int, int]:
    return state.player(seat).score or 0, state.player(seat).tokens


def seats_in(state: State) -> tuple[int, ...]:
    return state.ring


def facts(state: State) -> dict[str, object]:
    return {
        "phase": state.phase,
        "timer": state.timer,
        "boomy": state.boomy,
        "cards": state.cards,
        "row": list(state.row),
    }


def seat_facts(state: State, seat: int) -> dict[str, object]:
    player = state.player(seat)
    return {"explosions": player.explosions, "shrapnel": player.shrapnel, "score": player.score}
