"""The clients of one table: who has which seat, and the views that each is sent."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from companion.core.language import speaking
from companion.engine.commands import Command, Refusal
from companion.engine.engine import Engine
from companion.store.store import Store
from companion.view.model import LobbyView
from companion.view.moment import Moment
from companion.web.claims import Claims, People, guests, players
from companion.web.client import Client
from companion.web.messages import Message
from companion.web.page_view import lobby_page, page_view
from companion.web.status import PhoneSeat

KEYS = "phones keys"
"""The private value that holds the claims."""

Found = TypeVar("Found")


class Seating(NamedTuple):
    """The people in the game, or at the lobby's places, and the keys that hold them."""

    people: People
    holders: dict[int, str]

    def number_of(self, client: Client) -> int | None:
        return next((number for number, key in self.holders.items() if key == client.key), None)


class Room:
    """It lives on the server's thread. All that the table says passes through one queue, in order.

    A client's revisions are the engine's plus `epoch`, so that no run of the table repeats another's.
    """

    moment: Moment

    def __init__(
        self, engine: Engine, claims: Claims, epoch: int, on_seats: Callable[[tuple[PhoneSeat, ...]], object]
    ) -> None:
        self.engine = engine
        self.claims = claims
        self.epoch = epoch
        self.clients: list[Client] = []
        self.game = self.lobby = Seating({}, {})
        self._game_id: str | None = None
        self._on_seats = on_seats
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[Callable[[], object]] = asyncio.Queue()

    async def follow_table(self) -> None:
        """Runs until it is cancelled."""
        unwatch = self.engine.watch(lambda moment: self._post(partial(self._changed, moment)))
        try:
            while True:
                job = await self._inbox.get()
                try:
                    job()
                except Exception as error:
                    self.report(error)
                # The sockets get their turn, so that a burst of moves does not look like a slow reader.
                await asyncio.sleep(0)
        finally:
            unwatch()

    def report(self, error: Exception) -> None:
        self.engine.worker.submit(partial(self.engine.worker.report, error))

    async def submit(self, client: Client, command: Command) -> Refusal | None:
        """Returns once the views that the command brought about have been queued."""
        answer = self._loop.create_future()
        self.engine.submit(command, partial(self._answer, answer), self.language_of(client))
        outcome = await answer
        return outcome if isinstance(outcome, Refusal) else None

    async def ask(self, question: Callable[[Store], Found]) -> Found:
        answer: asyncio.Future[Found] = self._loop.create_future()
        self.engine.ask(question, partial(self._answer, answer))
        return await answer

    async def drain(self) -> None:
        """Returns once all that the table has done so far has been handed to the sockets."""
        await self.ask(lambda _store: None)

    def language_of(self, client: Client) -> str:
        return client.language or self.moment.settings.language

    def lobby_view(self, language: str) -> LobbyView | None:
        return self.moment.lobbies.get(language) or self.moment.lobbies.get("en")

    def enter(self, client: Client) -> None:
        self.clients.append(client)
        self.refresh()

    def leave(self, client: Client) -> None:
        self.clients.remove(client)
        self.refresh()

    def free(self, number: int) -> None:
        """Takes a seat from its phone. While people join, the number is a place's."""
        self.claims.drop((self.lobby if self.moment.lobbies else self.game).holders.get(number))
        self.save_claims()
        self.refresh()

    def save_claims(self) -> None:
        spelled = self.claims.spelled()
        self.engine.ask(lambda store: store.set_private(KEYS, spelled), lambda _none: None)

    def reseat(self) -> None:
        in_game, in_lobby = players(self.moment.company), guests(self.lobby_view("en"))
        nameless = {place: person for place, person in self.lobby.people.items() if not person.name}
        game_id = self.moment.company and self.moment.company.id
        seated = self.game.people if game_id == self._game_id else {}
        self._game_id = game_id
        if self.claims.follow(nameless, in_lobby) | self.claims.follow(seated, in_game):
            self.save_claims()
        self.game = Seating(in_game, self.claims.holders(in_game))
        self.lobby = Seating(in_lobby, self.claims.holders(in_lobby))

    def refresh(self, change: Moment | None = None) -> None:
        """Sends a view to each client for whom something is new."""
        self.reseat()
        moment = change or self.moment
        seats = self._phone_seats(self.moment.settings.language)
        for client in self.clients:
            if moment.only_for is None or moment.only_for == self.game.number_of(client):
                self._show(client, moment, always=moment.only_for is not None)
        self._on_seats(seats)

    def _changed(self, moment: Moment) -> None:
        self.moment = moment.settled()
        self.refresh(moment)

    def _show(self, client: Client, moment: Moment, *, always: bool) -> None:
        seat, language = self.game.number_of(client), self.language_of(client)
        cues = [beat.cue.name for beat in moment.beats if beat.cue]
        view: Message = {"type": "view", "revision": self.epoch + moment.revision, "seat": seat}
        view["position"] = moment.facts(seat)
        if client.page:
            lobby, phones = self.lobby_view(language), self._phone_seats(language)
            with speaking(language):
                if lobby is None:
                    page = page_view(moment, seat, phones)
                else:
                    page = lobby_page(
                        self.engine.games[lobby.key], lobby, self.lobby.number_of(client), phones
                    )
            view["page"] = {**page, "language": language, "unsaved": moment.unsaved}
        if always or cues or view != client.shown:
            client.shown = view
            client.send({**view, "cues": cues})

    def _phone_seats(self, language: str) -> tuple[PhoneSeat, ...]:
        lobby, company = self.lobby_view(language), self.moment.company
        if lobby is not None:
            seating, sitters = self.lobby, {place.number: (place.name, place.seat) for place in lobby.places}
        elif company is not None:
            with speaking(language):
                names = company.setup.names
            seating, sitters = self.game, {seat: (names[seat], company.seats[seat - 1]) for seat in names}
        else:
            return ()
        here = {client.key for client in self.clients if client.key}
        return tuple(
            PhoneSeat(
                number, *sitters[number], number in seating.holders, seating.holders.get(number) in here
            )
            for number in seating.people
        )

    def _answer(self, answer: "asyncio.Future[Any]", outcome: object) -> None:
        self._post(lambda: None if answer.cancelled() else answer.set_result(outcome))

    def _post(self, job: Callable[[], object]) -> None:
        """Any thread may call it, even after the server has stopped."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, job)
