"""The one place that keeps a game's secrets from a viewer."""

from typing import Any

from companion.core.facts import facts
from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.secrets import Token, secrets_of
from companion.core.position import AnyPosition, Position
from companion.core.recount import recount
from companion.engine.view.model import Viewer
from companion.engine.view.names import brief_setup
from companion.engine.view.private_notes import own_seal, own_tokens
from companion.engine.view.snapshot import Snapshot


def facts_by_seat(now: Snapshot) -> dict[int | None, dict[str, Any]]:
    """Gives each seat the position of `replay --json`, with only its own moves and secrets."""
    rules, secrets = now.game.rules, secrets_of(now.game)
    public = facts(now.game, now.setup, Veil(now, Viewer()).position(now.position, depth=0))
    legal = sorted(set(map(str, rules.legal(now.state)))) if secrets else public["legal"]
    blanks = dict.fromkeys(secrets.SECRET_FACTS if secrets and not public["over"] else ())
    players = [player | blanks for player in public["players"]]

    def told(seat: int | None) -> dict[str, Any]:
        own = [
            each | rules.seat_facts(now.state, each["seat"]) if each["seat"] == seat else each
            for each in players
        ]
        return public | {"legal": [move for move in legal if move.startswith(f"{seat} ")], "players": own}

    return {seat: told(seat) for seat in (None, *now.setup.seats)}


class Veil:
    """Stands between a snapshot and one viewer. Whatever is worded or drawn from it is safe to show them."""

    def __init__(self, now: Snapshot, viewer: Viewer, memory_aid: bool = False) -> None:
        self._now = now
        self._seat = viewer.seat
        self._memory_aid = memory_aid
        self._secrets = secrets_of(now.game)
        self.setup = brief_setup(now.setup, now.seats) if viewer.short_names else now.setup
        self.names = self.setup.names

    def position(self, position: AnyPosition, depth: int = 1) -> AnyPosition:
        """Copies a position without its secrets. The copy reaches back by `depth` moves."""
        state = position.state
        if self._secrets is not None:
            state = self._secrets.visible(state, self._seat, self._memory_aid)
        before = self.position(position.before, depth - 1) if depth and position.before else None
        move, events = position.move, position.events
        if move is not None and self.hides(move, position.number):
            move, events = move._replace(args=()), ()
        seen: AnyPosition = Position(state, move, events, before)
        seen.number = position.number
        return seen

    def seal(self) -> Move | None:
        """Finds the move that the viewer has sealed in this round."""
        move = own_seal(self._now.game, self._now.position, self._now.notes)
        return move if move is not None and move.seat == self._seat else None

    def tokens(self) -> tuple[Token, ...]:
        """Gives the viewer's tokens, with the values that they have noted."""
        now = self._now
        return own_tokens(now.game, now.position, now.notes, self._seat) if self._seat else ()

    def hides(self, move: Move, number: int) -> bool:
        """Says whether the game's move of that number, which may be undone, is a secret."""
        if self._secrets is None or (self._seat is not None and move.seat == self._seat):
            return False
        return self._secrets.hides(self._now.state, move, number > self._now.position.number)

    def move_words(self, number: int) -> str:
        return self.words(self._now.entries[number - 1].move, number)

    def words(self, move: Move, number: int) -> str:
        if self.hides(move, number):
            return _("{name}’s secret move").format(name=self.names[move.seat or 0])
        return self._now.game.words.move(move, self.names)

    def recount(self, position: AnyPosition) -> list[str]:
        """Words the move that led to a position, and then what it did."""
        if position.move is not None and self.hides(position.move, position.number):
            return [self.move_words(position.number)]
        return recount(self._now.game, position, self.names)
