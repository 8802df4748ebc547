"""What a game's `words` part provides: its positions, events and refusals as sentences."""

from collections.abc import Mapping
from typing import Protocol

from companion.core.house_rules import Value
from companion.core.move import Move, Reason
from companion.core.position import Position
from companion.core.rules import State
from companion.core.setup import Names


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
