"""The whole table at one instant, for a client that makes its views on a thread of its own."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from companion.core.game import Game
from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.cues import Beat
from companion.core.parts.secrets import Token, secrets_of
from companion.core.parts.view import Offer
from companion.core.setup import Setup
from companion.engine.view.game_view import game_view, own_offers
from companion.engine.view.model import Cause, GameView, LobbyView, Mode, Purpose, Viewer
from companion.engine.view.private_notes import own_seal
from companion.engine.view.snapshot import Snapshot
from companion.engine.view.veil import Veil, facts_by_seat
from companion.storage.model import Seat
from companion.storage.settings import Settings


class Company(NamedTuple):
    """Who is at the game on the table."""

    game: Game
    setup: Setup
    seats: tuple[Seat, ...]
    purpose: Purpose
    id: str | None


class OwnView(NamedTuple):
    """What only one seat is shown. `undo` names the move that it may take back, if any.

    `seals` is what it may seal now, and `sealed` what it has.
    """

    offers: tuple[Offer, ...] = ()
    undo: str = ""
    tokens: tuple[Token, ...] = ()
    sealed: Move | None = None
    seals: tuple[Move, ...] = ()


class Moment:
    """The engine's state at one instant, from which any thread can make any seat's view.

    `lobbies` is the lobby in each language while people join. With `only_for`, nothing has changed but that
    seat's private notes, and nobody else is to hear of it. A move `by_phone` has reached no other client yet.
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
        by_phone: bool = False,
    ) -> None:
        self._now = now
        self.revision = revision
        self.mode = mode
        self.settings = settings
        self.unsaved = unsaved
        self.lobbies = lobbies
        self.only_for = only_for
        self.by_phone = by_phone
        self.company = Company(now.game, now.setup, now.seats, now.purpose, now.id) if now else None
        self.under_way = now is not None and not now.winners and now.position.number > 0
        self.is_play = now is not None and now.cause in (Cause.MOVED, Cause.DRAFTED)

    @property
    def beats(self) -> tuple[Beat, ...]:
        """Gives what this change set off, without the events."""
        if self._now is None or not self.is_play:
            return ()
        return tuple(beat._replace(event=None) for beat in self._now.beats)

    def settled(self) -> "Moment":
        """Gives the same table with nothing just happening, for someone who comes later."""
        now = self._now and self._now._replace(cause=Cause.NOTED)
        return Moment(now, self.revision, self.mode, self.settings, self.unsaved, self.lobbies)

    @cached_property
    def facts(self) -> Mapping[int | None, dict[str, Any]]:
        """The position for each seat, and under None for a watcher. It is empty with no game."""
        return facts_by_seat(self._now) if self._now else {}

    def lobby(self, language: str = "en") -> LobbyView | None:
        return self.lobbies.get(language) or self.lobbies.get("en")

    def game(self) -> GameView | None:
        """Words what everyone may see, in the current language."""
        return game_view(self._now, Viewer(looks=True), self.settings) if self._now else None

    def own(self, seat: int | None) -> OwnView:
        if (now := self._now) is None or seat is None:
            return OwnView()
        veil, secrets = Veil(now, Viewer(seat)), secrets_of(now.game)
        offers = () if now.winners else own_offers(now, seat, self.settings)
        target = now.undo_target() if seat in (now.undoers() or ()) else None
        own = OwnView(offers, veil.move_words(target.number) if target else "", veil.tokens())
        if secrets is None or (choice := secrets.blind_choice(now.position)) is None or choice.seat != seat:
            return own
        sealed = veil.seal()
        if sealed is not None and now.position.number > choice.since:
            return own._replace(sealed=sealed, seals=(sealed,))
        return own._replace(sealed=sealed, seals=tuple(now.game.rules.legal(secrets.when_due(now.state))))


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
