"""One WebSocket from hello to close, and the limits that keep it from harming the table."""

import asyncio
import hmac
import socket
import time
from collections import deque
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from companion.clients.phones.actions import Actions
from companion.clients.phones.client import Client
from companion.clients.phones.messages import HELLO, PING, read_message
from companion.clients.phones.room import Room
from companion.core.language import N_, _
from companion.records.errors import Unreadable

MOST_SOCKETS = 32
MOST_BYTES = 4096
MOST_A_SECOND = 20
SECOND = 0.9
"""A little short, so that a client which keeps to the limit is not closed for the network's jitter."""
MOST_UNANSWERED = 100
SEND_BUFFER = 64 * 1024
"""Left alone, the kernel would keep megabytes for a client that does not read."""
HELLO_SECONDS = 5.0
CLOSING_SECONDS = 1.0
WRONG_CODE = 4401
"""The close code at which the page stops trying, and asks for the code to be scanned again."""

REASONS: dict[int, str] = {
    WSCloseCode.MESSAGE_TOO_BIG: N_("A message may have at most 4 KiB."),
    WSCloseCode.POLICY_VIOLATION: N_("At most 20 messages a second may be sent."),
    WSCloseCode.TRY_AGAIN_LATER: N_("The table already has 32 connections."),
}
# A phone that sleeps or walks away sends no goodbye. The kernel notices, and no client has to answer pings.
KEEPALIVE = {"TCP_KEEPIDLE": 10, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 25_000}


class Socket(web.WebSocketResponse):
    def __init__(self) -> None:
        # A message somewhat over the limit is still read, so that the close gets through to its sender.
        super().__init__(
            timeout=CLOSING_SECONDS, autoping=False, compress=False, max_msg_size=32 * MOST_BYTES
        )

    async def close(self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True) -> bool:
        """Gives the reason, also when it is aiohttp that closes, and never waits for a slow reader."""
        return await super().close(
            code=code, message=message or _(REASONS.get(code, "")).encode(), drain=False
        )


class Sockets:
    def __init__(self, room: Room, actions: Actions, code: str) -> None:
        self._room = room
        self._actions = actions
        self._code = code
        self._open: dict[asyncio.Transport, Socket] = {}

    def __contains__(self, transport: object) -> bool:
        return transport in self._open

    async def renew(self, code: str) -> None:
        """Shuts out everyone who came with the old code."""
        self._code = code
        await self.close_all(WRONG_CODE)

    async def close_all(self, code: int) -> None:
        await asyncio.gather(*(each.close(code=code) for each in self._open.values() if each.prepared))

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        connection, transport = Socket(), request.transport
        await connection.prepare(request)
        if transport is None or len(self._open) >= MOST_SOCKETS:
            await connection.close(code=WSCloseCode.TRY_AGAIN_LATER)
            return connection
        self._open[transport] = connection
        try:
            _tune(transport)
            code = await self._converse(connection, transport)
            await connection.close(code=code)
        finally:
            del self._open[transport]
            asyncio.get_running_loop().call_later(CLOSING_SECONDS, transport.abort)
        return connection

    async def _converse(self, connection: Socket, transport: asyncio.Transport) -> int:
        """Returns the code to close with."""
        reader = Reader(connection)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = read_message(await reader.next_text(), HELLO)
        except Ended as ended:
            return ended.code
        except (TimeoutError, Unreadable):
            return WSCloseCode.PROTOCOL_ERROR
        if not hmac.compare_digest(hello["code"].encode(errors="replace"), self._code.encode()):
            return WRONG_CODE
        reader.forgive()
        await self._room.catch_up()
        client = Client(hello, transport.abort)
        unanswered: asyncio.Queue[str | None] = asyncio.Queue(MOST_UNANSWERED)
        tasks = [
            asyncio.create_task(job) for job in (_write(client, connection), self._answer(client, unanswered))
        ]
        try:
            self._room.enter(client)
            while True:
                text = await reader.next_text()
                if client.page and text == PING:
                    client.send({"type": "pong", "clock": time.monotonic()})
                else:
                    unanswered.put_nowait(text)
        except Ended as ended:
            return ended.code
        except asyncio.QueueFull:
            return WSCloseCode.POLICY_VIOLATION
        finally:
            for task in tasks:
                task.cancel()
            self._room.leave(client)

    async def _answer(self, client: Client, unanswered: "asyncio.Queue[str | None]") -> None:
        """Takes one message at a time, so no client has more than one command at the table."""
        while True:
            text = await unanswered.get()
            try:
                await self._room.catch_up()
                await self._actions.take(client, text)
            except Exception as error:
                self._room.report(error)


class Ended(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


class Reader:
    """Reads a socket within the limits of size and rate. A ping counts as a message."""

    def __init__(self, connection: Socket) -> None:
        self._connection = connection
        self._times: deque[float] = deque(maxlen=MOST_A_SECOND + 1)
        self.forgive = self._times.clear

    async def next_text(self) -> str | None:
        """Gives None for a binary message. Raises `Ended`."""
        while True:
            kind, data, _extra = await self._connection.receive()
            if kind not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                raise Ended(WSCloseCode.OK)
            self._times.append(asyncio.get_running_loop().time())
            if len(self._times) > MOST_A_SECOND and self._times[-1] - self._times[0] < SECOND:
                raise Ended(WSCloseCode.POLICY_VIOLATION)
            if len(data.encode() if kind is WSMsgType.TEXT else data) > MOST_BYTES:
                raise Ended(WSCloseCode.MESSAGE_TOO_BIG)
            if kind is WSMsgType.PING:
                with suppress(ConnectionError):
                    await self._connection.pong(data)
            elif kind is not WSMsgType.PONG:
                return data if kind is WSMsgType.TEXT else None


async def _write(client: Client, connection: Socket) -> None:
    with suppress(ConnectionError):
        while True:
            await connection.send_str(await client.next_text())


def _tune(transport: asyncio.Transport) -> None:
    handle = transport.get_extra_info("socket")
    with suppress(OSError):
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for option, value in KEEPALIVE.items():
            if hasattr(socket, option):
                handle.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)
