"""One WebSocket from hello to close: the codes that let it in, and the limits that protect the table."""

import asyncio
import hmac
import re
import socket
import sys
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web

from companion.clients.phones.messages import (
    HELLO,
    PAGE,
    PING,
    PUBLIC,
    WATCHER,
    Message,
    read_message,
    spelled,
)
from companion.clients.phones.room import Client, Room, new_secret
from companion.core.language import LANGUAGES, N_, _
from companion.records.errors import Unreadable

MOST_SOCKETS = 32
MOST_BYTES = 4096
MOST_A_SECOND = 20
SECOND = 0.9
"""A little short, so that a client which keeps to the limit is not closed for the network's jitter."""
MOST_UNANSWERED = 100
MOST_UNSENT = 256 * 1024
"""Bytes. A client that falls further behind is cut off, and can come back for a fresh view."""
SEND_BUFFER = 64 * 1024
"""Left alone, the kernel would keep megabytes for a client that does not read."""
HELLO_SECONDS = 5.0
CLOSING_SECONDS = 1.0
HEARTBEAT_SECONDS, MOST_MISSED = 2.0, 3
"""A phone that sleeps or walks away sends no goodbye, so a silent page is pinged. Programs are not."""
SHORT_DIGITS, MOST_TRIES, TRIES_SECONDS = 4, 5, 60.0
"""The short code's length, and how many wrong ones are looked at in how long."""
WRONG_CODE, NOT_ALLOWED, TOO_MANY_TRIES = 4401, 4403, 4429
"""The close codes at which the page stops trying, and asks for a code."""

REASONS: dict[int, str] = {
    WSCloseCode.MESSAGE_TOO_BIG: N_("A message may have at most 4 KiB."),
    WSCloseCode.POLICY_VIOLATION: N_("At most 20 messages a second may be sent."),
    WSCloseCode.TRY_AGAIN_LATER: N_("The table already has 32 connections."),
}
KEY = re.compile("[0-9a-f]{32}")
Texts = asyncio.Queue[str | None]


class Codes(NamedTuple):
    """The link's `full` code, the `short` one that asks to watch, and the pass that a yes earns."""

    full: str
    short: str
    watch_pass: str

    @classmethod
    def of(cls, code: str) -> "Codes":
        """Derives the others from the link's, so that a new code ends them too."""
        short, watch = (hmac.digest(code.encode(), use, "sha256") for use in (b"short", b"watch"))
        return cls(code, f"{int.from_bytes(short) % 10**SHORT_DIGITS:0{SHORT_DIGITS}}", watch[:16].hex())


