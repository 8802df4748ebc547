"""The product's games and the tests' own third one, and seeded random play for any of them."""

from functools import cache
from itertools import product

from companion.core.rules import Move, NumberSlot, SeatSlot, WordSlot, WordsSlot
from companion.core.setup import ChoiceRule, NumberRule
from companion.games import GAMES
from tests.games import straws

EVERY_GAME = {**GAMES, straws.GAME.key: straws.GAME}

NAMES = (
    "Zoë",
    "[b]Bo[/b]",
    "{0} %s {name}",
    "#4: 'Dai'",
    "none",
    "2",
    "👩‍👩‍👧",
    "李 小龙",
    "Player 1",
    "a, b; c",
)
_NUMBERS = (*range(9), 25, 99, 100, 1000)


def random_setup(game, dice):
    count = dice.choice(game.players)
    changed = {rule.name: _random_value(rule, dice) for rule in game.rules.HOUSE_RULES if dice.random() < 0.5}
    if game.conflict(changed):
        return random_setup(game, dice)
    setup = game.setup(tuple(dice.sample(NAMES, count)), changed)
    late = dice.randint(0, count - 2) if takes_latecomers(game) and dice.random() < 0.5 else 0
    arrives = tuple(sorted(dice.sample(setup.seats, late)))
    first = dice.choice([seat for seat in setup.seats if seat not in arrives])
    return setup._replace(first=first, arrives=arrives, date=dice.choice([None, "2025-03-01T20:15:00+01:00"]))


def takes_latecomers(game):
    return any(form.verb == "join" for form in game.rules.FORMS)


def with_latecomer(game, setup, moves, place):
    """The set-up with one more seat, out of the game, at that place; and the moves renumbered for it."""

    def moved(seat):
        return seat and seat + (seat >= place)

    def renumbered(move):
        forms = (form for form in game.rules.FORMS if form.verb == move.verb)
        seats = {at for form in forms for at, slot in enumerate(form.slots) if isinstance(slot, SeatSlot)}
        args = (
            moved(arg) if at in seats and isinstance(arg, int) else arg for at, arg in enumerate(move.args)
        )
        return Move(moved(move.seat), move.verb, tuple(args))

    players = (*setup.players[: place - 1], "Latecomer", *setup.players[place - 1 :])
    arrives = tuple(sorted((place, *map(moved, setup.arrives))))
    return setup._replace(players=players, first=moved(setup.first), arrives=arrives), [
        *map(renumbered, moves)
    ]


def random_game(game, setup, dice, most_moves, corrections=0.0):
    """The last position. `corrections` is their share of the moves."""
    position = game.opening(setup)
    while position.number < most_moves and not game.rules.winners(position.state):
        moves = game.rules.legal(position.state)
        if not moves or dice.random() < corrections:
            moves = accepted(game, setup, position.state)
            moves = [move for move in moves if corrections or not move.is_correction]
        # By verb first, or those with many arguments would crowd out the rest.
        verb = dice.choice(sorted({move.verb for move in moves}))
        position = position.after(game.rules, dice.choice([move for move in moves if move.verb == verb]))
    return position


def accepted(game, setup, state):
    return [move for move in spellable(game, setup.seats) if game.rules.check(state, move) is None]


@cache
def spellable(game, seats):
    """Every move that the game's forms can spell, but for most large numbers and long lists."""
    return [
        Move(seat, form.verb, sum(args, ()))
        for form in game.rules.FORMS
        for seat in (seats if form.seated else [None])
        for args in product(*(_fillings(slot, seats) for slot in form.slots))
    ]


def _fillings(slot, seats):
    if isinstance(slot, SeatSlot):
        return [(seat,) for seat in seats]
    if isinstance(slot, NumberSlot):
        return [(number,) for number in _NUMBERS]
    if isinstance(slot, WordSlot):
        return [(word,) for word in slot.words]
    if isinstance(slot, WordsSlot):
        return [*((word,) for word in slot.words), slot.words[:1] * 2, slot.words[1:], slot.words[::-1]]
    return [(slot,)]


def _random_value(rule, dice):
    if isinstance(rule, NumberRule | ChoiceRule):
        return dice.choice(rule.choices)
    return tuple(dice.choices(rule.cards, k=rule.size))
