"""The one form in which records are written."""

from collections.abc import Iterable, Mapping

from companion.core.game import Game
from companion.core.rules import Move
from companion.core.setup import Setup, nameless, spell
from companion.records.header import FORMAT


def write_record(
    game: Game | None, setup: Setup, moves: Iterable[Move], stand_ins: Mapping[int, str] | None = None
) -> str:
    """A game's record. `game` is None for a stored one that this version does not have."""
    declared = game.rules.HOUSE_RULES if game else ()
    unwritten = [(rule.name, rule.default) for rule in declared if not rule.always_written]
    rules = [rule for rule in setup.house_rules.items() if rule not in unwritten]
    lines = [
        f"game: {setup.game}",
        f"format: {FORMAT}",
        *([f"date: {setup.date}"] if setup.date else []),
        *(f"player: {name or nameless(seat)}" for seat, name in enumerate(setup.players, 1)),
        *(f"# stand-in: {seat} {level}" for seat, level in (stand_ins or {}).items()),
        f"first: {setup.first}",
        *(f"arrives: {seat}" for seat in setup.arrives),
        *(f"rule: {name} = {spell(value)}" for name, value in rules),
        "",
        *map(str, moves),
    ]
    return "\n".join(lines) + "\n"