class Ended(Exception):
    """Ends a conversation, with the code to close it with."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


class Socket(web.WebSocketResponse):
    """A WebSocket that is read within the limits, and never waited for. `tab` names its page."""

    def __init__(self, transport: asyncio.Transport) -> None:
        # A message somewhat over the limit is still read, so that the close gets through to its sender.
        super().__init__(
            timeout=CLOSING_SECONDS,
            autoping=False,
            compress=False,
            max_msg_size=32 * MOST_BYTES,
            writer_limit=sys.maxsize,
        )
        self.transport = transport
        self.tab: object = None
        self.times: deque[float] = deque(maxlen=MOST_A_SECOND + 1)
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)

    async def close(self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True) -> bool:
        """Gives the reason, also when it is aiohttp that closes, and never waits for a slow reader."""
        return await super().close(
            code=code, message=message or _(REASONS.get(code, "")).encode(), drain=False
        )

    async def send_text(self, text: str) -> None:
        if self.transport.get_write_buffer_size() > MOST_UNSENT:
            self.transport.abort()
        with suppress(ConnectionError):
            await self.send_str(text)

    async def next_text(self, *, heartbeat: bool = False) -> str | None:
        """Gives None for a binary message. A ping counts as a message. Raises `Ended`."""
        missed = 0
        while missed < MOST_MISSED:
            try:
                kind, data, _extra = await self.receive(HEARTBEAT_SECONDS if heartbeat else None)
            except TimeoutError:
                missed += 1
                with suppress(ConnectionError):
                    await self.ping()
                continue
            missed = 0
            if kind not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                raise Ended(WSCloseCode.OK)
            self.times.append(asyncio.get_running_loop().time())
            if len(self.times) > MOST_A_SECOND and self.times[-1] - self.times[0] < SECOND:
                raise Ended(WSCloseCode.POLICY_VIOLATION)
            if len(data.encode() if kind is WSMsgType.TEXT else data) > MOST_BYTES:
                raise Ended(WSCloseCode.MESSAGE_TOO_BIG)
            if kind is WSMsgType.PING:
                with suppress(ConnectionError):
                    await self.pong(data)
            elif kind is not WSMsgType.PONG:
                return data if kind is WSMsgType.TEXT else None
        self.transport.abort()
        raise Ended(WSCloseCode.GOING_AWAY)


class Sockets:
    """All the open sockets of one server."""

    def __init__(self, room: Room, codes: Codes) -> None:
        self._room = room
        self._codes = codes
        self._open: dict[asyncio.Transport, Socket] = {}
        self._wrong_tries: deque[float] = deque(maxlen=MOST_TRIES)

    def __contains__(self, transport: object) -> bool:
        return transport in self._open

    async def renew(self, codes: Codes) -> None:
        """Shuts out everyone who came with the old code."""
        self._codes = codes
        await self.close_all(WRONG_CODE)

    async def close_all(self, code: int) -> None:
        await asyncio.gather(*(each.close(code=code) for each in self._open.values()))

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if (transport := request.transport) is None:
            return web.Response(status=400)
        connection = Socket(transport)
        await connection.prepare(request)
        if len(self._open) >= MOST_SOCKETS:
            await connection.close(code=WSCloseCode.TRY_AGAIN_LATER)
            return connection
        self._open[transport] = connection
        try:
            await self._converse(connection, request.remote or "")
        except Ended as ended:
            await connection.close(code=ended.code)
        finally:
            del self._open[transport]
            asyncio.get_running_loop().call_later(CLOSING_SECONDS, transport.abort)
        return connection

    async def _converse(self, connection: Socket, address: str) -> None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = read_message(await connection.next_text(), HELLO)
        except (TimeoutError, Unreadable):
            raise Ended(WSCloseCode.PROTOCOL_ERROR) from None
        connection.times.clear()
        page, unanswered = hello.get("page") is True, Texts(MOST_UNANSWERED)
        code = self._known_code(hello["code"], page=page)
        self._cut_off_earlier(connection, hello.get("tab"))
        answering = asyncio.create_task(self._answer(connection, hello, code, address, unanswered))
        try:
            while True:
                text = await connection.next_text(heartbeat=page)
                if page and text == PING:
                    await connection.send_text(spelled({"type": "pong", "clock": self._room.engine.clock()}))
                else:
                    unanswered.put_nowait(text)
        except asyncio.QueueFull:
            raise Ended(WSCloseCode.POLICY_VIOLATION) from None
        finally:
            answering.cancel()

    def _known_code(self, offered: str, *, page: bool) -> str:
        """Finds which of the codes was offered. Only the page may use the two that are for watching."""
        now, tries = asyncio.get_running_loop().time(), self._wrong_tries
        is_short = page and len(offered) == SHORT_DIGITS
        if is_short and len(tries) == MOST_TRIES and now - tries[0] < TRIES_SECONDS:
            raise Ended(TOO_MANY_TRIES)
        for code in self._codes if page else self._codes[:1]:
            if hmac.compare_digest(offered.encode(errors="replace"), code.encode()):
                return code
        if is_short:
            tries.append(now)
        raise Ended(WRONG_CODE)

    def _cut_off_earlier(self, connection: Socket, tab: object) -> None:
        """A page has one socket, so any other of its own is dead."""
        for other in self._open.values():
            if tab is not None and other.tab == tab:
                other.transport.abort()
        connection.tab = tab

    async def _answer(
        self,
        connection: Socket,
        hello: Message,
        code: str,
        address: str,
        unanswered: asyncio.Queue[str | None],
    ) -> None:
        """Takes one message at a time, so no client has more than one command at the table."""
        room, codes = self._room, self._codes
        await room.catch_up()
        if code == codes.short:
            await connection.send_text('{"type":"asking"}')
            if not await room.ask_to_watch(f"screen at {address}"):
                await connection.close(code=NOT_ALLOWED)
                return
            await connection.send_text(spelled({"type": "pass", "code": codes.watch_pass}))
        page, key, may_sit = hello.get("page") is True, str(hello.get("key")), code == codes.full
        # A page makes up its own key, so that no answer which gets lost can cost it a seat.
        is_own = may_sit and KEY.fullmatch(key) and (page or room.is_claimed(key))
        shapes = PUBLIC if not page else PAGE if may_sit else WATCHER
        language = known_language(hello.get("language"))
        client = Client(key if is_own else new_secret(), language, page, shapes, connection.send_text)
        try:
            await room.enter(client)
            while True:
                await room.take(client, await unanswered.get())
        finally:
            room.leave(client)


def known_language(tag: object) -> str | None:
    """Finds the nearest language to a browser's tag.

    >>> known_language("pt-PT"), known_language("en_GB"), known_language("fr"), known_language(3)
    ('pt_BR', 'en', None, None)
    """
    wanted = tag.lower().replace("-", "_").partition("_")[0] if isinstance(tag, str) else None
    return next((language for language in LANGUAGES if language.partition("_")[0] == wanted), None)
