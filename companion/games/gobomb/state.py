"""The cards of Go Bomb!, its house rules and its state."""

from typing import NamedTuple

from companion.core.setup import Value

PLAYING, SCORING, OVER = "playing", "scoring", "over"
HIGHEST_TIME_CARD = 7
HIGHEST_SCORE = 99
HIDDEN = -1
"""A total or the timer, in a state made for somebody who may not know it."""


class Effect(NamedTuple):
    """What a card does. `steps` counts players to the left, so a move to the right is negative."""

    steps: int = 0
    burns: int = 0


COPY = "copy"
FUSE = "fuse"
EFFECTS = {
    "left1": Effect(steps=1),
    "left2": Effect(steps=2),
    "right1": Effect(steps=-1),
    "right2": Effect(steps=-2),
    "burn1": Effect(burns=1),
    "burn2": Effect(burns=2),
    COPY: Effect(),
    FUSE: Effect(burns=1),
}

CARDS = ("left1", "left2", "right1", "right2", "burn1", "burn2", COPY)
USUAL_CARDS = tuple(card for card in CARDS if card != "right2")
"""What is offered when nobody has said which five cards the box holds."""
LIKELY_HAND = tuple(card for card in USUAL_CARDS if card != "burn1")
HAND_SIZE = 5
LIVE_FUSE: dict[str, Value] = {"fuse": "hidden", "clock": 8, "tokens": "dealt"}
"""The house rules of our own variant."""


def acting(row: tuple[str, ...], copy_rule: str) -> tuple[str, ...]:
    """Returns what each card of a whole row acts as. A copy with nothing to copy stays a copy.

    >>> acting(("copy", "left1", "burn2", "copy"), "first")
    ('left1', 'left1', 'burn2', 'left1')
    >>> acting(("copy", "left1", "burn2", "copy"), "previous")
    ('fuse', 'left1', 'burn2', 'burn2')
    """
    if COPY not in row:
        return row
    if copy_rule == "first":
        model = next((card for card in row if card != COPY), COPY)
        return tuple(model if card == COPY else card for card in row)
    acts = [FUSE]
    for card in row:
        acts.append(acts[-1] if card == COPY else card)
    return tuple(acts[1:])


def neighbour(ring: tuple[int, ...], seat: int, steps: int = 1) -> int:
    """Returns the seat that many players to the left, among the seats of `ring`.

    >>> neighbour((1, 3, 4), 1), neighbour((1, 3, 4), 1, -1)
    (3, 4)
    """
    return ring[(ring.index(seat) + steps) % len(ring)]


class House(NamedTuple):
    """The house rules in force. `deck` is None when any card goes, and `clock` is in seconds."""

    blow_up: bool
    counting: bool
    deck: tuple[str, ...] | None
    copy: str
    fresh_hands: bool
    explosions: int
    dealt: bool
    clock: int
    hidden_fuse: bool

    @property
    def real_tokens(self) -> bool:
        return not (self.blow_up or self.dealt)

    @property
    def offered(self) -> tuple[str, ...]:
        """The kinds of card in this game, each once."""
        return USUAL_CARDS if self.deck is None else tuple(card for card in CARDS if card in self.deck)


class Fuse(NamedTuple):
    """All that people know of a hidden fuse: the range of its length, and how much has burned."""

    shortest: int
    longest: int
    burned: int = 0

    @classmethod
    def for_players(cls, players: int) -> "Fuse":
        return cls(max(2, players - 1), players + 3)

    @property
    def left(self) -> range:
        """What may be left of it, if it has not run out."""
        return range(max(1, self.shortest - self.burned), self.longest - self.burned + 1)

    @property
    def likely_left(self) -> int:
        """The middle of that, which sounds, lights and Boomy's face go by."""
        return (self.left.start + self.left.stop - 1) // 2

    def exactly(self, length: int) -> "Fuse":
        return Fuse(length, length, min(length, self.burned))

    def burn(self, amount: int) -> "Fuse":
        """Returns the fuse after a burn. It burns on past its real end, or stopping would give that away."""
        return self._replace(burned=min(self.longest, self.burned + amount))


