"""The clients of one table: their commands go to the engine, and each gets its views and downloads."""

import asyncio
import secrets
import threading
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import NamedTuple

from companion.clients.phones import messages
from companion.clients.phones.messages import Message, Shapes, spelled
from companion.core.language import _, speaking
from companion.engine.commands import Ask, Command, CommandRefused, Connect, Refusal, refuse
from companion.engine.engine import Engine
from companion.engine.view.model import Cause, OwnView, State, View, Viewer
from companion.engine.view.projection import view
from companion.engine.view.veil import without_secrets
from companion.records.errors import Unreadable
from companion.storage.exporting import backup_bytes, history_zip_bytes, last_record_bytes
from companion.storage.store import Store

HEAD_START = 0.03
"""Seconds. A move is shown first where it was made, since drawing and making views would slow each other."""
LINK_SECONDS = 60.0
"""How long a download's link works. Some browsers fetch it twice."""
DOWNLOADS = {
    "backup": ("boomtable-{}.backup", backup_bytes),
    "history": ("history-{}.zip", history_zip_bytes),
    "record": ("record-{}.txt", last_record_bytes),
}


def new_secret() -> str:
    """Makes 128 random bits that can stand in a link."""
    return secrets.token_hex(16)


@dataclass(eq=False)
class Client:
    """A socket that has said hello, and the `shapes` that it may send. No `language` means the table's."""

    key: str
    language: str | None
    page: bool
    shapes: Shapes
    send: Callable[[str], Awaitable[None]]
    view: View | None = None
    shown: str = ""
    """Its last view as text, so that the same is not sent twice."""
    sitting: bool = False
    """Whether its `sit` is with the engine, whose answer must come before the view."""


class File(NamedTuple):
    ticket: str
    name: str
    content: bytes


Job = Callable[[], Awaitable[object]]


