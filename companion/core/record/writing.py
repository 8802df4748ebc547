"""The one form in which records are written."""

from collections.abc import Iterable

from companion.core.house_rules import spell
from companion.core.move import Move
from companion.core.record.header import FORMAT
from companion.core.setup import Setup, nameless


def write_record(setup: Setup, moves: Iterable[Move]) -> str:
    """Every house rule is spelled out, so that a changed default never changes an old game."""
    lines = [
        f"game: {setup.game}",
        f"format: {FORMAT}",
        *([f"date: {setup.date}"] if setup.date else []),
        *(f"player: {name or nameless(seat)}" for seat, name in enumerate(setup.players, 1)),
        f"first: {setup.first}",
        *(f"rule: {name} = {spell(value)}" for name, value in setup.house_rules.items()),
        "",
        *map(str, moves),
    ]
    return "\n".join(lines) + "\n"
