"""The `view` messages of one moment, as text. What several clients share is made and spelled once."""

from companion.clients.phones.claims import Seating
from companion.clients.phones.messages import spelled
from companion.clients.phones.page_view import lobby_page, own_page, shared_page
from companion.clients.phones.status import PhoneSeat
from companion.core.game import Games
from companion.core.language import speaking
from companion.engine.view.model import GameView
from companion.engine.view.moment import Moment


class ViewTexts:
    """`seating` is the lobby's while people join, and otherwise the game's. `here` has the connected keys."""

    def __init__(self, moment: Moment, games: Games, epoch: int, seating: Seating, here: set[str]) -> None:
        self._moment = moment
        self._games = games
        self._epoch = epoch
        self._seating = seating
        self._here = here
        self._shared: dict[str, tuple[GameView | None, str]] = {}
        self._own: dict[tuple[str, int | None], str] = {}

    def public(self, seat: int | None) -> str:
        """Spells the contract's keys but for `cues`, without braces."""
        moment = self._moment
        view = {"revision": self._epoch + moment.revision, "seat": seat, "position": moment.facts.get(seat)}
        return spelled({"type": "view", **view})[1:-1]

    def page(self, language: str, number: int | None) -> str:
        """Spells the page's own keys, without braces. `number` is the client's seat or place."""
        if (language, number) not in self._own:
            with speaking(language):
                self._own[language, number] = self._page(language, number)
        return self._own[language, number]

    def phone_seats(self, language: str) -> tuple[PhoneSeat, ...]:
        lobby, company = self._moment.lobby(language), self._moment.company
        if lobby is not None:
            sitters = {place.number: (place.name, place.seat) for place in lobby.places}
        elif company is not None:
            with speaking(language):
                sitters = {
                    seat: (name, company.seats[seat - 1]) for seat, name in company.setup.names.items()
                }
        else:
            return ()
        people, holders = self._seating
        return tuple(
            PhoneSeat(number, *sitters[number], number in holders, holders.get(number) in self._here)
            for number in people
        )

    def _page(self, language: str, number: int | None) -> str:
        moment, lobby = self._moment, self._moment.lobby(language)
        if language not in self._shared:
            game = None if lobby else moment.game()
            shared = shared_page(moment, game, self.phone_seats(language))
            self._shared[language] = (
                game,
                spelled({**shared, "language": language, "unsaved": moment.unsaved}),
            )
        game, text = self._shared[language]
        if lobby is None:
            own = own_page(moment, game, number)
        else:
            own = lobby_page(self._games[lobby.key], lobby, number, self.phone_seats(language))
        return f'"shared":{text},"own":{spelled(own)}'
