"""The phones' server: aiohttp on a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context

from aiohttp import WSCloseCode, web

from companion.clients.phones.room import Room
from companion.clients.phones.site import Site
from companion.clients.phones.sockets import Codes, Sockets
from companion.engine.engine import Engine

MOST_CONNECTIONS = 160
"""Sockets and requests for files together. Past it, the oldest that is not a socket is dropped."""
IDLE_SECONDS = 10.0
ADDRESS_SECONDS = 2.0

# A stranger's malformed request is no news for the table's terminal or journal.
_QUIET = logging.getLogger(__name__)
_QUIET.disabled = True


def listen(host: str, port: int) -> socket.socket:
    """An empty host is all of the machine's addresses. Raises `OSError`."""
    if host:
        family, _kind, _protocol, _name, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family)
    if socket.has_dualstack_ipv6():
        return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server(("", port))


class Server:
    """The running server. Any other thread may call its methods, and it calls `tick` every few seconds."""

    def __init__(
        self, engine: Engine, listener: socket.socket, host: str, code: str, tick: Callable[[], object]
    ) -> None:
        self.port: int = listener.getsockname()[1]
        self.codes = Codes.of(code)
        self._engine = engine
        self._on_tick = tick
        ready: Future[None] = Future()

        def run() -> None:
            try:
                asyncio.run(self._serve(listener, host, ready))
            except Exception as error:
                if ready.done():
                    raise
                ready.set_exception(error)
            finally:
                listener.close()

        self._thread = threading.Thread(target=copy_context().run, args=(run,), name="phones", daemon=True)
        self._thread.start()
        ready.result()

    def renew(self, code: str) -> None:
        self.codes = Codes.of(code)
        asyncio.run_coroutine_threadsafe(self._sockets.renew(self.codes), self._loop).result()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    async def _serve(self, listener: socket.socket, host: str, ready: Future[None]) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        room = Room(self._engine)
        following = asyncio.create_task(room.follow_table())
        self._sockets = Sockets(room, self.codes)
        site = Site(self._sockets, room, host)
        http = web.Server(site.answer, logger=_QUIET, access_log=None, keepalive_timeout=IDLE_SECONDS)
        accepting = await self._loop.create_server(lambda: self._accept(http), sock=listener)
        ticking = asyncio.create_task(self._tick())
        ready.set_result(None)
        await self._stopping.wait()
        accepting.close()
        ticking.cancel()
        await room.catch_up()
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
            self._on_tick()
