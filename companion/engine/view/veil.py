"""The one place that keeps a game's secrets from a viewer, on a screen or in a download."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from companion.core.game import Game, Games, facts, legal_moves, narrate
from companion.core.language import _
from companion.core.parts import needed
from companion.core.parts.secrets import Audience, secrets_of
from companion.core.rules import AnyPosition, Move, Position, Refused
from companion.engine import line, notes
from companion.engine.state import LiveGame
from companion.engine.view.names import brief_setup
from companion.storage.model import SavedGame


class Veil:
    """A game as one seat, or everybody, may know it. Whatever is made from it is safe to show them."""

    def __init__(self, live: LiveGame, seat: int | None = None, *, memory_aid: bool = False) -> None:
        self._live = live
        self._secrets = secrets_of(live.game)
        self.audience = Audience(seat, memory_aid, int(live.notes.get(notes.DRAWS_SHOWN, 0)))
        self.setup = brief_setup(live.setup, live.seats) if live.setup.colours else live.setup
        self.names = self.setup.names

    def state(self, position: AnyPosition) -> Any:
        return self._secrets.visible(position, self.audience)[0] if self._secrets else position.state

    def position(self, position: AnyPosition) -> AnyPosition:
        """Copies a position without its secrets, back to before the last move that was not the table's."""
        live = self._live
        if self._secrets is None:
            return position
        back_to = line.before_table_moves(live.game, position).number - 1
        return _veiled(live.game, position, back_to, live.position, self.audience)

    def hides(self, move: Move, number: int) -> bool:
        """Says whether the game's move of that number, which may be undone, is a secret."""
        return _hides(self._live.game, self._live.position, move, number, self.audience)

    def move_words(self, number: int, move: Move | None = None) -> str:
        move = move or self._live.entries[number - 1].move
        if not self.hides(move, number):
            return self._live.game.words.move(move, self.names)
        if move.seat is None:
            return _("A secret draw")
        is_in = line.is_total(self._live.game, move)
        return (_("{name} enters a total") if is_in else _("{name}’s secret move")).format(
            name=self.names[move.seat]
        )

    def narrate(self, position: AnyPosition) -> list[str]:
        """Words the move that led to a position, and then what it did."""
        if position.move is not None and self.hides(position.move, position.number):
            return [self.move_words(position.number, position.move)]
        return narrate(self._live.game, self.position(position), self.names)


def _hides(game: Game, now: AnyPosition, move: Move, number: int, audience: Audience) -> bool:
    secrets, is_own = secrets_of(game), move.seat is not None and move.seat == audience.seat
    return secrets is not None and not is_own and secrets.hides(now, move, number, audience)


@lru_cache(maxsize=64)
def _veiled(
    game: Game, position: AnyPosition, back_to: int, now: AnyPosition, audience: Audience
) -> AnyPosition:
    earlier = position.before if position.number > back_to else None
    (state, events), move = needed(secrets_of(game)).visible(position, audience), position.move
    if move is not None and _hides(game, now, move, position.number, audience):
        move, events = move._replace(args=()), ()
    seen: AnyPosition = Position(
        state, move, events, earlier and _veiled(game, earlier, back_to, now, audience)
    )
    seen.number = position.number
    return seen


def public_facts(live: LiveGame) -> dict[str, Any]:
    """Gives the position of `replay --json` as everybody may know it, but with every seat's `legal` moves."""
    secrets = secrets_of(live.game)
    public = facts(live.game, live.setup, Veil(live).position(live.position))
    if secrets is None:
        return public
    blanks = dict.fromkeys(() if public["over"] else secrets.SECRET_FACTS)
    legal = sorted(set(map(str, legal_moves(live.game, live.state))))
    return public | {"legal": legal, "players": [player | blanks for player in public["players"]]}


def seat_facts(live: LiveGame, public: dict[str, Any], seat: int | None) -> dict[str, Any]:
    """Narrows `public_facts` to one seat's moves, and adds its own secrets."""
    players = [
        each | live.game.rules.seat_facts(live.state, each["seat"]) if each["seat"] == seat else each
        for each in public["players"]
    ]
    return public | {
        "legal": [move for move in public["legal"] if move.startswith(f"{seat} ")],
        "players": players,
    }


def without_secrets(saved: SavedGame, games: Games) -> SavedGame:
    """Gives a stored game as anybody may take it away: an unfinished one stops before its first secret."""
    game = games.get(saved.setup.game)
    if saved.progress.winners or (game is not None and secrets_of(game) is None):
        return saved
    open_moves = 0
    if game is not None:
        with suppress(Refused):
            position = line.replay(game, game.opening(saved.setup), saved.entries[: saved.progress.cursor])
            veil = Veil(
                LiveGame(game, saved.id, saved.setup, saved.seats, position, saved.entries, saved.notes)
            )
            hidden = (at for at, entry in enumerate(saved.entries) if veil.hides(entry.move, at + 1))
            open_moves = next(hidden, len(saved.entries))
    return saved._replace(
        entries=saved.entries[:open_moves],
        progress=saved.progress._replace(cursor=min(saved.progress.cursor, open_moves)),
        notes={key: note for key, note in saved.notes.items() if key in (notes.HINTS, notes.NEXT_GAME)},
    )
