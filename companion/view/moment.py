"""The whole table at one instant, for a client that makes its views on a thread of its own."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.core.game import Game
from companion.core.language import _
from companion.core.move import Move
from companion.core.setup import Setup
from companion.parts.cues import Beat
from companion.parts.secrets import Token, secrets_of
from companion.store.model import Seat
from companion.store.settings import Settings
from companion.view.game_view import game_view
from companion.view.model import Cause, GameView, LobbyView, Mode, Purpose, Viewer
from companion.view.private_notes import own_seal
from companion.view.snapshot import Snapshot
from companion.view.veil import Veil


class Company(NamedTuple):
    """Who is at the game on the table."""

    game: Game
    setup: Setup
    seats: tuple[Seat, ...]
    purpose: Purpose
    id: str | None


class OwnView(NamedTuple):
    """What only one seat is shown. `seals` is what it may seal now, and `sealed` what it has."""

    sealed: Move | None
    seals: tuple[Move, ...]
    tokens: tuple[Token, ...]
    may_undo: bool


class Moment:
    """The engine's state at one instant, from which any thread can make any seat's view.

    `lobbies` is the lobby in each language while people join. With `only_for`, nothing has changed but that
    seat's private notes, and nobody else is to hear of it.
    """

    def __init__(
        self,
        now: Snapshot | None,
        revision: int,
        mode: Mode,
        settings: Settings,
        unsaved: bool,
        lobbies: Mapping[str, LobbyView],
        only_for: int | None = None,
    ) -> None:
        self._now = now
        self.revision = revision
        self.mode = mode
        self.settings = settings
        self.unsaved = unsaved
        self.lobbies = lobbies
        self.only_for = only_for
        self.company = Company(now.game, now.setup, now.seats, now.purpose, now.id) if now else None
        self.under_way = now is not None and not now.winners and now.position.number > 0

    @property
    def beats(self) -> tuple[Beat, ...]:
        """Gives what this change set off, without the events."""
        now = self._now
        if now is None or now.cause not in (Cause.MOVED, Cause.DRAFTED):
            return ()
        return tuple(beat._replace(event=None) for beat in now.beats)

    def settled(self) -> "Moment":
        """Gives the same table with nothing just happening, for someone who comes later."""
        now = self._now and self._now._replace(cause=Cause.NOTED)
        return Moment(now, self.revision, self.mode, self.settings, self.unsaved, self.lobbies)

    def facts(self, seat: int | None) -> dict[str, Any] | None:
        return Veil(self._now, Viewer(seat)).facts() if self._now else None

    def game(self, seat: int | None) -> GameView | None:
        """Words the game in the current language."""
        return game_view(self._now, Viewer(seat), self.settings) if self._now else None

    def own(self, seat: int) -> OwnView | None:
        if (now := self._now) is None:
            return None
        veil, secrets = Veil(now, Viewer(seat)), secrets_of(now.game)
        moves = now.game.rules.legal(secrets.when_due(now.state)) if secrets else []
        seals = tuple(move for move in moves if move.seat == seat and not why_not_seal(now, move))
        return OwnView(veil.seal(), seals, veil.tokens(), seat in (now.undoers() or ()))


def why_not_seal(now: Snapshot, move: Move) -> str:
    """Says why a person cannot seal this move. It is empty if they can."""
    secrets = secrets_of(now.game)
    choice = secrets.blind_choice(now.position) if secrets else None
    if secrets is None or choice is None or choice.seat != move.seat:
        return _("You have no face-down card just now.")
    due = secrets.when_due(now.state)
    if (reason := now.game.rules.check(due, move)) is not None:
        return now.game.words.refusal(reason, now.names)
    if move not in now.game.rules.legal(due):
        return _("Only a card can be laid face down.")
    sealed = own_seal(now.game, now.position, now.notes)
    if sealed not in (None, move) and now.position.number > choice.since:
        return _("A card is face up, so yours cannot be changed.")
    return ""
