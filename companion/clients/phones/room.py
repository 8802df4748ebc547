"""The clients of one table: who has which seat, and the views that each is sent."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from companion.clients.phones.claims import Claims, Seating, guests, players
from companion.clients.phones.client import Client
from companion.clients.phones.messages import spelled
from companion.clients.phones.status import PhoneSeat
from companion.clients.phones.view_texts import ViewTexts
from companion.engine.commands import Command, Refusal
from companion.engine.engine import Engine
from companion.engine.view.moment import Moment
from companion.storage.store import Store

KEYS = "phones keys"
"""The private value that holds the claims."""

HEAD_START = 0.03
"""Seconds. A move is shown first where it was made: the screen and the phones would slow each other down."""

Found = TypeVar("Found")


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
        self._inbox: asyncio.Queue[tuple[Callable[[], object], float]] = asyncio.Queue()
        self._held_until = 0.0
        self._hurried = asyncio.Event()

    async def follow_table(self) -> None:
        """Runs until it is cancelled."""
        unwatch = self.engine.watch(self._watch)
        try:
            while True:
                job, due = await self._inbox.get()
                if due > self._loop.time():
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._hurried.wait(), due - self._loop.time())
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

    async def catch_up(self) -> None:
        """Ends the screen's head start, so that whoever speaks up is answered by the table as it is."""
        if self._held_until > self._loop.time():
            self._hurried.set()
            await self.drain()
            self._hurried.clear()

    def language_of(self, client: Client) -> str:
        return client.language or self.moment.settings.language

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
        claims = self.claims.spelled()
        self.engine.ask(lambda store: store.set_private(KEYS, claims), lambda _none: None)

    def reseat(self) -> None:
        in_game, in_lobby = players(self.moment.company), guests(self.moment.lobby())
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
        seating = self.lobby if moment.lobbies else self.game
        here = {client.key for client in self.clients if client.key}
        texts = ViewTexts(moment, self.engine.games, self.epoch, seating, here)
        cues = [beat.cue.name for beat in moment.beats if beat.cue]
        for client in self.clients:
            seat = self.game.number_of(client.key)
            if moment.only_for not in (None, seat):
                continue
            view = texts.public(seat)
            if client.page:
                view += "," + texts.page(self.language_of(client), seating.number_of(client.key))
            if moment.only_for or cues or view != client.shown:
                client.shown = view
                client.send_text(f'{{{view},"cues":{spelled(cues)}}}')
        self._on_seats(texts.phone_seats(moment.settings.language))

    def _watch(self, moment: Moment) -> None:
        """Runs on the table's thread. No socket is waited for, only the making of the messages."""
        sent = threading.Event()

        def show() -> None:
            self.moment = moment.settled()
            self.refresh(moment)
            self._loop.call_soon(sent.set)

        if moment.by_phone:
            self._post(show)
            sent.wait(HEAD_START)
        elif moment.is_play:
            self._held_until = self._loop.time() + HEAD_START
            self._post(show, self._held_until)
        else:
            self._post(show)

    def _answer(self, answer: "asyncio.Future[Any]", outcome: object) -> None:
        self._post(lambda: None if answer.cancelled() else answer.set_result(outcome))

    def _post(self, job: Callable[[], object], due: float = 0.0) -> None:
        """Any thread may call it, even after the server has stopped."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, (job, due))