class Room:
    """It lives on the server's thread. All that the table says passes through one queue, in order."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._state = engine.state
        self._clients: list[Client] = []
        self._sockets = Counter[str]()
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[tuple[Job, float]] = asyncio.Queue()
        self._waiting = 0
        self._hurried = asyncio.Event()
        self._holding = False
        self._asked: dict[str, asyncio.Future[bool]] = {}
        self._files: dict[str, File] = {}
        self._deliveries: set[asyncio.Task[None]] = set()

    async def follow_table(self) -> None:
        """Runs until it is cancelled."""
        unsubscribe = self.engine.subscribe(self._hear, first=True)
        try:
            while True:
                job, due = await self._inbox.get()
                if self._clients and not self._waiting and due > self._loop.time():
                    self._holding = True
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._hurried.wait(), due - self._loop.time())
                    self._holding = False
                await self._safely(job)
        finally:
            unsubscribe()

    def is_claimed(self, key: str) -> bool:
        return _own(self._state, key).claimed

    def file(self, ticket: str) -> File | None:
        return next((file for file in self._files.values() if file.ticket == ticket), None)

    async def enter(self, client: Client) -> None:
        self._sockets[client.key] += 1
        await self._submit(Connect(True, phone=client.key))
        self._clients.append(client)
        await self._safely(partial(self._send_views, self._state.settled(), [client]))

    def leave(self, client: Client) -> None:
        with suppress(ValueError):
            self._clients.remove(client)
        self._sockets -= Counter([client.key])
        if client.key not in self._sockets:
            self.engine.submit(Connect(False, phone=client.key))

    async def ask_to_watch(self, asker: str) -> bool:
        """Puts the question to the table, and waits for its verdict."""
        return await self._submit(Ask("watch", phone=asker)) is None and await self._verdict(asker)

    async def take(self, client: Client, text: str | None) -> None:
        """Carries out a client's message, or says why not."""
        await self._safely(partial(self._take, client, text))

    async def catch_up(self) -> None:
        """Ends the screen's head start, so that whoever speaks up is answered by the table as it is."""
        if self._holding or not self._inbox.empty():
            await self._in_turn(lambda answer: answer(None))

    async def _take(self, client: Client, text: str | None) -> None:
        await self.catch_up()
        with speaking(client.language or self._view_of(client).settings.language):
            try:
                refusal = await self._carry_out(client, messages.read_message(text, client.shapes))
            except Unreadable as fault:
                refusal = Refusal("unreadable", str(fault))
            except CommandRefused as refused:
                refusal = refused.refusal
        if refusal is not None:
            await client.send(spelled(messages.refused(refusal)))
        elif client.page:
            await client.send('{"type":"done"}')

    async def _carry_out(self, client: Client, message: Message) -> Refusal | None:
        kind, until, seen = message["type"], message.get("until"), self._view_of(client)
        if kind == "rules":
            await client.send(spelled(messages.rules_message(seen, self.engine.games)))
            return None
        if client.page and isinstance(until, int | float) and self.engine.clock() > until:
            refuse(_("That tap took too long to reach the table, so it did nothing."), "stale")
        command = messages.command_of(message, client.key, seen.game, self.engine.games)
        client.sitting = kind == "sit" and not (seen.own and seen.own.seat)
        refusal = await self._submit(command, client.language)
        client.sitting = False
        if refusal is None and isinstance(command, Ask):
            self._deliveries.add(task := asyncio.create_task(self._deliver(client.key, command.request)))
            task.add_done_callback(self._deliveries.discard)
        elif refusal is None and kind == "seal" and self._view_of(client).revision == seen.revision:
            client.shown = ""  # A program's view does not show its seal, but it waits for one.
            await self._send_views(self._state.settled(), [client])
        return refusal

    def _view_of(self, client: Client) -> View:
        return client.view or view(self._state, Viewer(client.key, client.language))

    def _hear(self, state: State) -> None:
        """Runs on the table's thread, and holds the other clients back during the phones' head start."""
        sent, due = threading.Event(), 0.0 if state.by_phone else self._loop.time() + HEAD_START
        self._post(partial(self._show, state, sent), due)
        if state.by_phone and state.cause is Cause.MOVED:
            sent.wait(HEAD_START)

    async def _show(self, state: State, sent: threading.Event) -> None:
        self._state = state
        await self._send_views(state, self._clients)
        sent.set()
        for key in list(self._asked):
            self._settle(key)

    async def _send_views(self, state: State, clients: list[Client]) -> None:
        """What the clients of one language share is spelled once."""
        common: dict[tuple[str | None, bool], tuple[str, str]] = {}
        for client in tuple(clients):
            client.view = seen = view(state, Viewer(client.key, client.language))
            own, audience = seen.own, (client.language, client.page)
            assert own is not None
            if audience not in common:
                common[audience] = _spell_common(seen, *audience)
            lasting, passing = common[audience]
            message = messages.public_part(seen, own)
            if client.page:
                file = self._files.get(client.key)
                message["own"] = messages.own_part(own)
                message["own"]["file"] = file and {"name": file.name, "path": f"/download/{file.ticket}"}
            if client.sitting and own.seat is not None:
                client.sitting = False
                await client.send(spelled({"type": "seated", "seat": own.seat, "key": client.key}))
            text = spelled(message)[:-1] + lasting
            if text != client.shown or (seen.game and seen.game.beats):
                client.shown = text
                await client.send(f"{text},{passing}")

    def _verdict(self, key: str) -> "asyncio.Future[bool]":
        """Gives the outcome of that phone's question. A newer one of its own ends the wait."""
        if earlier := self._asked.get(key):
            earlier.set_result(False)
        verdict = self._asked[key] = self._loop.create_future()
        self._settle(key)
        return asyncio.shield(verdict)

    def _settle(self, key: str) -> None:
        question = _own(self._state, key).question
        is_awaited = question is not None and question.kind in ("watch", *DOWNLOADS)
        if question is None or not is_awaited or question.verdict != "waiting":
            self._asked.pop(key).set_result(bool(question and is_awaited and question.verdict == "allowed"))

    async def _deliver(self, key: str, what: str) -> None:
        """The file is for a key and not for a socket, so a phone that has reconnected still gets it."""
        if await self._verdict(key):
            await self._safely(partial(self._offer_file, key, what))

    async def _offer_file(self, key: str, what: str) -> None:
        (name, pack), games = DOWNLOADS[what], self.engine.games
        store = await asyncio.wrap_future(self.engine.ask(Store.snapshot))
        content = await asyncio.to_thread(pack, store, partial(without_secrets, games=games))
        if not content:
            for client in [each for each in self._clients if each.key == key]:
                with speaking(client.language or self._view_of(client).settings.language):
                    await client.send(spelled({"type": "notice", "text": _("No games yet.")}))
            return
        file = self._files[key] = File(new_secret(), name.format(date.today()), content)
        await self._send_views(self._state.settled(), self._clients)
        await asyncio.sleep(LINK_SECONDS)
        if self._files.get(key) is file:
            del self._files[key]
            await self._send_views(self._state.settled(), self._clients)

    async def _submit(self, command: Command, language: str | None = None) -> Refusal | None:
        """Returns once the views that the command brought about have been sent."""
        return await self._in_turn(lambda answer: self.engine.submit(command, answer, language))

    async def _in_turn(self, ask: Callable[[Callable[[Refusal | None], None]], object]) -> Refusal | None:
        """Waits for an answer, which comes through the queue. Meanwhile nothing is held back in it."""
        answer: asyncio.Future[Refusal | None] = self._loop.create_future()

        async def deliver(outcome: Refusal | None) -> None:
            if not answer.done():
                answer.set_result(outcome)

        self._waiting += 1
        self._hurried.set()
        try:
            ask(lambda outcome: self._post(partial(deliver, outcome)))
            return await answer
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._hurried.clear()

    async def _safely(self, job: Job) -> None:
        try:
            await job()
        except Exception as error:
            self.engine.worker.submit(partial(self.engine.worker.report, error))

    def _post(self, job: Job, due: float = 0.0) -> None:
        """Any thread may call it, even after the server has stopped."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, (job, due))


def _own(state: State, key: str) -> OwnView:
    own = view(state, Viewer(key)).own
    assert own is not None
    return own


def _spell_common(seen: View, language: str | None, page: bool) -> tuple[str, str]:
    """Spells the lasting keys that follow a client's own, and the passing ones that end its message."""
    passing = spelled(messages.passing_part(seen, page=page))[1:]
    if not page:
        return "", passing
    with speaking(language := language or seen.settings.language):
        return f',"shared":{spelled(messages.shared_part(seen, language))}', passing