class Player(NamedTuple):
    """A seat's tokens and total. `played` is its cards of finished rounds, as far as they are known."""

    explosions: int = 0
    shrapnel: int = 0
    score: int | None = None
    played: tuple[str, ...] = ()

    @property
    def tokens(self) -> int:
        return self.explosions + self.shrapnel


class State(NamedTuple):
    """A game of Go Bomb! between two moves.

    `ring` is the seats still in, ascending. `row` is this round's face-up cards, and `late` the seats that
    were too slow in it, in order. `fuse` is None unless a hidden one is burning, and then `timer` is secret.
    `blasts` counts the explosions that were played, whatever corrections have done to the tokens.
    """

    house: House
    players: tuple[Player, ...]
    ring: tuple[int, ...]
    boomy: int
    timer: int
    cards: int = HAND_SIZE
    row: tuple[str, ...] = ()
    phase: str = PLAYING
    late: tuple[int, ...] = ()
    fuse: Fuse | None = None
    hands_known: bool = True
    blasts: int = 0

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def full_timer(self) -> int:
        return len(self.ring) + 1

    @property
    def draw_due(self) -> bool:
        return self.house.hidden_fuse and self.fuse is None and self.phase == PLAYING

    @property
    def known_fuse(self) -> Fuse | None:
        """The hidden fuse that is burning, or is about to be drawn."""
        return Fuse.for_players(len(self.ring)) if self.draw_due else self.fuse

    @property
    def possible_timers(self) -> range:
        """What the timer may be at, for all that people know."""
        return fuse.left if (fuse := self.known_fuse) else range(self.timer, self.timer + 1)

    @property
    def likely_timer(self) -> int:
        return fuse.likely_left if (fuse := self.known_fuse) else self.timer

    @property
    def explosions(self) -> int:
        return self.blasts if self.house.blow_up else sum(player.explosions for player in self.players)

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
    def under_way(self) -> bool:
        """Whether anything has been entered in this round."""
        return bool(self.row or self.late)

    @property
    def unscored(self) -> tuple[int, ...]:
        """The seats in the game whose total is not known."""
        return tuple(seat for seat in self.ring if self.player(seat).score is None)

    @property
    def unbeatable(self) -> tuple[int, ...]:
        """The seats with no token at the scoring, which win whatever the others hold."""
        if self.phase == PLAYING or self.house.blow_up:
            return ()
        return tuple(seat for seat in self.ring if not self.player(seat).tokens)

    @property
    def ranking(self) -> tuple[int, ...]:
        """The seats of a finished points game, from worst to best."""
        if self.phase != OVER or self.house.blow_up:
            return ()
        return tuple(sorted(self.ring, key=self.standing, reverse=True))

    def standing(self, seat: int) -> tuple[int, int]:
        """Returns a seat's total, and the count of tokens that breaks a tie. The lowest is best."""
        return self.player(seat).score or 0, self.player(seat).tokens

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, player: Player) -> "State":
        return self._replace(players=(*self.players[: seat - 1], player, *self.players[seat:]))

    def hand(self, seat: int) -> tuple[str, ...]:
        """Returns a seat's cards before this round's: the deck, or the usual cards, less those it played."""
        cards = list(self.house.deck or USUAL_CARDS)
        for card in self.player(seat).played:
            if card in cards:
                cards.remove(card)
        return tuple(cards)

    def resolve(self, row: tuple[str, ...]) -> tuple[int, int]:
        """Returns who ends up with Boomy after a whole row, the holder's card first, and how much burns."""
        steps, burns = EFFECTS[FUSE]
        for card in acting(row, self.house.copy):
            effect = EFFECTS[card]
            steps += effect.steps
            burns += effect.burns
        return self.late[-1] if self.late else neighbour(self.ring, self.boomy, steps), burns
