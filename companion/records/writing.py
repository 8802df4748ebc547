"""The one form in which records are written."""

from collections.abc import Iterable, Mapping

from companion.core.house_rules import spell
from companion.core.move import Move
from companion.core.setup import Setup, nameless
from companion.records.header import FORMAT
from companion.records.stand_ins import stand_in_comment


def write_record(setup: Setup, moves: Iterable[Move], stand_ins: Mapping[int, str] | None = None) -> str:
    """Every house rule is spelled out, so that a changed default never changes an old game."""
    lines = [
        f"game: {setup.game}",
        f"format: {FORMAT}",
        *([f"date: {setup.date}"] if setup.date else []),
        *(f"player: {name or nameless(seat)}" for seat, name in enumerate(setup.players, 1)),
        *(stand_in_comment(seat, level) for seat, level in (stand_ins or {}).items()),
        f"first: {setup.first}",
        *(f"rule: {name} = {spell(value)}" for name, value in setup.house_rules.items()),
        "",
        *map(str, moves),
    ]
    return "\n".join(lines) + "\n"
