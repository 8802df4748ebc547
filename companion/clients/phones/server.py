"""The phones' server: aiohttp on a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from aiohttp import WSCloseCode, web

from companion.clients.phones.actions import Actions
from companion.clients.phones.claims import Claims
from companion.clients.phones.downloads import Downloads
from companion.clients.phones.room import Room
from companion.clients.phones.site import Site
from companion.clients.phones.sockets import Sockets
from companion.clients.phones.status import DownloadRequest, PhoneSeat
from companion.core.language import speak
from companion.engine.engine import Engine

MOST_CONNECTIONS = 160
"""Sockets and requests for files together. Past it, the oldest that is not a socket is dropped."""
IDLE_SECONDS = 10.0
ADDRESS_SECONDS = 2.0

# A stranger's malformed request is no news for the table's terminal or journal.
_QUIET = logging.getLogger(__name__)
_QUIET.disabled = True


class Secrets(NamedTuple):
    """What the server starts from. `keys` is the stored claims."""

    code: str
    keys: str | None
    epoch: int


class Listeners(NamedTuple):
    """All are called on the server's thread. `tick` comes every few seconds."""

    seats: Callable[[tuple[PhoneSeat, ...]], object]
    news: Callable[[str], object]
    download: Callable[[DownloadRequest], bool]
    tick: Callable[[], object]


def listen(host: str, port: int) -> socket.socket:
    """An empty host is all of the machine's addresses. Raises `OSError`."""
    if host:
        family, _kind, _protocol, _name, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family)
    if socket.has_dualstack_ipv6():
        return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server(("", port))


class Server:
    """It serves from the moment that it is made. Any other thread may call its methods."""

    def __init__(
        self, engine: Engine, listener: socket.socket, host: str, secrets: Secrets, listeners: Listeners
    ) -> None:
        self.port: int = listener.getsockname()[1]
        self._engine = engine
        self._listeners = listeners
        ready: Future[None] = Future()

        def run() -> None:
            speak(engine.preferences.now.language)
            try:
                asyncio.run(self._serve(listener, host, secrets, ready))
            except Exception as error:
                if ready.done():
                    raise
                ready.set_exception(error)
            finally:
                listener.close()

        self._thread = threading.Thread(target=run, name="phones", daemon=True)
        self._thread.start()
        ready.result()

    def free(self, number: int) -> None:
        self._loop.call_soon_threadsafe(self._room.free, number)

    def renew(self, code: str) -> None:
        asyncio.run_coroutine_threadsafe(self._sockets.renew(code), self._loop).result()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    async def _serve(self, listener: socket.socket, host: str, secrets: Secrets, ready: Future[None]) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        self._room = room = Room(self._engine, Claims(secrets.keys), secrets.epoch, self._listeners.seats)
        following = asyncio.create_task(room.follow_table())
        await asyncio.sleep(0)
        await room.drain()
        downloads = Downloads(room, self._listeners.download)
        self._sockets = Sockets(room, Actions(room, downloads, self._listeners.news), secrets.code)
        site = Site(self._sockets, downloads, host)
        http = web.Server(site.answer, logger=_QUIET, access_log=None, keepalive_timeout=IDLE_SECONDS)
        accepting = await self._loop.create_server(lambda: self._accept(http), sock=listener)
        ticking = asyncio.create_task(self._tick())
        ready.set_result(None)
        await self._stopping.wait()
        accepting.close()
        ticking.cancel()
        await room.drain()
        await self._sockets.close_all(WSCloseCode.GOING_AWAY)
        for connection in http.connections:
            connection.force_close()
        following.cancel()

    def _accept(self, http: web.Server) -> web.RequestHandler:
        surplus = len(http.connections) + 1 - MOST_CONNECTIONS
        if surplus > 0:
            transports = (each.transport for each in http.connections)
            for transport in [each for each in transports if each and each not in self._sockets][:surplus]:
                transport.abort()
        return http()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(ADDRESS_SECONDS)
            self._listeners.tick()
