"""Files for a phone to keep. Each needs a yes on the table's screen, and its link then works once."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple

from companion.clients.phones.claims import new_secret
from companion.clients.phones.client import Client
from companion.clients.phones.room import Room
from companion.clients.phones.status import DownloadRequest
from companion.core.language import N_, _, speaking
from companion.engine.commands import Refusal
from companion.storage.exporting import backup_bytes, history_zip_bytes, last_record_bytes
from companion.storage.store import Store

PATIENCE_SECONDS = 60.0
"""How long the table has to answer, and then how long the link lasts."""
QUIET_SECONDS = 10.0
"""After a no, nobody may ask for this long, so that a phone cannot keep the table's screen covered."""

Packer = Callable[[], bytes]
"""The part of making a file that needs no store, and so is done off the table's thread."""


class Kind(NamedTuple):
    question: str
    file_name: str
    gather: Callable[[Store], Packer]


class File(NamedTuple):
    name: str
    content: bytes


def _backup(store: Store) -> Packer:
    return partial(backup_bytes, store.snapshot(), lambda saved: saved)


def _record(store: Store) -> Packer:
    return partial(last_record_bytes, store.snapshot(), lambda saved: saved)


def _history(store: Store) -> Packer:
    return partial(history_zip_bytes, store.snapshot(), lambda saved: saved)


KINDS = {
    "backup": Kind(
        N_("A phone asks for a backup of all games and settings, with their secrets."),
        "boomtable-{}.backup",
        _backup,
    ),
    "history": Kind(
        N_("A phone asks for the history, with every game’s record."), "history-{}.zip", _history
    ),
    "record": Kind(N_("A phone asks for the record of the game last played."), "record-{}.txt", _record),
}


class Downloads:
    """One request is open at a time, and one file is held. `ask` says whether there is a screen to ask."""

    def __init__(self, room: Room, ask: Callable[[DownloadRequest], bool]) -> None:
        self._room = room
        self._ask = ask
        self._open: asyncio.Task[None] | None = None
        self._ready: dict[str, File] = {}

    def request(self, client: Client, what: str) -> Refusal | None:
        if what not in KINDS:
            return Refusal("illegal", _("There is no such download."))
        if self._open is not None and not self._open.done():
            return Refusal("taken", _("The table has just been asked. Try again in a moment."))
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[bool] = loop.create_future()

        def hear(allowed: bool) -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(lambda: None if answer.done() else answer.set_result(allowed))

        with speaking(self._room.moment.settings.language):
            asked = self._ask(DownloadRequest(_(KINDS[what].question), hear))
        if not asked:
            return Refusal("illegal", _("This table has no screen to ask. Use “boomtable backup” on it."))
        client.send({"type": "notice", "text": _("Tap Allow on the table’s screen.")})
        self._open = asyncio.create_task(self._deliver(client, KINDS[what], answer))
        return None

    def collect(self, ticket: str) -> File | None:
        return self._ready.pop(ticket, None)

    async def _deliver(self, client: Client, kind: Kind, answer: "asyncio.Future[bool]") -> None:
        allowed = False
        with suppress(TimeoutError):
            allowed = await asyncio.wait_for(answer, PATIENCE_SECONDS)
        if not allowed:
            client.send({"type": "notice", "text": _("The table did not allow that download.")})
            await asyncio.sleep(0 if answer.cancelled() else QUIET_SECONDS)
            return
        content = await asyncio.to_thread(await self._room.ask(kind.gather))
        if not content:
            client.send({"type": "notice", "text": _("No games yet.")})
            return
        ticket = new_secret()
        self._ready = {ticket: File(kind.file_name.format(date.today()), content)}
        asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.collect, ticket)
        client.send({"type": "download", "path": f"/download/{ticket}"})
