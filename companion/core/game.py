"""A game's definition, and a position of it as words and as JSON."""

from collections.abc import Hashable, Mapping
from functools import cached_property, lru_cache
from importlib import import_module
from typing import Any, Protocol

from companion.core.language import _, ngettext
from companion.core.rules import AnyPosition, Move, Position, Reason, Rules, State
from companion.core.setup import Names, Setup, Value, defaults


class Words(Protocol[State]):
    """A game's `words` part. Texts for one line of the screen have no full stop; refusals and outcomes do."""

    def prompt(self, state: State, names: Names, /) -> str:
        """Who is to do what, or who has won: "Bo’s turn"."""

    def move(self, move: Move, names: Names, /) -> str:
        """In a few words, for undo, hints and the log: "Bo fires at Cy"."""

    def titles(self) -> Mapping[str, str]:
        """What the screen calls the words of a move: "Burn 1" for `burn1`. A record may use either."""

    def outcome(self, position: Position[State], names: Names, /) -> list[str]:
        """What the last move did: "Cy’s wall is breached."."""

    def refusal(self, reason: Reason, names: Names, /) -> str: ...

    def picture(self, state: State, names: Names, /) -> list[str]:
        """The whole position as lines that also read well aloud."""

    def house_rule(self, name: str, /) -> tuple[str, str]:
        """A house rule's title, and a sentence on what it changes."""

    def house_value(self, name: str, value: Value, /) -> str: ...


class Game:
    """A game that the table can play. Each of its parts is a module of `package`, loaded on demand.

    `rules` and `words` are needed; docs/develop/architecture.md lists the others. `quick` is the preset of
    house rules for a game of about half the length.
    """

    def __init__(
        self, key: str, title: str, package: str, players: range, quick: Mapping[str, Value] | None = None
    ) -> None:
        self.key = key
        self.title = title
        self.package = package
        self.players = players
        self.quick = quick or {}
        self._loaded: dict[str, object] = {}

    @cached_property
    def parts(self) -> frozenset[str]:
        """The names of the package's modules, none of which this loads."""
        from pkgutil import iter_modules

        return frozenset(module.name for module in iter_modules(import_module(self.package).__path__))

    @cached_property
    def rules(self) -> Rules[Any]:
        rules: Rules[Any] = self._load("rules")
        return rules

    @cached_property
    def words(self) -> Words[Any]:
        words: Words[Any] = self._load("words")
        return words

    def optional_module(self, name: str) -> object:
        """Loads a part, or gives None if the game does without it. `core.parts` gives each its type."""
        return self._load(name) if name in self.parts else None

    def setup(self, players: tuple[str, ...], changed_rules: Mapping[str, Value] | None = None) -> Setup:
        """Gives the printed game, but for the house rules given."""
        return Setup(self.key, players, {**defaults(self.rules.HOUSE_RULES), **(changed_rules or {})})

    def changed_rules(self, house_rules: Mapping[str, Value]) -> dict[str, Value]:
        """Picks the house rules that are not as printed."""
        printed = defaults(self.rules.HOUSE_RULES)
        return {name: house_rules[name] for name, was in printed.items() if house_rules.get(name, was) != was}

    def conflict(self, house_rules: Mapping[str, Value]) -> str:
        """Says why these house rules cannot be played together, if so. One left out is as printed."""
        chosen = self.setup((), house_rules).house_rules
        for rule in self.rules.HOUSE_RULES:
            if rule.needs and chosen[rule.name] != rule.default and chosen[rule.needs[0]] != rule.needs[1]:
                title, other = (self.words.house_rule(name)[0] for name in (rule.name, rule.needs[0]))
                value = self.words.house_value(*rule.needs)
                return _("“{rule}” needs “{other}: {value}”.").format(rule=title, other=other, value=value)
        return ""

    def opening(self, setup: Setup) -> AnyPosition:
        return Position(self.rules.start(setup))

    def _load(self, name: str) -> Any:
        if name not in self._loaded:
            self._loaded[name] = import_module(f"{self.package}.{name}")
        return self._loaded[name]


Games = Mapping[str, Game]
"""The games on offer, by key."""


@lru_cache(maxsize=8)
def legal_moves(game: Game, state: Hashable) -> tuple[Move, ...]:
    """Gives the rules' `legal`, which one command and its views ask for many times."""
    return tuple(game.rules.legal(state))


def facts(game: Game, setup: Setup, position: AnyPosition) -> dict[str, Any]:
    """Gives the object that `replay --json` prints."""
    rules, state = game.rules, position.state
    winners, seats_in = rules.winners(state), rules.seats_in(state)
    return {
        "game": game.key,
        "moves": position.number,
        "over": bool(winners),
        "winners": list(winners),
        "turn": rules.turn(state),
        "legal": sorted(set(map(str, legal_moves(game, state)))),
        **rules.facts(state),
        "players": [
            {"seat": seat, "name": name, "in": seat in seats_in, **rules.seat_facts(state, seat)}
            for seat, name in enumerate(setup.players, 1)
        ],
    }


def narrate(game: Game, position: AnyPosition, names: Names) -> list[str]:
    """Words the last move and what it did. An outcome that only repeats the move is left out."""
    if position.move is None:
        return []
    move = game.words.move(position.move, names)
    return [move, *(line for line in game.words.outcome(position, names) if line != f"{move}.")]


def length_words(moves: int, seconds: float = 0) -> str:
    """Words a game's length. One that was imported has no clock time.

    >>> length_words(1), length_words(90, 1260)
    ('1 move', '90 moves in 21 min')
    """
    counted = ngettext("{count} move", "{count} moves", moves).format(count=moves)
    if seconds < 30:
        return counted
    return _("{moves} in {minutes} min").format(moves=counted, minutes=max(round(seconds / 60), 1))
